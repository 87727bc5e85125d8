// The htmx swap for live regions. It edits what is shown until it matches what was sent, so that
// focus, typing and animations survive. Elements are paired by id, or else by tag and order.

// `data-local…` belongs to scripts, and `open` to the visitor.
const isServers = (name) => name !== "open" && !name.startsWith("data-local");

function morph(shown, next) {
  if (!(shown instanceof Element)) {
    if (shown.data !== next.data) shown.data = next.data;
    return shown;
  }
  if (shown.matches("input") && shown !== document.activeElement) {
    if (shown.defaultValue !== next.defaultValue) shown.value = next.value;
    shown.checked = next.checked;
  }
  for (const name of new Set(
    [...shown.getAttributeNames(), ...next.getAttributeNames()].filter(isServers),
  )) {
    const value = next.getAttribute(name);
    if (value === null) shown.removeAttribute(name);
    else if (value !== shown.getAttribute(name)) shown.setAttribute(name, value);
  }
  morphChildren(shown, next);
  return shown;
}

function morphChildren(shown, next) {
  const spare = [...shown.childNodes];
  const children = [...next.childNodes].map((node) => {
    const index = spare.findIndex(
      (old) => old.nodeName === node.nodeName && idOf(old) === idOf(node),
    );
    return index < 0 ? node : morph(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  let cursor = shown.firstChild;
  for (const node of children) {
    // Text is free to move.
    while (cursor instanceof Text && cursor !== node) cursor = cursor.nextSibling;
    if (cursor === node) cursor = node.nextSibling;
    else shown.insertBefore(node, cursor);
  }
}

const idOf = (node) => node.getAttribute?.("id"); // a form's `id` may be one of its fields

htmx.defineExtension("region", {
  isInlineSwap: () => false,
  handleSwap(style, target, next) {
    if (style !== "region") return false;
    const focused = document.activeElement;
    morphChildren(target, next);
    if (focused !== document.activeElement) focused.focus({ preventScroll: true }); // it was moved
    return true;
  },
});
