// Fetches a release into a cache of its own, and notes which release is the current one.
// Everything is named after the app's folder, since other sites may share the origin.

const FOLDER = new URL(".", location.href);
const PREFIX = `orion ${FOLDER.pathname} `;
const SAFETY = { "Content-Security-Policy": document.querySelector("meta[http-equiv]").content };

const at = (path) => new URL(path, FOLDER).href;

// `which` is "current" or "next". A release is noted only once all of it is in its cache.
async function noted(which) {
  const note = await caches.match(at(which), { cacheName: `${PREFIX}notes` });
  const version = await note?.text();
  return version && (await caches.has(PREFIX + version)) ? version : null;
}

async function note(which, version) {
  await (await caches.open(`${PREFIX}notes`)).put(at(which), new Response(version));
}

async function fetched(path, options) {
  const response = await fetch(at(path), options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

// Files come gzipped under a neutral name, so their size and type don't depend on the server.
async function unpacked(file, arrived) {
  const reader = (await fetched(`files/${file.sha256}.bin`, { cache: "no-store" })).body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; arrived(piece.value.length)) pieces.push(piece.value);
  return new Response(new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function sha256(data) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// What is here already, from a try that broke off or from the release before, isn't fetched again.
async function download(release, progress = () => {}) {
  const [cache, current] = [await caches.open(PREFIX + release.version), await noted("current")];
  const total = release.files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const arrived = (bytes) => progress((done += bytes), total);
  await Promise.all(release.files.map(async (file) => {
    const address = (version) => at(`app/${version}/${file.name}`);
    if (await cache.match(address(release.version))) return arrived(file.size);
    const old = current && (await caches.match(address(current), { cacheName: PREFIX + current }));
    const data = await (old?.headers.get("ETag") === file.sha256 ? old.arrayBuffer() : unpacked(file, arrived));
    if ((await sha256(data)) !== file.sha256) throw new Error(`${file.name}: SHA-256`);
    const headers = { ...SAFETY, "Content-Type": file.type, ETag: file.sha256 };
    await cache.put(address(release.version), new Response(data, { headers }));
  }));
}

const latestRelease = async () => (await fetched("release.json", { cache: "no-store" })).json();

// Each tab holds a lock that names its release, so that none is swapped or removed under it.
function holdRelease(version) {
  return new Promise((held) => {
    navigator.locks.request(PREFIX + version, { mode: "shared" }, () => (held(), new Promise(() => {})));
  });
}

async function releasesInUse() {
  const { held } = await navigator.locks.query();
  return held.map((lock) => lock.name).filter((name) => name.startsWith(PREFIX));
}

async function removeReleasesBut(...versions) {
  const kept = [...["notes", ...versions].map((name) => PREFIX + name), ...(await releasesInUse())];
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && !kept.includes(name)) await caches.delete(name);
}

function updatesOf(running) {
  let fetching;

  async function fetchNext() {
    const release = await latestRelease();
    await removeReleasesBut(running, release.version, await noted("next"));
    if (release.version !== running) await download(release);
    await note("next", release.version);
  }

  const waiting = async () => ![null, running].includes(await noted("next")) && (await releasesInUse()).length === 1;
  return {
    // With no network or no room, it is tried again the next time.
    fetch: () => (fetching ??= fetchNext().catch(() => {}).finally(() => (fetching = null))),
    waiting,
    async swap() {
      if (!(await waiting())) return false;
      await note("current", await noted("next"));
      location.reload();
      return true;
    },
  };
}
