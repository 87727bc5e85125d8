// A double tap must count once, even though the first tap changes what the button does.

const PAUSE = 350;

export const isResting = (button) => button.getAttribute("aria-disabled") === "true";

export function wake(buttons) {
  for (const button of buttons) button.removeAttribute("aria-disabled");
}

export function rest(buttons) {
  for (const button of buttons) button.setAttribute("aria-disabled", "true");
  setTimeout(() => wake(buttons), PAUSE);
}
