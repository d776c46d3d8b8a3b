// The page reads well without this script, so each control stays hidden until it is wired here.
(() => {
  "use strict";

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  function wireFilters(form) {
    const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const cards = all("article").map((article) => ({
      ...article.dataset,
      words: fold(all("[data-words]", article).map((part) => part.textContent).join(" ")),
    }));
    const apply = () => {
      const { words, kind, status, count } = form.elements;
      const wanted = fold(words.value).split(/\s+/);
      const shown = new Set(
        cards
          .filter((card) => !kind.value || card.kind === kind.value)
          .filter((card) => !status.value || card.status === status.value)
          .filter((card) => wanted.every((word) => card.words.includes(word)))
          .map((card) => card.card),
      );
      for (const part of all("[data-card]")) part.hidden = !shown.has(part.dataset.card);
      for (const group of all("[data-group]")) {
        group.hidden = !group.querySelector("[data-card]:not([hidden])");
      }
      count.value = shown.size ? `${shown.size} of ${cards.length} shown` : "No scenario matches";
    };
    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    // A fault's link may lead to a scenario that the filters hide.
    document.addEventListener("click", (event) => {
      if (event.target.closest(".messages a")) {
        form.reset();
        apply();
      }
    });
    form.hidden = false;
    apply();
  }

  function wireStepper(figure) {
    const [stage, stepper, slider, label, play] = [
      ".stage img", ".stepper", "input", ".stepper output", "[data-play]",
    ].map((selector) => figure.querySelector(selector));
    const frames = all(".frames li", figure);
    let timer = null;

    const show = (index) => {
      slider.value = index;
      const frame = frames[slider.valueAsNumber];
      const { src, alt } = frame.querySelector("img");
      Object.assign(stage, { src, alt });
      label.value = frame.value;
      slider.setAttribute("aria-valuetext", alt);
      figure.querySelector("figcaption .downloads").replaceWith(frame.lastElementChild.cloneNode(true));
    };
    const setPlaying = (playing) => {
      clearInterval(timer);
      const advance = () => show((slider.valueAsNumber + 1) % frames.length);
      timer = playing ? setInterval(advance, Number(figure.dataset.frameMs)) : null;
      play.textContent = playing ? "Pause" : "Play";
      label.setAttribute("aria-live", playing ? "off" : "polite");
    };
    const step = (by) => {
      setPlaying(false);
      show(slider.valueAsNumber + by);
    };

    slider.addEventListener("input", () => step(0));
    play.addEventListener("click", () => setPlaying(timer === null));
    for (const button of all("[data-step]", figure)) {
      button.addEventListener("click", () => step(Number(button.dataset.step)));
    }
    const onArrow = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && event.target !== slider && !event.altKey && !event.metaKey) {
        event.preventDefault();
        step(by);
      }
    };
    stepper.addEventListener("keydown", onArrow);
    stage.addEventListener("keydown", onArrow);
    stage.tabIndex = -1; // a click on the picture lets the arrow keys work too
    slider.value = 0;
    stepper.hidden = false;
  }

  async function copy(button) {
    const block = button.closest("div").querySelector("pre");
    const status = button.nextElementSibling;
    try {
      await navigator.clipboard.writeText(block.textContent);
      status.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from some pages, such as those framed by a course platform.
      getSelection().selectAllChildren(block);
      status.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }
    setTimeout(() => (status.textContent = ""), 3000);
  }

  for (const link of all("[data-own-picture]")) {
    link.href = link.closest("li, figure").querySelector("img").src;
    link.hidden = false;
  }
  for (const button of all("[data-copy]")) {
    button.addEventListener("click", () => copy(button));
    button.hidden = false;
  }
  all(".series").forEach(wireStepper);
  wireFilters(document.querySelector(".filters"));
  addEventListener("beforeprint", () => all("img").forEach((image) => {
    if (!image.closest("details:not([open])")) image.loading = "eager";
  }));
})();
