// Every page sends what is left in the outbox, and registers the service worker.

function hasOutboxEntries() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("outbox:"));
  } catch {
    return false; // storage is forbidden
  }
}

if (hasOutboxEntries()) import("./outbox-sender.js");
navigator.serviceWorker
  ?.register(document.getElementById("notices").dataset.worker, { scope: "/" })
  .catch(() => {});
