// A sheet of rows and columns: rounds, categories or Diamino.

import { announce, toast } from "../js/toast.js";
import { current, describe, enter, fill, nameOf, setUp, words } from "./entries.js";
import { ask, closeKeypad, markAsked } from "./keypad.js";
import { showOverwritten } from "./overwritten.js";
import { each, openSheet, write } from "./sheet.js";
import { read, show } from "./sums.js";
import { add, cellKey, factor, points } from "./tally.js";

const LINES = setUp.factors?.length ?? 1; // to a round
const cellId = (row, player) => `cell-${row}-${player}`;
const roundOf = (row) => Math.ceil(row / LINES);
const rowsOf = (round) => Array.from({ length: LINES }, (_, line) => (round - 1) * LINES + line + 1);
const lastWritten = (values) => Math.max(...Object.keys(values).map((key) => key.match(/^cell:(\d+)/)?.[1] ?? 0));

function hasTooManyCards(values, round) {
  const cards = values.players.map((player) => read(values[cellKey(rowsOf(round)[1], player)]).value);
  return add(cards) > setUp.cardsARound * 100;
}

// There is always a blank round at the end, whether or not the server has drawn it.
function addRounds(values, wanted) {
  const body = document.querySelector(".grid tbody");
  const count = Math.min(Math.max(wanted, lastWritten(values) + (values.outcome ? 0 : 1)), setUp.rows);
  while (body?.rows.length < count) {
    const row = body.rows.length + 1;
    const line = body.appendChild(body.lastElementChild.cloneNode(true));
    line.id = `line-${row}`;
    line.querySelector("th span").textContent = row;
    Object.assign(line.querySelector("[hidden]"), { id: `row-${row}`, textContent: fill(words.round, { row }) });
    for (const cell of line.querySelectorAll(".cell")) {
      Object.assign(cell, { id: cellId(row, cell.dataset.player) }).dataset.row = row;
      cell.setAttribute("aria-labelledby", `name-${cell.dataset.player} row-${row} ${cell.id}`);
    }
  }
}

let lastAsked = 0;

function paint({ values }, waiting) {
  if (setUp.kind === "rounds") addRounds(values, lastAsked);
  const unsaved = new Set(waiting.map(({ fields }) => cellId(fields.row, fields.player)));
  each(".cell", (cell) => {
    const { row, player } = cell.dataset;
    const [typed = "", scored] = [values[cellKey(row, player)], points(setUp, values, row, player)];
    const times = scored && factor(setUp, row) !== 1 && `${show(read(typed).value)} × ${show(factor(setUp, row) * 100)}`;
    write(cell.firstElementChild, show(scored));
    write(cell.lastElementChild, times || (/.[+−-]/.test(typed.trim()) ? typed : ""));
    cell.classList.toggle("unsaved", unsaved.has(cell.id));
  });
  each("[data-round-total]", (cell) => {
    const { roundTotal, player } = cell.dataset;
    write(cell, show(add(rowsOf(roundTotal).map((row) => points(setUp, values, row, player)))));
  });
  each("[data-too-many-cards]", (sign) => (sign.hidden = !hasTooManyCards(values, sign.dataset.tooManyCards)));
  markAsked();
  showOverwritten();
}

// Down a player's cells of the round, then on to the next player. A round's end closes the keypad.
function following(row, player) {
  const { players } = current().values;
  const neighbour = players[players.indexOf(player) + 1];
  if (row % LINES) return question(row + 1, player);
  if (neighbour) return question(row - LINES + 1, neighbour);
  return setUp.kind === "categories" && row < setUp.rows ? question(row + 1, players[0]) : null;
}

function question(row, player) {
  const rowName = document.getElementById(`row-${row}`).textContent;
  const typed = () => current().values[cellKey(row, player)] ?? "";
  lastAsked = row;
  return {
    button: cellId(row, player),
    label: `${nameOf(player)} · ${rowName}`,
    text: typed(),
    factor: factor(setUp, row),
    tiles: setUp.kind === "diamino" && factor(setUp, row) === 1,
    next: () => following(row, player),
    save(text) {
      if (text === typed()) return;
      const fields = { do: "write", row, player, text };
      const label = describe(fields, { row: rowName, text: text || "—" });
      enter(fields, label);
      announce(label);
      if (row % LINES === 2 && hasTooManyCards(current().values, roundOf(row))) toast(words.checkCards);
    },
  };
}

function listen() {
  document.getElementById("board").addEventListener("click", (event) => {
    const cell = event.target.closest("button.cell");
    if (cell) ask(question(Number(cell.dataset.row), cell.dataset.player));
  });
  // Paper is ready at once: a blank sheet opens on its first cell, and another where it was left.
  const { values } = current();
  const row = Math.min(lastWritten(values) + 1, setUp.rows);
  if (!values.outcome && !lastWritten(values)) return ask(question(1, values.players[0]));
  closeKeypad(); // the page may have been drawn before the first score
  if (!values.outcome) document.getElementById(cellId(row, values.players[0])).scrollIntoView({ block: "center" });
}

openSheet({ paint, listen });
