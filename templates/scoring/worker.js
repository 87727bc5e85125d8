// The service worker. It stores nothing itself: an open sheet keeps its own copy, and this serves
// that copy when the network fails.

const NETWORK_TIMEOUT = 4000; // ms, before a page that has a copy stops waiting for the network
const kept = (request) => caches.match(request, { ignoreVary: true });

async function page(request) {
  const copy = await kept(request);
  const fresh = fetch(request);
  if (copy) {
    const late = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT, copy));
    const answer = fresh.then(
      (response) => (response.status < 500 ? response : copy),
      () => copy,
    );
    return Promise.race([answer, late]);
  }
  // The installed site opens at home, which leads to the latest sheet while offline.
  return fresh.catch(async () => {
    const latest = new URL(request.url).pathname === "/" && (await caches.keys()).at(-1);
    return latest ? Response.redirect(latest.replace("sheet:", "")) : Response.error();
  });
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && /^\/(t\/\w+)?$/.test(pathname)) {
    event.respondWith(page(request));
  } else if (pathname.startsWith("/static/")) {
    // A static file's name holds its checksum, so a copy is never stale.
    event.respondWith(kept(request).then((copy) => copy ?? fetch(request)));
  }
});
