// Shows one page after another, and carries messages between the page and the worker.

import { handOver, watchDevice } from "./device-facts.js";
import { currentAddress, watchNavigation } from "./navigation.js";
import { cookieValue, patch, render } from "./page.js";

const SLOW_ANSWER = 1500; // ms
const LONG_TASK = 2000; // ms for which leaving a page waits for its task, before Python is started again

export function start({ name, settings, updates, splash, fail, failToStart }) {
  const device = watchDevice(settings, updates, tellFacts);
  const navigation = watchNavigation(leave, show);
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("style.css", import.meta.url) });
  const styled = new Promise((done) => (styles.onload = styles.onerror = done));
  let worker;
  let isBusy = false;
  let shown = splash;
  let page = { number: 0, ending: new AbortController() };

  const post = (kind, more) => worker.postMessage({ kind, page: page.number, ...more });
  const catchUp = () => document.hidden || post("catch_up");
  const lookForUpdate = () => updates.fetch().then(tellFacts);

  function startWorker() {
    worker?.terminate();
    isBusy = false;
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (error) => stop("broken", error.message);
  }

  function stop(problem, cause) {
    leave();
    styles.remove();
    (shown === splash ? failToStart : fail)(problem, cause);
  }

  async function tellFacts() {
    const facts = await device.facts();
    if (page.listener) post("facts", { facts });
  }

  function leave() {
    page.ending.abort();
    shown.querySelector(".orion")?.setAttribute("data-connection", "checking");
    page = { number: page.number + 1, ending: new AbortController() };
  }

  async function show(how) {
    const [opening, address] = [Object.assign(page, how), currentAddress()];
    const facts = await device.facts();
    if (page !== opening) return;
    post("open", { address, facts });
    setTimeout(() => {
      if (page !== opening || page.listener || !isBusy) return;
      startWorker(); // nothing else can interrupt Python, and nothing that was shown is lost by it
      post("open", { address, facts });
    }, LONG_TASK);
  }

  function connection(showState, signal) {
    let slow = null;
    return {
      expectAnswer: () => (slow ??= setTimeout(() => signal.aborted || showState("waiting"), SLOW_ANSWER)),
      heard() {
        slow = void clearTimeout(slow);
        if (!signal.aborted) showState("live");
      },
    };
  }

  // What `render` asks of a Panel component.
  function modelOf(own, picture, chartPlaces) {
    const { signal } = own.ending;
    const tab = {
      signal,
      isReload: own.isReload,
      address: currentAddress,
      showAddress: (address) => signal.aborted || navigation.showAddress(address),
      leaveFor: (address) => signal.aborted || navigation.goTo(address, { isDone: true }),
      linkTo: (address) => (address.startsWith("/") ? `#${address}` : address),
      setCookie(cookie, value) {
        const { cookies = {} } = settings.read();
        settings.write({ cookies: { ...cookies, [cookie]: cookieValue(value, cookies[cookie]) } });
      },
      watchConnection: (ping, showState) => connection(showState, signal),
    };
    return {
      tab,
      picture,
      served: true,
      get_child: () => Array(chartPlaces).fill(own.chart), // no page has more than one chart here
      send_msg: (said) => signal.aborted || post("hear", { said }),
      on: (event, listener) => event === "msg:custom" && (own.listener = listener),
    };
  }

  function draw({ opened, chart_places }) {
    const el = document.createElement("div");
    shown.replaceWith(el);
    shown = el;
    page.chart = document.createElement("div");
    render({ model: modelOf(page, opened, chart_places), el });
    scrollTo(0, page.scroll ?? 0);
    if (page.problem) post("tell", { problem: page.problem });
  }

  async function drawFirst(answer) {
    const first = page;
    if (answer.may_update && currentAddress() === "/" && (await updates.swap())) return;
    await styled;
    if (page !== first) return;
    draw(answer);
    lookForUpdate();
  }

  async function save(file, isLibrary) {
    const made = Date.now() / 1000;
    if (!(await handOver(file)) || !isLibrary) return;
    settings.write({ copied_at: made });
    tellFacts();
  }

  function receive(message) {
    if (message.stopped) return stop(message.stopped, message.cause);
    if (message.isOutdated) return catchUp();
    if (!message.isProgress) isBusy = Boolean(message.isBusy);
    if (message.page !== page.number || message.isBusy) return;
    if (message.reopen) {
      leave();
      return show({ isReload: true, scroll: scrollY, problem: message.problem });
    }
    const answer = JSON.parse(message.answer);
    if (answer.failure) return stop(answer.failure);
    if (answer.opened) {
      page.problem ??= message.problem;
      return shown === splash ? drawFirst(answer) : draw(answer);
    }
    const { listener, chart } = page;
    if (answer.chart) patch(chart, ["div", { class: "chart-holder" }, [answer.chart]], () => {});
    if (answer.picture) listener(answer.picture);
    if (answer.is_pong) listener(null);
    if (answer.file) save(new File([message.data], answer.file.name, answer.file), answer.file.is_library);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#/']");
    if (!link || event.defaultPrevented) return;
    const [address, isFile] = [link.hash.slice(1), link.hasAttribute("download")];
    if (!isFile && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    if (!page.listener) return;
    if (isFile) post("file", { address });
    else if (address === "/install") device.install();
    else if (address === "/update") updates.swap().then(tellFacts);
    else navigation.goTo(address);
  });
  document.addEventListener("visibilitychange", () => document.hidden || (catchUp(), lookForUpdate()));

  startWorker();
  document.head.append(styles);
  show({ isReload: performance.getEntriesByType("navigation")[0]?.type !== "navigate" });
}
