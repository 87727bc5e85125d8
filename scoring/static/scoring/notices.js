// What must not be missed: it stays on screen, over the page, until it is dismissed.

import * as outbox from "./outbox.js";

const tray = document.getElementById("notices");
const model = tray.querySelector("template").content.firstElementChild;
const shown = new Map(); // group → id → element

// Make a group show these: { id, title, text, dismiss, remedy? }.
export function showNotices(group, notices) {
  const before = shown.get(group) ?? new Map();
  const now = new Map(notices.map((notice) => [notice.id, before.get(notice.id) ?? build(notice)]));
  for (const [id, element] of before) if (!now.has(id)) element.remove();
  shown.set(group, now);
}

function build({ title, text, dismiss, remedy }) {
  const element = model.cloneNode(true);
  const [mend, close] = element.querySelectorAll("button");
  element.querySelector("strong").textContent = title;
  element.querySelector("span").textContent = text;
  for (const button of [mend, close]) button.addEventListener("click", dismiss);
  if (remedy) mend.addEventListener("click", remedy);
  else mend.remove();
  return tray.appendChild(element);
}

function showRefused() {
  const notice = (entry) => ({
    id: entry.fields.request,
    title: `${tray.dataset.refused} ${entry.refusal}`,
    text: `${entry.title} · ${entry.label}`,
    dismiss: () => outbox.remove(entry),
  });
  showNotices("refused", outbox.refused().map(notice));
}

outbox.onChange(showRefused);
showRefused();
