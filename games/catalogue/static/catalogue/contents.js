// Jump to a rule without adding to the history, so that one Back returns to the game.

document.querySelector(".contents")?.addEventListener("click", (event) => {
  if (!event.target.hash) return;
  event.preventDefault();
  location.replace(event.target.href);
});
