// Diamino's page: taps and keys go in; timers, news and the others' tiles come out.

import { boxOf, fly } from "../../online/fly.js";
import { chime } from "../../online/sound.js";
import { narrate, onNews, say } from "../../online/commentary.js";
import { live } from "../../tables/live.js";
import { lay, send } from "./rack.js";

const board = document.getElementById("diamino");
const KEYS = {
  " ": "#draw",
  Enter: "#shout",
  Backspace: "#contre",
  "*": '[data-face="*"]',
  "!": '[data-face="!"]',
  "=": "button.replace",
  1: "#card-who .choice",
  2: "#card-action .choice",
  3: "#card-what .choice",
  4: "#card-where .choice",
};
const URGENT = '#prompt :is([data-step="shout"], [data-step="contre"], [data-step="pick"])';
const CHIMES = {
  diamino: [523, 659, 784],
  closed: [523, 659],
  countered: [392, 294],
  missed: [150],
  stopped: [330, 330],
};

function press(button) {
  if (button.dataset.face && button.dataset.face !== "!") lay(button);
  else send({ move: button.value });
}

// In a race a tile goes when the finger lands, not when it lifts.
const RACING = ".key[value], #buttons button";
board.addEventListener("pointerdown", ({ target, button }) => {
  if (button === 0 && target.closest(RACING)) press(target.closest(RACING));
});
// A key that took the focus would also take the space bar.
board.addEventListener("mousedown", (event) => {
  if (event.target.closest(RACING)) event.preventDefault();
});
board.addEventListener("click", (event) => {
  const button = event.target.closest(RACING);
  if (!button) return;
  event.preventDefault();
  if (!event.detail) press(button); // by keyboard or screen reader, with no pointer
});

// Space and Enter go to the game, unless Tab has just led to something that they would press.
let hasTabbed = false;
document.addEventListener("pointerdown", () => (hasTabbed = false));
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab") hasTabbed = true;
  if (event.ctrlKey || event.metaKey || event.repeat || !board.offsetParent) return;
  if (document.querySelector("dialog[open]")) {
    hasTabbed = false;
    return;
  }
  const activatesFocus =
    [" ", "Enter"].includes(event.key) && hasTabbed && event.target.matches("a, button");
  const letter = event.key.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  const selector = KEYS[event.key] ?? (/^[A-Z]$/.test(letter) && `[data-face="${letter}"]`);
  const ready = event.key === "Enter" && board.querySelector("#ready:enabled");
  const button = ready || (selector && board.querySelector(selector));
  if (!button || activatesFocus) return;
  event.preventDefault();
  hasTabbed = false;
  if (!board.contains(event.target)) event.target.blur();
  press(button);
});

function runTimer() {
  const timer = board.querySelector(".timer");
  if (!timer) return;
  const [running] = timer.getAnimations();
  const duration = Math.max(0, timer.dataset.until - live.facts.now);
  const animation =
    running ?? timer.animate({ scale: ["1 1", "0 1"] }, { duration, fill: "forwards" });
  if (live.facts.paused) animation.pause();
  else if (animation.playState === "paused") animation.play();
}

let laidBefore = new Set();
document.addEventListener("live:before", () => {
  laidBefore = new Set(board.querySelectorAll(".line .tile"));
});
document.addEventListener("live:scene", () => {
  runTimer();
  const fresh = [...board.querySelectorAll(".line .tile")].filter((tile) => !laidBefore.has(tile));
  for (const tile of fresh.length <= 2 ? fresh : []) {
    const seat = Number(tile.className.match(/s(\d)/)[1]);
    const face = board.querySelector(`#seat-${seat} .face`);
    if (seat !== live.facts.seat) fly(tile, boxOf(face), boxOf(tile));
  }
});
runTimer();

// The slot counts too, since two letters in a row may be the same.
let asked = "";
document.addEventListener("live:scene", () => {
  const prompt = document.getElementById("prompt");
  const question = prompt.textContent + prompt.querySelector('[name="slot"]')?.value;
  if (question === asked) return;
  asked = question;
  if (board.querySelector(URGENT)) say("");
  narrate(prompt.textContent.trim());
});

onNews(({ kind, text }) => {
  const hidesUrgent = board.querySelector(URGENT) && kind !== "took_over";
  if (!hidesUrgent) say(text, { refused: ["missed", "false_contre", "took_over"].includes(kind) });
  chime(CHIMES[kind] ?? []);
});
