// Stepping through a series, and playing it.

function wireStepper(figure) {
  const [screen, stage, stepper, slider, label, play] = [
    ".screen", ".stage img", ".stepper", "input", ".stepper output", "[data-play]",
  ].map((selector) => one(selector, figure));
  const frames = all(".frames li", figure);
  let shown = 0;
  let isPlaying = false;
  let timer = null;
  let latestRequest = 0;

  // The picture, its number and its links change together, once the picture has loaded.
  async function show(index) {
    const request = ++latestRequest;
    const loading = make("img", { src: one("img", frames[index]).src });
    // A missing file shows as its alt text, and does not stop the rest.
    await new Promise((done) => (loading.onload = loading.onerror = done));
    if (request === latestRequest) showAtOnce(index);
  }

  function showAtOnce(index) {
    const frame = frames[index];
    const { src, alt } = one("img", frame);
    Object.assign(stage, { src, alt });
    slider.value = shown = index;
    slider.setAttribute("aria-valuetext", alt);
    label.value = frame.value;
    one(".downloads", screen).replaceWith(one(".downloads", frame).cloneNode(true));
    figure.dispatchEvent(new Event("framechange"));
    if (isPlaying) showNextSoon();
  }

  function showNextSoon() {
    timer = setTimeout(() => show((shown + 1) % frames.length), Number(figure.dataset.frameMs));
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    if (isPlaying) latestRequest++; // a frame still on its way must not arrive after Pause
    isPlaying = playing;
    play.textContent = playing ? "Pause" : "Play";
    label.setAttribute("aria-live", playing ? "off" : "polite");
  }

  function goTo(index) {
    setPlaying(false);
    slider.value = index; // which keeps it in range
    show(slider.valueAsNumber);
  }

  function resume(state) {
    setPlaying(state.isPlaying);
    showAtOnce(Math.min(state.index, frames.length - 1));
  }

  function onArrow(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) {
      event.preventDefault();
      goTo(slider.valueAsNumber + by);
    }
  }

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  play.addEventListener("click", () => {
    setPlaying(!isPlaying);
    if (isPlaying) show((shown + 1) % frames.length);
  });
  for (const button of all("[data-step]", figure)) {
    button.addEventListener("click", () => goTo(slider.valueAsNumber + Number(button.dataset.step)));
  }
  stepper.addEventListener("keydown", onArrow);
  stepper.hidden = false;
  return {
    name: `${figure.closest("article").id}/${one(".name", figure).textContent}`,
    index: () => shown,
    frame: () => frames[shown],
    pause: () => setPlaying(false),
    state: () => ({ index: shown, isPlaying }),
    resume,
    goTo,
    onArrow,
  };
}
