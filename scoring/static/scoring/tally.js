// Totals and ranks, as standings.py gives them, for values that the server has not seen yet.

import { fromPlain, read } from "./sums.js";

export const cellKey = (row, player) => `cell:${row}:${player}`;
export const factor = ({ factors = [1] }, row) => factors[(row - 1) % factors.length];

export function points(setUp, values, row, player) {
  const { value } = read(values[cellKey(row, player)]);
  return value === null ? null : value * factor(setUp, row);
}

// An empty cell is not a zero: a sum of nothing is nothing.
export const add = (numbers) => numbers.reduce((sum, n) => (n === null ? sum : sum + n), null);

function total(setUp, values, player) {
  if (setUp.kind === "coffre") return values.tracker.hands[player].objects.length * 100;
  if (setUp.kind === "counters") return fromPlain(values[`count:${player}`]);
  return add(
    Array.from({ length: setUp.rows }, (_, index) => points(setUp, values, index + 1, player)),
  );
}

export function standings(setUp, values) {
  const totals = values.players.map((player) => total(setUp, values, player));
  const beats = (other, own) =>
    other !== null && (setUp.winning === "lowest" ? other < own : other > own);
  return values.players.map((player, seat) => {
    const own = totals[seat];
    const ranked = own !== null && setUp.winning !== "together";
    return {
      player,
      total: own,
      rank: ranked ? 1 + totals.filter((other) => beats(other, own)).length : null,
    };
  });
}

export function isDue(setUp, values, seated) {
  if (setUp.target !== null) {
    const target = fromPlain(setUp.target);
    const totals = seated.map((standing) => standing.total);
    const reached = setUp.winning === "together" ? [add(totals) ?? 0] : totals;
    return reached.some((n) => n !== null && (target > 0 ? n >= target : n <= target));
  }
  const last = { diamino: setUp.rows - 2, categories: setUp.rows }[setUp.kind];
  return values.players.every((player) => cellKey(last, player) in values);
}
