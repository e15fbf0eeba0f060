// Sits between Python's worker and JupyterLite, which says nothing when Python fails.

const DRAW_AFTER_MS = 100;

/**
 * `tell` hears { python: "loading" | "ready" | "crashed" }, { python: "failed", reason }, and
 * { passed }, the checks that a report has passed. Returns a function that starts the first Python
 * before JupyterLite asks for it.
 */
export function watchPython(tell) {
  // On a host that isolates its pages, JupyterLite would talk to the worker in another way.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });
  let printing = null;
  // input() comes by this channel, and its prompt belongs after what has been printed.
  new BroadcastChannel("/sw-api.v1").onmessage = () => printing?.flush();

  class Python extends Worker {
    constructor() {
      super(new URL("python_worker.js", import.meta.url), { type: "module" });
      let isLoading = true;
      const report = (news) => {
        // Only the first failure is the cause.
        if (news.python === "failed" && !isLoading) return;
        isLoading = false;
        tell(news);
      };
      const fail = (reason) => report({ python: "failed", reason });
      tell({ python: "loading" });
      printing = new Printing(this);
      this.addEventListener("error", ({ message }) => fail(message ?? "Its script did not load."));
      this.addEventListener("message", ({ data }) => {
        if (data?.python || data?.passed) report(data);
        else if (data?.name === "throw") fail(data.value.value?.message?.trim().split("\n").pop());
        else if (/suffered a fatal error/.test(data?._logMessage?.data)) report({ python: "crashed" });
      });
    }
  }

  let early = null;
  window.Worker = function () {
    const python = early ?? new Python();
    early = null;
    return python;
  };
  return () => {
    if (!printing) early = new Python();
  };
}

/**
 * The notebook redraws for every write, so writes are joined. That is done here and not in Python,
 * which could not send what it held while a cell loops or sleeps.
 */
class Printing {
  #worker;
  #place = null;
  #held = "";
  #timer = null;

  constructor(worker) {
    this.#worker = worker;
    worker.addEventListener("message", (event) => event.isTrusted && this.#receive(event));
  }

  /** Bare text goes where the last did: see page_news.py. */
  #receive(event) {
    if (typeof event.data === "string") {
      event.stopImmediatePropagation();
      this.#held += event.data;
      this.#timer ??= setTimeout(() => this.flush(), DRAW_AFTER_MS);
      return;
    }
    this.flush();
    if (event.data?._kernelMessage?.type === "stream") this.#place = event.data._kernelMessage;
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (!this.#held) return;
    const bundle = { ...this.#place.bundle, text: this.#held };
    this.#held = "";
    const data = { _kernelMessage: { ...this.#place, bundle } };
    this.#worker.dispatchEvent(new MessageEvent("message", { data }));
  }
}
