// What a page keeps on the device, and asks of it.

// It lasts as long as the tab. A browser may refuse to store anything, and the page works without.
function pageMemory() {
  const name = `orion ${location.pathname} ${new URLSearchParams(location.search).get("id") ?? ""}`;
  let last;
  return {
    isReload: performance.getEntriesByType("navigation")[0]?.type !== "navigate",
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
function setCookie(name, value) {
  if (Array.isArray(value)) {
    const held = document.cookie.split("; ").find((pair) => pair.startsWith(`${name}=`))?.split("=")[1] ?? "";
    value = [...new Set([...held.split("."), ...value])].filter(Boolean).join(".");
  }
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

// Browsers allow this only on https and on localhost, and take it back whenever the page is hidden.
function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
