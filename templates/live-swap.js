// Swapping a fresh report into the page, all in one moment.

const pathOf = (image) => image.getAttribute("src").replace(/\?.*/, "");
const onPage = (image) => new URL(pathOf(image), location).href;

// The new versions of the pictures in sight, so that none of them blinks.
async function loadPicturesOf(fresh) {
  const shown = all("img").filter((image) => image.src.startsWith("http") && isInSight(image));
  const wanted = new Set(shown.map(onPage));
  const pictures = all("img", fresh).filter((image) => wanted.has(onPage(image)));
  const sources = new Set(pictures.map((image) => image.getAttribute("src")));
  await Promise.allSettled([...sources].map((src) => make("img", { src }).decode()));
}

function swapIn(fresh) {
  const focused = document.activeElement;
  const place = leavePlace();
  const before = all("article");
  patchPage(fresh);
  const now = all("article");

  const renamed = renamings(...[before, now].map((cards) => cards.map((card) => card.id)));
  before.filter((card) => !card.isConnected).forEach(keepState);
  for (const [old, id] of renamed) cardStates.set(id, cardStates.get(old));
  const kept = new Set(before);
  for (const card of now.filter((each) => !kept.has(each))) {
    wireCard(card);
    restoreState(card);
  }
  filters.readCards();
  glance.refill();

  const control = findControl(focused, renamed);
  returnToPlace(place, renamed);
  control?.focus({ preventScroll: true });
  // The arrow keys reach the viewer only while the focus is in it.
  if (viewer.dialog.open && !viewer.dialog.contains(document.activeElement)) viewer.dialog.focus();
}

// Such as those that were scrolled to while the server was away.
function retryPictures() {
  for (const image of document.images) {
    if (image.complete && !image.naturalWidth) image.src = image.src;
  }
}
