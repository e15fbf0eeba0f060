// Runs before JupyterLite on each of its pages.
import { Bar } from "./bar.js";
import { KeptFile, claim } from "./keeping.js";

const ROOT = new URL("..", import.meta.url);
const WORKER_PATIENCE_MS = 20_000;
const STOPS = /^(notebook:interrupt-kernel|kernelmenu:interrupt)$/;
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
  (await workers.register(url)).active?.postMessage("claim");
  await until(() => workers.controller?.scriptURL === url);
  return true;
}

/** The file is saved before code runs. Stopping restarts Python, as nothing else can. */
function guardCommands(app, file, bar) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, args) => {
    if (STOPS.test(id)) return bar.stop();
    if (RUNS.test(id) && file.isBehind) return file.save().then(() => execute(id, args));
    return execute(id, args);
  };
}

/** When Python dies, JupyterLite only logs it, and the cell seems to run for ever. */
function watchForCrashes(bar) {
  window.Worker = class extends Worker {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", ({ data }) => {
        if (/suffered a fatal error/.test(data?._logMessage?.data)) bar.tellOfCrash();
      });
    }
  };
}

async function attach(bar, query) {
  const app = await until(() => window.jupyterapp);
  const panel = await until(() => app.shell.currentWidget?.context && app.shell.currentWidget);
  await panel.context.ready;
  const file = new KeptFile(panel.context, app.serviceManager.contents, ROOT);
  bar.serve(file, panel.content.activeCell === undefined ? null : panel.sessionContext);
  guardCommands(app, file, bar);
  if (query.has("play")) await deal(app, panel);
}

async function deal(app, panel) {
  await panel.sessionContext.ready;
  panel.content.activeCellIndex = 1;
  await app.commands.execute("notebook:run-cell");
  (await until(() => document.querySelector(".cc-game"))).scrollIntoView({ block: "nearest" });
}

const query = new URLSearchParams(location.search);
const bar = new Bar(ROOT);
watchForCrashes(bar);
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
}
