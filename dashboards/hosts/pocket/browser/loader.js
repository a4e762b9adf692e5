// The first thing that runs: it installs the app if need be, shows how far that is, and starts it.

const splash = document.getElementById("splash");
const [bar, status, again, detail] = ["progress", "p", "button", "small"].map((tag) => splash.querySelector(tag));

// What the device keeps beside the library. Cookies would be sent to the server, and Safari expires them.
const settings = {
  read() {
    try {
      return JSON.parse(localStorage.getItem(`${PREFIX}settings`)) ?? {};
    } catch {
      return {};
    }
  },
  write(changes) {
    try {
      localStorage.setItem(`${PREFIX}settings`, JSON.stringify({ ...settings.read(), ...changes }));
    } catch {
      // Full, or switched off.
    }
  },
};

function phrase(key) {
  const phrases = JSON.parse(document.getElementById("phrases").textContent);
  const wanted = [settings.read().cookies?.["orion-language"], ...navigator.languages.map((tag) => tag.split("-")[0])];
  const language = wanted.find((code) => code in phrases) ?? "en";
  splash.lang = language;
  return phrases[language][key];
}

// `problem` is a phrase's key, or a sentence of Python's.
function fail(problem, cause = "") {
  Object.assign(again, { hidden: false, textContent: phrase("again"), onclick: () => location.reload() });
  Object.assign(status, { textContent: phrase(problem) ?? problem, role: "alert" });
  splash.dataset.problem = problem;
  detail.textContent = cause;
  bar.hidden = true;
  document.body.replaceChildren(document.getElementById("phrases"), splash);
}

function problemOf(error, otherwise) {
  return { QuotaExceededError: "full", SecurityError: "refused", NotSupportedError: "refused" }[error.name] ?? otherwise;
}

async function controlled() {
  const workers = navigator.serviceWorker;
  if (workers.controller) return;
  const changed = new Promise((done) => workers.addEventListener("controllerchange", done));
  await workers.register("service-worker.js");
  (await workers.ready).active.postMessage("claim"); // a forced reload goes past it
  await changed;
}

async function install() {
  status.textContent = phrase("fetching");
  const release = await latestRelease();
  await download(release, (value, max) => Object.assign(bar, { max, value }));
  await note("current", release.version);
  bar.removeAttribute("value");
  return release.version;
}

async function load() {
  document.documentElement.className = settings.read().cookies?.["orion-theme"] ?? "dark";
  status.textContent = phrase("starting");
  if (!isSecureContext) return fail("insecure");
  if (!(window.WebAssembly && window.DecompressionStream && navigator.locks)) return fail("too_old");
  let version;
  try {
    if (!navigator.serviceWorker) return fail("refused");
    version = await noted("current");
    [version] = await Promise.all([version ?? install(), controlled()]);
    await holdRelease(version);
  } catch (error) {
    return fail(problemOf(error, "unfetched"), error.message);
  }
  status.textContent = phrase("starting");
  const updates = updatesOf(version);
  // A release that can't start must not stand in the way of the one that mends it.
  const failToStart = (problem, cause) => (fail(problem, cause), updates.fetch().then(updates.swap));
  try {
    const app = await import(at(`app/${version}/main.js`));
    app.start({ name: PREFIX, settings, updates, splash, fail, failToStart });
  } catch (error) {
    failToStart("broken", error.message);
  }
}

load();
