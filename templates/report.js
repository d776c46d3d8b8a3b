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

// In a long report the cards nearby are laid out first, or they would push this one away.
function scrollToCard(card) {
  const cards = all("article:not([hidden])");
  const index = cards.indexOf(card);
  for (const near of cards.slice(Math.max(0, index - 5), index + 6)) {
    near.style.contentVisibility = "visible";
  }
  card.scrollIntoView();
}

// How far the page has been scrolled past the start of the filters.
const pastFilters = () => -one(".top").getBoundingClientRect().bottom;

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
