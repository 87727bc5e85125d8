// The little that every page runs for the sheets' sake.

function hasMail() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("outbox:"));
  } catch {
    return false; // storage is forbidden
  }
}

if (hasMail()) import("./outbox-sender.js");
navigator.serviceWorker?.register(document.getElementById("notices").dataset.worker, { scope: "/" }).catch(() => {});
