// The results come as one types. A phone's search key then only has to uncover them.

document.querySelector(".finder").addEventListener("submit", () => {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const results = document.getElementById("results");
  results.focus({ preventScroll: true }); // which puts the keyboard away
  if (results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView();
});
