// The app's addresses live after the #, so any static server will do. The history holds a trail of pages,
// as an app's does: going to a page that is on the trail goes back to it, and Back from the first one leaves.

const PATIENCE = 3000; // ms; a browser drops its oldest entries, and then says nothing when asked for one

export const currentAddress = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

function pageOf(address) {
  const [path, query] = address.split("?");
  return `${path} ${new URLSearchParams(query).get("id") ?? ""}`;
}

// `leave()` ends the page that is shown, and `show({ isReload, scroll })` shows the one at the current address.
export function watchNavigation(leave, show) {
  let trail = history.state?.trail ?? [pageOf(currentAddress())];
  let arrived = null;
  const scrolls = [];
  const write = (how, address, depth = 0) => history[how]({ trail, depth }, "", `#${address}`);

  history.scrollRestoration = "manual";
  write("replaceState", currentAddress(), history.state?.depth);
  addEventListener("popstate", ({ state }) => {
    if (arrived) return arrived();
    if (state?.trail?.length === trail.length) return; // a step within the page, which sees to it
    scrolls[trail.length] = scrollY;
    leave();
    trail = state?.trail ?? [...trail, pageOf(currentAddress())]; // an address that was typed in has no state
    write("replaceState", currentAddress(), state?.depth);
    show({ isReload: Boolean(state), scroll: state ? scrolls[trail.length] : 0 });
  });

  async function goBack(entries) {
    if (!entries) return;
    let timer;
    await new Promise((done) => {
      [arrived, timer] = [done, setTimeout(done, PATIENCE)];
      history.go(-entries);
    });
    clearTimeout(timer);
    arrived = null;
  }

  return {
    showAddress(address) {
      trail = [...trail.slice(0, -1), pageOf(address)];
      write("replaceState", address, history.state?.depth);
    },
    // A form that has led somewhere `isDone`, and Back doesn't return to it.
    async goTo(address, { isDone = false } = {}) {
      if (arrived) return;
      scrolls[trail.length] = scrollY;
      leave();
      const isForm = trail.at(-1).endsWith(" ") && trail.at(-1) !== pageOf("/");
      const found = trail.indexOf(pageOf(address));
      const kept = found >= 0 ? found : trail.length - (isDone && isForm);
      const isNew = kept === trail.length;
      await goBack((history.state?.depth ?? 0) + (isNew ? 0 : trail.length - 1 - kept));
      trail = [...trail.slice(0, kept), pageOf(address)];
      write(isNew ? "pushState" : "replaceState", address);
      show({ isReload: false, scroll: 0 });
    },
  };
}
