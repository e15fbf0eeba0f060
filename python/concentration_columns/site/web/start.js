// Runs before JupyterLite on each of its pages.
import { Bar } from "./bar.js";
import { KeptFile, claim, keepNames } from "./keeping.js";
import { setMenus } from "./menus.js";
import { watchPython } from "./python.js";

const ROOT = new URL("..", import.meta.url);
const WORKER_PATIENCE_MS = 20_000;
// Jupyter's keys and toolbar still ask for these. Only a restart can stop Python in a browser.
const OURS_INSTEAD = {
  "notebook:interrupt-kernel": "cc:stop",
  "kernelmenu:interrupt": "cc:stop",
  "docmanager:save-as": "cc:download",
};
// Keys for these would leave the tab empty.
const CLOSES = /^(application:close|filemenu:close-and-cleanup)$/;
const RUNS = /^(notebook|runmenu):.*run/;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function until(value) {
  while (!value()) await pause(50);
  return value();
}

/** Python reaches its files through the service worker, so that must be in charge first. */
async function startWorker() {
  const workers = navigator.serviceWorker;
  const url = new URL("service-worker.js?enableCache=false", ROOT).href;
  // JupyterLite would unregister every worker on the host, other sites' too.
  workers.getRegistrations = async () => [];
  // Registering again would wait for the browser's check for a newer worker, which takes seconds.
  if (workers.controller?.scriptURL === url) return true;
  (await workers.register(url)).active?.postMessage("claim");
  await until(() => workers.controller?.scriptURL === url);
  return true;
}

/** Code runs only when the file is saved, and never in a Python that is being replaced. */
function guardCommands(app, file, bar) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, args) => {
    if (id in OURS_INSTEAD) return execute(OURS_INSTEAD[id]);
    if (CLOSES.test(id)) return Promise.resolve();
    if (!RUNS.test(id)) return execute(id, args);
    return Promise.all([file.isBehind && file.save(), bar.restarted]).then(() => execute(id, args));
  };
}

async function attach(bar, query) {
  const app = await until(() => window.jupyterapp);
  const panel = await until(() => app.shell.currentWidget?.context && app.shell.currentWidget);
  await Promise.all([panel.context.ready, app.started]);
  const file = new KeptFile(panel.context, app.serviceManager.contents, ROOT);
  bar.serve(file, panel.content.widgets ? panel.sessionContext : null, app.commands);
  const execute = () => open(`${ROOT}tree/index.html`);
  app.commands.addCommand("cc:all-files", { label: "All my files", execute });
  setMenus(app, panel.content);
  guardCommands(app, file, bar);
  if (query.has("play")) await deal(app, panel);
}

async function attachToTheList() {
  const app = await until(() => window.jupyterapp);
  // Not every host finds a folder's index.html by itself.
  const openTab = open.bind(window);
  window.open = (url, ...rest) =>
    openTab(String(url).replace(/\/(edit|notebooks)\?/, "/$1/index.html?"), ...rest);
  keepNames(app.serviceManager.contents, ROOT);
  await app.started;
  setMenus(app, null);
}

async function deal(app, panel) {
  await panel.sessionContext.ready;
  panel.content.activeCellIndex = 1;
  await app.commands.execute("notebook:run-cell");
  (await until(() => document.querySelector(".cc-game"))).scrollIntoView({ block: "nearest" });
}

const query = new URLSearchParams(location.search);
const bar = new Bar(ROOT);
const startPython = watchPython((news) => bar.hear(news));
const hasWorker = await Promise.race([startWorker().catch(() => false), pause(WORKER_PATIENCE_MS)]);
if (!hasWorker) {
  bar.warn(
    "Python cannot read or write files here, so a lab cannot be checked. " +
      "Use an ordinary window, not a private one, and an address that begins with https.",
  );
}
if (query.has("path") && !location.pathname.includes("/tree/", ROOT.pathname.length - 1)) {
  claim(ROOT, query.get("path"));
  attach(bar, query);
  if (location.pathname.startsWith(`${ROOT.pathname}notebooks/`)) {
    // Python loads beside the rest of the page's start. Any sooner, it takes the connection from the
    // page's own files.
    until(() => window.jupyterapp).then(startPython);
  }
} else {
  attachToTheList();
}
