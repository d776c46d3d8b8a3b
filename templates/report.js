// The page reads well without its scripts, so each control stays hidden until it is wired.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// One listener serves all the figures, of which there may be thousands.
function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}

// The element that the address names, if there is one.
function addressed() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null; // a stray % in the address
  }
}

const filters = wireFilters(one(".filters"));
const steppers = new Map(all(".series").map((figure) => [figure, wireStepper(figure)]));
const enlarge = wireViewer(one(".viewer"), steppers);
wireDownloads(document.currentScript.dataset.copies);
wireSnippets(steppers);
wireGlance(one(".glance"), filters, enlarge);
wireMemory(filters, [...steppers.values()]);
addEventListener("beforeprint", () => all("img").forEach((image) => {
  if (!image.closest("details:not([open]), [hidden]")) image.loading = "eager";
}));
