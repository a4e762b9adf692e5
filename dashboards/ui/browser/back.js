// Makes the browser's Back go one step back within the page. The history has an entry for each step.

function watchBack(stepBack, moved, signal) {
  const entry = () => history.state?.depth ?? 0;
  let depth = 0;
  let reached = entry();

  addEventListener("popstate", () => {
    const isForward = entry() > reached;
    reached = entry();
    moved();
    if (isForward) return;
    // Entries are left behind when a button closes a dialog. Back passes over them.
    if (reached >= depth) return history.go(depth - 1 - reached);
    for (; depth > reached; depth--) stepBack();
  }, { signal });

  return function reach(wanted) {
    depth = wanted;
    while (reached < depth) history.pushState({ ...history.state, depth: ++reached }, "");
  };
}
