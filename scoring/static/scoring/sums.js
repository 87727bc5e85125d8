// Numbers as people type them, read as sums.py does. Values are in hundredths, to stay exact.

const LARGEST = 100_000_000_000;
const NUMBER = /^(\d{1,3}(?: \d{3})+|\d*)(?:\.(\d+))?$/;
const SEPARATOR = (0.5).toLocaleString(document.documentElement.lang || "fr")[1];

// Gives { value }, which is null for an empty cell, or { problem }.
export function read(typed = "", { whole = false } = {}) {
  if ([...typed].length > 200) return { problem: "too_long" };
  const trim = (text) => text.replace(/^ | $/g, "");
  const text = trim(
    typed
      .replace(/[ \t\u00a0\u202f]+/g, " ")
      .replaceAll("−", "-")
      .replaceAll(",", "."),
  );
  if (!text) return { value: null };
  if (/[^\d+\-. ]/.test(text)) return { problem: "not_a_sum" };
  let value = 0;
  for (const [, sign, digits] of (/^[+-]/.test(text) ? text : `+${text}`).matchAll(
    /([+-])([^+-]*)/g,
  )) {
    if (!trim(digits)) return { problem: "missing_number" };
    const [matched, units, decimals = ""] = trim(digits).match(NUMBER) ?? [];
    if (!matched) return { problem: "not_a_sum" };
    if (decimals.length > 2) return { problem: "too_precise" };
    const number = Number(units.replaceAll(" ", "") + decimals.padEnd(2, "0"));
    if (number > LARGEST) return { problem: "too_large" };
    value += sign === "-" ? -number : number;
  }
  if (Math.abs(value) > LARGEST) return { problem: "too_large" };
  if (whole && (value < 0 || value % 100)) return { problem: "not_whole" };
  return { value };
}

export const plain = (value) => String(value / 100);
export const fromPlain = (text) => Math.round(Number(text ?? 0) * 100);
export const show = (value) =>
  value === null ? "" : plain(value).replace("-", "−").replace(".", SEPARATOR);
export const signed = (value) => (value > 0 ? "+" : "") + show(value);
