// Enlarging a figure. Its picture and controls move into the dialog, so there is one of each.

function wireViewer(dialog, steppers) {
  let figure = null;
  let opener = null;

  function enlarge(chosen, button) {
    leave();
    [figure, opener] = [chosen, button];
    const screen = one(".screen", figure);
    figure.style.paddingTop = `${screen.offsetHeight}px`; // the page behind stays as it is
    one("h2", dialog).textContent = one("h3 a", figure.closest("article")).textContent;
    one(".motion", screen)?.setAttribute("open", "");
    dialog.append(screen);
    dialog.showModal();
  }

  function putBack() {
    if (!figure) return;
    figure.prepend(one(".screen", dialog));
    figure.style.paddingTop = "";
    opener.focus({ preventScroll: true });
    figure = null;
  }

  function leave() {
    steppers.get(figure)?.pause();
    putBack();
  }

  dialog.addEventListener("close", () => dialog.open || leave());
  dialog.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented) steppers.get(figure)?.onArrow(event);
  });
  addEventListener("hashchange", () => dialog.close());
  onClick("figure :is(.stage, [data-enlarge])", (clicked) => {
    const chosen = clicked.closest("figure");
    enlarge(chosen, one("[data-enlarge]", chosen));
  });
  document.body.classList.add("enlargeable");
  return { dialog, enlarge, putBack, shown: () => figure && { figure, opener } };
}
