// Making the page like a fresh one, by replacing only the parts that differ.

// A group is patched child by child. Any other part stays whole, or is replaced whole.
const GROUPS = ".top, [name=kind], .cards, [data-group], .verdicts, .verdicts tbody, nav, nav ul";

// Each part as it was served: scripts and the reader go on to change the part itself.
const served = new WeakMap();

function noteAsServed(part) {
  if (part.matches(GROUPS)) {
    served.set(part, `${part.tagName} ${part.querySelector(":scope > :is(h2, p)")?.textContent}`);
    for (const child of part.children) noteAsServed(child);
  } else {
    served.set(part, part.outerHTML);
  }
}

const patchable = (page) => [...page.querySelectorAll(".top, [name=kind], .cards, nav")];

function patch(group, fresh) {
  const spare = new Map();
  for (const child of group.children) {
    const likeness = served.get(child);
    spare.set(likeness, [...(spare.get(likeness) ?? []), child]);
  }
  const children = [...fresh.children].map((child) => {
    const twin = spare.get(served.get(child))?.shift();
    if (twin?.matches(GROUPS)) patch(twin, child);
    return twin ?? child;
  });
  arrange(group, children);
}

function patchPage(fresh) {
  const menu = one("[name=kind]");
  const chosen = menu.selectedOptions[0];
  const groups = patchable(document);
  patchable(fresh).forEach((group, index) => {
    noteAsServed(group);
    groups[index].className = group.className;
    patch(groups[index], group);
  });
  // A typing slip may take a whole kind away for a moment, and should not cost the filter.
  if (![...menu.options].some((option) => option.value === chosen.value)) menu.append(chosen);
  menu.value = chosen.value;
  document.title = fresh.title;
}
