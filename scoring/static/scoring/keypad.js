// The sheet's own keypad. It lies outside the live regions, so no update can disturb it.
//
// A question is { button, label, text, factor?, tiles?, adds?, save(text), next?() }: `button` is
// the id of what was tapped, an answer that `adds` must be saved only once, and `next` follows OK.

import { setUp } from "./entries.js";
import { each, isResting, rest, wake } from "./sheet.js";
import { read, show } from "./sums.js";

const pad = document.getElementById("keypad");
const part = (name) => pad.querySelector(`[data-part="${name}"]`);
const [field, ok] = [part("field"), part("ok")];
const reading = { whole: setUp.kind === "diamino" };
let question = null;
let isTouched = false;
let wantsTiles = false;

// One sign at the end is a sum that was left there, not a mistake.
const answer = () => field.value.trim().replace(/(\d)\s*[+−-]$/, "$1");
const isAllSelected = () =>
  field.value && field.selectionEnd - field.selectionStart === field.value.length;

export function ask(next) {
  if (question && !save()) return;
  question = next;
  isTouched = false;
  pad.hidden = false;
  part("label").textContent = next.label;
  field.value = next.text;
  showKeys();
  showSum();
  markAsked();
  field.focus({ preventScroll: true });
  field.select();
  document.getElementById(next.button)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function markAsked() {
  each("[data-local-asked]", (button) => delete button.dataset.localAsked);
  if (question) document.getElementById(question.button)?.setAttribute("data-local-asked", "");
}

export function closeKeypad() {
  const button = document.getElementById(question?.button);
  question = null;
  pad.hidden = true;
  markAsked();
  button?.focus({ preventScroll: true });
}

function save() {
  if (!isTouched) return true;
  const { problem } = read(answer(), reading);
  showProblem(problem);
  if (problem) return false;
  isTouched = false;
  question.save(answer());
  return true;
}

function showProblem(problem) {
  part("problem").textContent = setUp.reasons[problem] ?? "";
  field.setAttribute("aria-invalid", Boolean(problem));
}

function showSum() {
  const { value = null } = read(answer(), reading);
  const factor = question.factor ?? 1;
  const times = factor === 1 ? "" : `× ${show(factor * 100)} `;
  const isPlain = value === null || (!times && show(value) === answer());
  part("sum").textContent = isPlain ? times : `${times}= ${show(value * factor)}`;
  showProblem(null);
}

function showKeys() {
  pad.classList.toggle("with-tiles", Boolean(wantsTiles && question.tiles));
  part("switch")?.setAttribute("aria-pressed", Boolean(wantsTiles && question.tiles));
  part("switch")?.toggleAttribute("disabled", !question.tiles);
}

function switchKeys() {
  wantsTiles = !wantsTiles;
  showKeys();
}

function touched() {
  isTouched = true;
  wake([ok]);
  showSum();
}

// A digit replaces what the cell held, and a sign goes on from it.
function carryOn(text) {
  if (/^[+−-]$/.test(text) && isAllSelected()) field.selectionStart = field.selectionEnd;
}

function type(text, start) {
  carryOn(text);
  field.setRangeText(text, start ?? field.selectionStart, field.selectionEnd, "end");
  if (field.selectionEnd === field.value.length) field.scrollLeft = field.scrollWidth;
  touched();
}

function erase() {
  const before = field.value.slice(0, field.selectionStart);
  const last = pad.classList.contains("with-tiles") ? /\+?[^+]*$/ : /.?$/;
  type("", field.selectionStart < field.selectionEnd ? before.length : before.search(last));
}

function accept() {
  if (isResting(ok)) return;
  const wasTouched = isTouched; // blank cells may be skipped as fast as one likes
  if (!save()) return;
  if (wasTouched) rest([ok]);
  rest(document.querySelectorAll(".tools .main")); // they are under OK, should the keypad close
  (question.next ?? closeKeypad)();
}

pad.addEventListener("mousedown", (event) => {
  if (event.target.closest("button")) event.preventDefault();
});
pad.addEventListener("click", (event) => {
  const { key, tile, part } = event.target.closest("button")?.dataset ?? {};
  if (key) type(key);
  if (tile) type(/\d$/.test(field.value.slice(0, field.selectionStart)) ? `+${tile}` : tile);
  if (part === "erase") erase();
  if (part === "switch") switchKeys();
  // Closing keeps the number. What cannot be read is explained first, and given up the second time.
  if (part === "close" && (field.getAttribute("aria-invalid") === "true" || save())) closeKeypad();
});
pad.addEventListener("submit", (event) => {
  event.preventDefault();
  accept();
});
pad.addEventListener("keydown", (event) => event.key === "Escape" && closeKeypad());
field.addEventListener("beforeinput", (event) => carryOn(event.data ?? ""));
field.addEventListener("input", touched);

// A phone that is put away may never come back to this page.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && question && !question.adds) save();
});
addEventListener("pagehide", () => question && save() && closeKeypad());
