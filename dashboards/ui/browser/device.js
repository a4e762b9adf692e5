// What a page keeps on the device, and asks of it.

// What a page asks of the tab that it fills. The pocket edition shows page after page in one document, and
// brings its own, whose `signal` ends the listeners of a page that has gone.
function servedTab(model) {
  return {
    isReload: performance.getEntriesByType("navigation")[0]?.type !== "navigate",
    address: () => location.pathname + location.search,
    showAddress: (address) => history.replaceState(history.state, "", address),
    leaveFor: (address) => location.assign(address),
    linkTo: (address) => address,
    setCookie,
    watchConnection: (ping, show) => watchConnection(ping, show, model.document),
  };
}

// It lasts as long as the tab. A browser may refuse to store anything, and the page works without.
function pageMemory(address) {
  const [path, query] = address.split("?");
  const name = `orion ${path} ${new URLSearchParams(query).get("id") ?? ""}`;
  let last;
  return {
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(name)) ?? {};
      } catch {
        return {};
      }
    },
    write(memory, typed) {
      const text = JSON.stringify({ memory, typed });
      try {
        if (text !== last) sessionStorage.setItem(name, (last = text));
      } catch {
        // Full, or switched off.
      }
    },
  };
}

// A list joins what the cookie holds.
function cookieValue(value, held = "") {
  return Array.isArray(value) ? [...new Set([...held.split("."), ...value])].filter(Boolean).join(".") : value;
}

function setCookie(name, value) {
  const held = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`))?.split("=")[1];
  document.cookie = `${name}=${cookieValue(value, held)}; path=/; max-age=31536000; samesite=lax`;
}

// Browsers allow this only on https and on localhost, and take it back whenever the page is hidden.
function stayAwake(signal) {
  const hold = (lock) => (signal?.aborted ? lock.release() : signal?.addEventListener("abort", () => lock.release()));
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").then(hold, () => {});
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
