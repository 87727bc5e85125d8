// Small strokes that every board uses.

import { fill, words } from "./entries.js";
import { add } from "./tally.js";
import { show } from "./sums.js";

export const each = (selector, stroke) => document.querySelectorAll(selector).forEach(stroke);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export function paintStandings(seated) {
  const isContest = new Set(seated.map(({ total }) => total)).size > 1;
  for (const { player, total, rank } of seated) {
    each(`[data-total="${player}"]`, (element) => write(element, show(total)));
    each(`[data-rank="${player}"]`, (element) => {
      write(element, rank === null ? "" : fill(words.rank, { rank }));
      element.classList.toggle("leads", isContest && rank === 1);
    });
  }
  each("[data-joint-total]", (element) => write(element, show(add(seated.map(({ total }) => total)) ?? 0)));
}
