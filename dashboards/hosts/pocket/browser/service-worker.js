// Answers from the caches that the page has filled. It is the same for every release, and never picks one.

const FOLDER = new URL(registration.scope);
const PREFIX = `orion ${FOLDER.pathname} `;

async function cached(path) {
  const from = (name, address) => caches.match(new URL(address, FOLDER), { cacheName: PREFIX + name });
  const version = /^app\/([^/]+)\//.exec(path)?.[1];
  if (version) return from(version, path);
  const current = await (await from("notes", "current"))?.text();
  return current && from(current, `app/${current}/${path || "index.html"}`);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = url.pathname.slice(FOLDER.pathname.length);
  if (!url.href.startsWith(FOLDER.href) || path === "release.json" || path.startsWith("files/")) return;
  event.respondWith(cached(path).then((response) => response || fetch(event.request)));
});
