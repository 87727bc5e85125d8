// Laying tiles without waiting: each tap shows at once, and the next one aims at the next slot.

import { boxOf, fly } from "../../online/fly.js";
import { chime } from "../../online/sound.js";
import { say } from "../../online/commentary.js";
import { act, live } from "../../tables/live.js";

const board = document.getElementById("diamino");
const rack = board.querySelector(".rack");
const inFlight = new Set(); // right tiles that the server has not answered yet
let unlock = 0;

const slotsOf = (line) => [...line.querySelectorAll("i")];
const isInFlight = (tile) => [...inFlight].some((lay) => lay.tile === tile);
const freeTiles = (key) => key.dataset.tiles.split(" ").filter((tile) => tile && !isInFlight(tile));

// The open slot, counting our own tiles that are on their way.
function aim() {
  const line = board.querySelector(".line.current");
  if (!line || !document.getElementById("needed")) return null;
  const card = line.dataset.card;
  const ahead = [...inFlight].filter((lay) => lay.card === card).map((lay) => lay.slot + 1);
  const slot = Math.max(line.querySelectorAll(".tile").length, ...ahead);
  return { card, slot, letter: line.dataset.letters[slot], place: slotsOf(line)[slot] };
}

const flag = (element, name, isOn) => element.toggleAttribute(`data-local-${name}`, isOn);

function paint() {
  for (const key of rack.querySelectorAll(".tile[data-tiles]")) {
    flag(key, "gone", !freeTiles(key).length);
  }
  for (const key of rack.querySelectorAll("[data-local-gone]:not(.tile)")) flag(key, "gone", false);
  for (const line of board.querySelectorAll(".line[data-card]")) {
    const laid = [...inFlight]
      .filter((lay) => lay.card === line.dataset.card)
      .map((lay) => lay.slot);
    for (const [slot, place] of slotsOf(line).entries()) flag(place, "laid", laid.includes(slot));
  }
  const needed = document.getElementById("needed");
  if (needed && inFlight.size) needed.dataset.localNext = aim()?.letter ?? "";
  else if (needed) delete needed.dataset.localNext;
}

function lock(milliseconds) {
  flag(rack, "locked", true);
  clearTimeout(unlock);
  unlock = setTimeout(() => flag(rack, "locked", false), milliseconds);
}

export async function send(fields) {
  const receipt = await act(fields);
  if (!receipt.ok) say(receipt.message, { refused: true });
}

// The slot fills first: nothing that can wait is allowed to delay that frame.
const afterNextFrame = (task) => requestAnimationFrame(() => setTimeout(task));

function animateLay(key, { place, slot }) {
  const piece = Object.assign(document.createElement("i"), {
    textContent: key.firstChild.textContent.trim(),
  });
  piece.className = `tile s${live.facts.seat}`;
  fly(piece, boxOf(key), boxOf(place), { duration: 140 });
  chime([440 + 30 * slot], { length: 0.05 });
}

export async function lay(key) {
  const [tile] = freeTiles(key);
  const target = aim();
  if (!tile) return say(board.dataset.noTile, { refused: true });
  if (!target?.letter) return say(board.dataset.notNow, { refused: true });
  const move = { do: "lay", tile, card: target.card, slot: target.slot };
  if (key.dataset.face === target.letter || key.dataset.face === "*") {
    inFlight.add(move);
    paint();
    afterNextFrame(() => animateLay(key, target));
  }
  await send(move);
  inFlight.delete(move);
  paint();
}

function follow() {
  const { seat, locked, now } = live.facts;
  board.className = seat === undefined ? "diamino" : `diamino s${seat}`;
  if (locked > now) lock(locked - now);
  paint();
}

document.addEventListener("live:scene", follow);
follow();
