// Notices a dead connection and reloads when the server is back. Bokeh's own reconnect is off:
// after a restart it leaves a frozen page whose taps still count.

const PING_EVERY = 2000;
const MISSED_PINGS = 3;
const SLOW_ANSWER = 1500;

// `show(state)` gets "live", "checking", "waiting" or "lost".
function watchConnection(ping, show, bokehDocument) {
  let missed = 0;
  let lost = false;
  let slow = null;

  async function reloadWhenBack() {
    try {
      const reply = await fetch("/health", { cache: "no-store", signal: AbortSignal.timeout(PING_EVERY) });
      if (reply.ok) return location.reload();
    } catch {
      // Still away.
    }
    setTimeout(reloadWhenBack, 500);
  }

  function lose() {
    if (lost) return;
    lost = true;
    show("lost");
    reloadWhenBack();
  }

  function expectAnswer() {
    slow ??= setTimeout(() => lost || show("waiting"), SLOW_ANSWER);
  }

  function beat() {
    if (lost) return;
    if (missed++ >= MISSED_PINGS) return lose();
    expectAnswer();
    ping();
  }

  function heard() {
    missed = 0;
    clearTimeout(slow);
    slow = null;
    if (!lost) show("live");
  }

  setInterval(beat, PING_EVERY);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || lost) return;
    show("checking"); // a phone that slept takes no tap until it has caught up
    beat();
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  bokehDocument?.on_event("connection_lost", lose);
  return { heard, expectAnswer };
}
