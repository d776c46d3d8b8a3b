// All the pictures at a glance. The view has an address, so Back and reload come back to it.

function glanceTile(figure, enlarge) {
  const article = figure.closest("article");
  const { href, textContent } = one("h3 a", article);
  const frameCount = all(".frames li", figure).length;
  const name = one(".name", figure).textContent + (frameCount ? `, ${frameCount} frames` : "");

  const button = make("button", { type: "button", title: "Enlarge" });
  button.append(one(".stage img", figure).cloneNode());
  button.addEventListener("click", () => enlarge(figure, button));
  const tile = make("li");
  tile.dataset.card = article.dataset.card;
  tile.append(
    button,
    make("a", { href, textContent }),
    make("p", { className: "about", textContent: name }),
  );
  return tile;
}

function wireGlance(glance, filters, enlarge) {
  const [list, link] = [one("ul", glance), one("[data-glance-link]")];
  const tiles = new WeakMap();

  function fill() {
    // Nothing moves until asked, so the animations are left out.
    const stills = all("figure").filter((each) => one(".stage", each) && !one(".motion", each));
    for (const figure of stills) {
      if (!tiles.has(figure)) tiles.set(figure, glanceTile(figure, enlarge));
    }
    arrange(list, stills.map((figure) => tiles.get(figure)));
    filters.apply();
  }

  function followAddress() {
    const target = addressed();
    const isOn = target === glance;
    if (target?.matches("nav") || isOn !== glance.hidden) return;
    if (isOn) fill();
    glance.hidden = !isOn;
    one(".cards").hidden = isOn;
    link.textContent = isOn ? "Full report" : "All pictures";
    link.href = isOn ? "#" : `#${glance.id}`;
    if (isOn) scrollBy(0, -pastFilters());
    else if (target) scrollToCard(target);
  }

  addEventListener("hashchange", followAddress);
  followAddress();
  return { refill: () => glance.hidden || fill() };
}
