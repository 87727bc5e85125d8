// The replay's buttons move its slider, and htmx fetches the step.

const form = document.getElementById("steps");
const slider = form.elements.pas;
const run = document.getElementById("run");
let timer = 0;

function move(by) {
  slider.value = Number(slider.value) + by;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  if (slider.value === slider.max) setRunning(false);
}

function setRunning(running) {
  clearInterval(timer);
  run.setAttribute("aria-pressed", running);
  if (running) timer = setInterval(move, 600, 1);
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  setRunning(button === run && run.getAttribute("aria-pressed") === "false");
  if (button !== run) move(Number(button.dataset.by));
});
