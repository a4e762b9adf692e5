// Takes messages in turn: Python answers, what that changed is stored, and only then is the answer posted.

import { startPython } from "./python.js";
import { libraryStorage, Outdated } from "./storage.js";

const FOLDER = "/library";
const storage = libraryStorage(self.name);
const otherTabs = new BroadcastChannel(self.name);
const inbox = [];
let PocketApp;
let app;
let page; // the number of the one that is open
let isWorking = true;
let isHalted = false; // after a failed save no task runs until the next tap, or a bot would try for ever
let unsaved = new Map(); // the blocks that opening a page changed, if there was no room for them

const post = (answer, more) => postMessage({ page, answer, ...more });
const problemOf = (error) => (error instanceof Outdated ? "other_tab" : error?.name === "QuotaExceededError" ? "full" : "refused");

// Forgets whatever isn't stored.
async function readLibrary(reading = storage.read()) {
  const files = await reading.catch((error) => Promise.reject(Object.assign(new Error(error?.message), { problem: problemOf(error) })));
  const { FS, runPython } = self.pyodide;
  app?.close();
  app?.destroy();
  runPython(`import shutil; shutil.rmtree("${FOLDER}", ignore_errors=True)`);
  FS.mkdirTree(`${FOLDER}/backups`);
  for (const [file, content, written] of files) {
    FS.writeFile(`${FOLDER}/${file}`, content, { canOwn: true });
    FS.utime(`${FOLDER}/${file}`, written * 1000, written * 1000);
  }
  unsaved = new Map();
  app = PocketApp(FOLDER, (answer) => post(answer, { isProgress: true }));
}

// Gives the problem, if there is one.
async function save() {
  const changes = app.changes();
  if (!changes) return;
  const [files, blocks] = changes.toJs();
  changes.destroy();
  for (const block of blocks) unsaved.set(`${block[1]} ${block[0]}`, block);
  const sizes = new Map(files);
  try {
    await storage.save(files, [...unsaved.values()].filter(([file, offset]) => offset < sizes.get(file)));
  } catch (error) {
    return problemOf(error);
  }
  unsaved.clear();
  otherTabs.postMessage("saved");
}

async function reopen(problem) {
  await readLibrary();
  isHalted = Boolean(problem) && problem !== "other_tab";
  post(null, { reopen: true, problem });
  page = null;
}

async function take(message) {
  if (message.kind === "open") {
    page = message.page;
    if (await storage.isOutdated()) await readLibrary();
  }
  if (message.page !== page) return;
  if (message.kind === "catch_up") return (await storage.isOutdated()) && reopen();
  if (message.said?.key) isHalted = false;
  if (message.kind === "task") post(null, { isBusy: true });
  const answer = app.answer(JSON.stringify(message));
  const problem = await save();
  // A page that has only opened has shown no move, and a full device must still let people save a copy.
  if (problem && (message.kind !== "open" || problem === "other_tab")) return reopen(problem);
  const file = message.kind === "file" ? app.file : null;
  post(answer, { problem, data: file?.toJs() });
  file?.destroy();
}

// Lets in the messages that came while Python was busy, so that a tap goes before the next task.
const breath = () => new Promise((done) => setTimeout(done));

async function work() {
  isWorking = true;
  for (;;) {
    while (inbox.length) await take(inbox.shift());
    if (isHalted || !app.has_task) break;
    await breath();
    if (!inbox.length) await take({ kind: "task", page });
  }
  isWorking = false;
}

async function start() {
  const reading = storage.read();
  reading.catch(() => {}); // it is reported once Python is there
  self.pyodide = await startPython();
  const gc = self.pyodide.pyimport("gc");
  gc.disable(); // importing makes little garbage, and looking for it is slow
  ({ PocketApp } = self.pyodide.pyimport("dashboards.hosts.pocket.app"));
  await readLibrary(reading);
  await work();
  gc.freeze();
  gc.enable();
}

function stop(error) {
  console.error(error);
  postMessage({ stopped: error.problem ?? "broken", cause: String(error.message).trim().split("\n").at(-1) });
}

onmessage = ({ data }) => {
  inbox.push(data);
  if (!isWorking) work().catch(stop);
};
otherTabs.onmessage = () => postMessage({ isOutdated: true });
start().catch(stop);
