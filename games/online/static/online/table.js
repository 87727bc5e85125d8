// What every match's page does, whatever the game.

import { act, live } from "../tables/live.js";
import { toast } from "../js/toast.js";
import "./hints.js";
import "./sound.js";
import { narrate } from "./commentary.js";

const ENDING = 1800;
const match = document.querySelector(".match");
const isOver = () => document.getElementById("result").hasChildNodes();

// Coming back to look at an old result must not throw the visitor into its rematch.
let rematch = live.facts.rematch;
let wasOver = isOver();

function fadeReactions() {
  for (const reaction of document.querySelectorAll(".reaction:not([data-local-seen])")) {
    reaction.dataset.localSeen = "";
    setTimeout(() => (reaction.dataset.localOld = ""), 3000);
  }
}

function showResult() {
  delete match.dataset.ending;
  narrate(document.querySelector("#result h2").textContent.trim());
}

document.addEventListener("live:scene", () => {
  if (live.facts.rematch && !rematch) {
    rematch = live.facts.rematch;
    location.assign(rematch);
  }
  if (isOver() && !wasOver) {
    match.dataset.ending = "";
    setTimeout(showResult, ENDING);
  }
  wasOver = isOver();
  fadeReactions();
});
fadeReactions();

document.addEventListener("change", async ({ target: { form } }) => {
  if (!form || !("sendOnChange" in form.dataset)) return;
  const receipt = await act({ move: form.elements.move.value, name: form.elements.name.value });
  if (!receipt.ok) toast(receipt.message);
});
