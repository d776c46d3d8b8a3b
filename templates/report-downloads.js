// Saving a figure.

function linkOwnPictures(article) {
  for (const link of all("[data-own-picture]", article)) {
    link.href = one("img", link.closest("li, figure")).src;
    link.hidden = false;
  }
}

// From disk, Chromium ignores `download` and lets a page read no file. It opens a new tab instead.
function wireDownloads() {
  onClick(".downloads a", (link) => {
    if (link.protocol !== "file:") return;
    const place = link.closest(".label, li");
    const status = one("[role=status]", place) ?? place.appendChild(make("p", { role: "status" }));
    const path = decodeURIComponent(link.getAttribute("href"));
    status.textContent = `The file is ${path} in the output folder.`;
  });
}
