// A sentence that shows for a moment without taking the focus or moving anything.

const box = document.getElementById("toast");
let timer = 0;

export function toast(text, milliseconds = 4000) {
  box.textContent = text;
  box.hidePopover?.(); // showing it again puts it above any open dialog
  box.showPopover?.();
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), milliseconds);
}

// The same, for screen readers only.
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
