// A page that only shows a sheet. The big display also follows the table to its rematch.

import { announce } from "../js/toast.js";
import { live } from "../tables/live.js";

const hadRematch = "rematch" in live.facts;

document.addEventListener("live:scene", () => {
  announce(live.facts.news);
  const follows = live.facts.rematch && !hadRematch && document.querySelector(".display");
  if (follows) location.replace(live.facts.rematch + location.search);
});
