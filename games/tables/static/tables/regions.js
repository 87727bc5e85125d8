// The htmx swap for live regions: morph, so that focus, typing and open dialogs survive.
// An element with `data-keep` belongs to a script, and is left alone.

const callbacks = {
  beforeNodeMorphed: (shown, next) => !(shown.hasAttribute?.("data-keep") && shown.id === next.id),
  beforeAttributeUpdated: (name, element) =>
    !(name === "open" && element.matches("details, dialog")) && !name.startsWith("data-local"),
};

htmx.defineExtension("region", {
  isInlineSwap: () => false,
  handleSwap(style, target, next) {
    if (style !== "region") return false;
    // Only for a field: on a focused button, this option would freeze its content too.
    const ignoreActiveValue = document.activeElement?.matches("input, textarea, select");
    const options = { morphStyle: "innerHTML", ignoreActiveValue, callbacks };
    Idiomorph.morph(target, [...next.childNodes], options);
    htmx.process(target);
    return true;
  },
});
