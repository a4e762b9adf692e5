// Draws the picture that Python sends and reports what is tapped or typed. It knows nothing of the game.

const REST = 400; // ms for which a second tap is taken for a double tap
const LATER = 200; // ms; a chart and the tab's title are costly to change, so the table goes first

// Setting `lang` or a theme restyles the whole page even when the value is the same.
function assignChanged(target, values) {
  for (const [name, value] of Object.entries(values)) if (target[name] !== value) target[name] = value;
}

export function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  const app = root.appendChild(document.createElement("div"));
  const banner = document.createElement("div");
  root.className = model.served ? "orion served" : "orion";
  banner.className = "connection";
  banner.setAttribute("role", "alert");
  const charts = model.get_child("charts");
  // Panel draws only the charts that are in the page at first, and a chart's place may come later.
  const waiting = Object.assign(root.appendChild(document.createElement("div")), { hidden: true });
  waiting.append(...charts);
  const control = (id) => app.querySelector(`[data-id="${id}"]`);
  const tab = model.tab ?? (model.served ? servedTab(model) : null);
  const signal = tab?.signal;
  const memory = tab && pageMemory(tab.address());
  const kept = memory?.read() ?? {};
  const parts = {};
  const fields = watchFields(root, tell, () => picture.heard);
  let picture;
  let connection;
  let autoplay;
  let reach;
  let sent = 0;
  let hasRecalled = false;
  let chartInView = false;
  let chartTimer;
  let cookies = {};
  let lastTapped;
  let pressedBeside = false;

  root.isAnswered = () => picture.heard >= sent;
  const askForChart = () => model.send_msg({ chart_in_view: chartInView });
  const chartWatcher = new IntersectionObserver((entries) => {
    chartInView = entries.at(-1).isIntersecting;
    askForChart();
  });

  // Python is told when the reader nears an element that has `data-near`.
  const nearWatcher = new IntersectionObserver(
    (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && tell(target.dataset.near)),
    { rootMargin: "400px" },
  );

  // Typing is always passed on: it waits in the socket while the connection is slow.
  function tell(key, value) {
    const number = ++sent;
    if (root.dataset.connection !== "lost") {
      connection?.expectAnswer();
      model.send_msg({ key, value: value ?? null, view_version: picture.view_version, number });
    }
    queueMicrotask(remember);
    return number;
  }

  // A tap is not, since it may be made on a table that has changed.
  function send(key, value) {
    if (root.dataset.connection !== "live") return;
    fields.flush();
    return tell(key, value);
  }

  function remember() {
    if (hasRecalled && !signal?.aborted) memory.write(picture.memory, fields.unanswered());
  }

  function rest(element) {
    element.toggleAttribute("data-resting", true);
    clearTimeout(element.restTimer);
    element.restTimer = setTimeout(() => element.removeAttribute("data-resting"), REST);
  }

  function attributeChanged(element, name, old) {
    if (name === "data-chart") element.append(charts[element.dataset.chart]);
    if (name === "href" && tab) element.setAttribute(name, tab.linkTo(element.getAttribute(name)));
    if (name === "data-lazy") chartWatcher.observe(element);
    if (name === "data-rest" && old !== undefined) rest(element);
    if (name === "data-cue" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (name === "data-reveal" && old !== undefined) element.scrollIntoView();
    if (name === "data-top" && old !== undefined && model.served) scrollTo(0, 0);
  }

  // Inside an open dialog, since that lies above everything else.
  const placeBanner = () => (app.querySelector("dialog") ?? root).append(banner);

  function showConnection(state) {
    if (root.dataset.connection === state) return;
    root.dataset.connection = state;
    banner.textContent = picture[state] ?? "";
    if (banner.textContent) placeBanner();
    else banner.remove();
  }

  function openDialog(dialog) {
    dialog.showModal();
    // On a phone, focusing a field would cover the dialog with the keyboard.
    const field = matchMedia("(pointer: fine)").matches && dialog.querySelector("[data-autofocus]");
    (field || dialog.querySelector(".body")).focus({ preventScroll: true });
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      send("dialog.back");
    });
    // A browser closes it unasked on a second Escape, and only Python may.
    dialog.addEventListener("close", () => dialog.isConnected && !dialog.open && dialog.showModal());
  }

  function updatePage() {
    setTimeout(() => signal?.aborted || assignChanged(document, { title: picture.title }), LATER);
    assignChanged(document.documentElement, { lang: picture.language, className: picture.theme });
    for (const [name, value] of Object.entries(picture.cookies)) {
      if (JSON.stringify(cookies[name]) !== JSON.stringify(value)) tab.setCookie(name, value);
    }
    cookies = picture.cookies;
    if (picture.address && picture.address !== tab.address()) tab.showAddress(picture.address);
    if (picture.destination) tab.leaveFor(picture.destination);
  }

  function draw(json) {
    picture = JSON.parse(json);
    assignChanged(root.dataset, { theme: picture.theme, view_version: picture.view_version, serial: picture.serial });
    const hadDialog = app.querySelector("dialog");
    if (!hadDialog) root.opener = root.getRootNode().activeElement;
    banner.remove();
    patch(app, withParts(picture.tree, parts), attributeChanged);
    const dialog = app.querySelector("dialog");
    if (dialog && !dialog.open && dialog.isConnected) openDialog(dialog);
    if (hadDialog && !dialog) root.opener?.focus({ preventScroll: true });
    if (banner.textContent) placeBanner();
    // Until its last message is answered, the page may be a step behind the history.
    if (hasRecalled && root.isAnswered()) reach(picture.depth);
    remember();
    if (model.served) updatePage();
    nearWatcher.disconnect();
    if (!dialog) app.querySelectorAll("[data-near]").forEach((element) => nearWatcher.observe(element));
    clearTimeout(chartTimer);
    if (chartInView) chartTimer = setTimeout(askForChart, LATER);
    clearTimeout(autoplay);
    const timed = app.querySelector("[data-after]");
    if (timed) autoplay = setTimeout(() => send(timed.dataset.id), Number(timed.dataset.after));
  }

  async function sendFile(input) {
    const [file] = input.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => send(input.dataset.id, { name: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file.slice(0, Number(input.dataset.bytes)));
    input.value = "";
  }

  // A message has a largest size, so a long file goes in pieces.
  async function sendInPieces(input) {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      const [size, step] = [Math.min(file.size, Number(input.dataset.bytes)), Number(input.dataset.piece)];
      const facts = { name: file.name, size, more: file !== files.at(-1) };
      for (let offset = 0; offset === 0 || offset < size; offset += step) {
        const reader = new FileReader();
        reader.readAsDataURL(file.slice(offset, Math.min(size, offset + step)));
        await new Promise((done) => (reader.onloadend = done));
        send(input.dataset.id, { ...facts, offset, base64: reader.result?.split(",")[1] ?? "" });
      }
    }
  }

  root.addEventListener("pointerdown", ({ target }) => (pressedBeside = target.matches("dialog")));
  root.addEventListener("click", (event) => {
    if (event.target.closest("[data-resting]")) return event.preventDefault();
    const button = event.target.closest("button[data-id]");
    // The second half of a double tap mustn't press whatever has opened under the finger.
    if (event.detail > 1 && button !== lastTapped) return;
    lastTapped = button;
    // The backdrop. A drag that only ends there, or a form that holds something unsaved, closes nothing.
    if (event.target.matches("dialog:not([data-unsaved])") && pressedBeside) return send("dialog.back");
    if (!button) return;
    if (button.dataset.copy) {
      control(button.dataset.copy).select();
      // The newer clipboard API is missing on a plain http page, which is what a phone gets.
      if (!document.execCommand("copy")) return;
    }
    send(button.dataset.id);
    if ("guard" in button.dataset) rest(root);
  });
  // A drag fires far more often than pictures can be drawn, so only its latest place waits its turn.
  function slide(slider) {
    if (slider.sentAt === picture.serial) {
      slider.timer ??= setTimeout(() => ((slider.timer = null), slide(slider)), 30);
    } else if (root.dataset.connection === "live") {
      slider.sentAt = picture.serial;
      send(slider.dataset.id, slider.wanted);
    }
  }

  root.addEventListener("input", ({ target }) => {
    if (target.type === "file") return target.dataset.piece ? sendInPieces(target) : sendFile(target);
    if (target.type === "range") slide(Object.assign(target, { wanted: target.value, isAhead: () => true }));
  });
  root.addEventListener("change", ({ target }) => target.type === "range" && (target.isAhead = null));

  // Python picks the button, since the one on screen may not fit the latest letters yet.
  function enter(field, button) {
    if (button.closest("[data-resting]") || root.dataset.connection === "lost") return;
    const takesLines = "lines" in field.dataset;
    const number = takesLines ? tell("browser.enter") : send("browser.enter");
    if (takesLines) fields.empty(field, number);
    if (number && "guard" in button.dataset) rest(root);
  }

  (model.served ? document : root).addEventListener("keydown", (event) => {
    const field = event.composedPath()[0];
    const typing = Boolean(field.matches?.("input, select"));
    if (!model.served) event.stopPropagation(); // to Jupyter, a letter typed here would be a command
    if (event.altKey || event.repeat || endsComposition(event) || typing !== (event.key === "Enter")) return;
    const button = buttonFor(event, app.querySelector("dialog") ?? app);
    // The letters just typed into a search may bring a button that isn't on screen yet.
    if (!button) return void (field.matches?.("dialog input") && send("browser.enter"));
    event.preventDefault();
    if (typing && button.getAttribute("aria-keyshortcuts") === "Enter") enter(field, button);
    else button.click();
  }, { signal });
  signal?.addEventListener("abort", () => chartWatcher.disconnect());

  const ping = () => model.send_msg({ view_version: picture.view_version });
  draw(model.picture);
  sent = picture.heard; // in a notebook, one page may be shown again
  showConnection(model.served ? "checking" : "live");
  if (model.served) {
    connection = tab.watchConnection(ping, showConnection);
    document.getElementById("loading")?.remove();
    reach = watchBack(() => tell("browser.back"), updatePage, signal);
    if (picture.awake) stayAwake(signal);
  }
  model.on("picture", () => draw(model.picture));
  model.on("msg:custom", (json) => {
    if (json) draw(json);
    // A page that is catching up waits for the answer to its ping, which comes after the last picture.
    if (!json || root.dataset.connection !== "checking") connection?.heard();
    if (json || hasRecalled || !model.served) return;
    hasRecalled = true;
    reach(picture.depth);
    if (tab.isReload) fields.retype(kept.typed ?? []);
  });
  model.on("after_render", () => {
    const dialog = app.querySelector("dialog");
    if (dialog && !dialog.open) openDialog(dialog);
  });
  // With no version, it asks for a whole, fresh picture.
  model.send_msg({ view_version: null, memory: kept.memory ?? null, reloaded: tab?.isReload ?? false });
}
