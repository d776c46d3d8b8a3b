// Saving a figure. From disk a plain link would only open it: gen/report/downloads.py says why.

// What a script has for each path: the script with its copy, or that copy in base 64.
// There is nothing if the script has been left behind.
function loadCopies(address) {
  return new Promise((resolve) => {
    const script = make("script", { src: `${address}?${Date.now()}` }); // not a cached one
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.copies ?? {});
    };
    document.head.append(script);
  });
}

function save(base64, name) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function openInstead(link, path) {
  const place = link.closest(".label, li");
  const status = one("[role=status]", place) ?? place.appendChild(make("p", { role: "status" }));
  status.textContent = `Opened in a new tab. The file is ${path} in the output folder.`;
  open(link.href, "_blank", "noopener");
}

function linkOwnPictures(article) {
  for (const link of all("[data-own-picture]", article)) {
    link.href = one("img", link.closest("li, figure")).src;
    link.hidden = false;
  }
}

function wireDownloads(copiesAddress) {
  onClick(".downloads a", async (link, event) => {
    if (link.protocol !== "file:" || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const path = decodeURIComponent(link.getAttribute("href"));
    const script = (await loadCopies(copiesAddress))[path];
    const copy = script && (await loadCopies(script))[path];
    if (copy) save(copy, link.download);
    else openInstead(link, path);
  });
}
