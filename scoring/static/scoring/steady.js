// A double tap must count once, even though the first tap changes what lies under the finger.

const PAUSE = 350;

// Not read from aria-disabled, which a scene from the server would take away.
export const isResting = (button) => "localResting" in button.dataset;

export function wake(buttons) {
  for (const button of buttons) {
    delete button.dataset.localResting;
    button.removeAttribute("aria-disabled");
  }
}

export function rest(buttons) {
  for (const button of buttons) {
    button.dataset.localResting = "";
    button.setAttribute("aria-disabled", "true");
  }
  setTimeout(() => wake(buttons), PAUSE);
}
