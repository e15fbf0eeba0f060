// The strip above every file: where the work is, and the buttons that take it out and bring it back.
import { Downloads } from "./downloads.js";

const STATES = {
  saved: "Saved in this browser.",
  saving: "Saving in this browser …",
  failed: "NOT saved. Download your work now.",
};
const DOWNLOADS = {
  never: "Not downloaded yet.",
  behind: "Changed since your last download.",
  current: "Your latest work is downloaded.",
};
const CRASH =
  "Python has crashed, but your code is safe. Look for a method that keeps calling itself, " +
  "such as a __str__ that prints or formats self. Fix it, then press “Stop Python”.";
const failure = (reason = "") =>
  "Python could not load, so no cell can run. This is not a mistake in your code. Check your " +
  `connection and reload the page. If that does not help, show your instructor this: ${reason}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, onclick, className = "") => element("button", { onclick, className }, text);

export class Bar {
  /** Settles when the Python that was last stopped has been replaced. */
  restarted = Promise.resolve();
  #root;
  #row;
  #loading = element("span", { id: "cc-loading", role: "status" });
  #warning = element("p", { className: "cc-warning" });
  #trouble = element("p", { id: "cc-trouble", className: "cc-warning", role: "alert" });
  #note = element("p", { role: "status" });
  #downloaded = element("span", { id: "cc-downloaded" });
  #file;
  #downloads;
  #session = null;
  #noteNewer = null;

  constructor(root) {
    this.#root = root;
    const home = element("a", { href: `${root}index.html` }, "← Front page");
    this.#row = element("nav", {}, element("div", { className: "cc-left" }, home, this.#loading));
    const lines = [this.#row, this.#warning, this.#trouble, this.#note];
    const bar = element("header", { id: "cc-bar" }, ...lines);
    document.head.append(element("link", { rel: "stylesheet", href: `${root}web/bar.css` }));
    document.body.prepend(bar);
    // JupyterLite lays itself out again only when the window changes.
    new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);
  }

  warn(text) {
    this.#warning.textContent = text;
  }

  /** Takes the news of watchPython. Trouble stays on show until another Python starts. */
  hear({ python, reason, passed }) {
    if (passed) return void this.#offerDownload(passed);
    this.#loading.textContent = python === "loading" ? "Python is loading …" : "";
    this.#trouble.textContent = { crashed: CRASH, failed: failure(reason) }[python] ?? "";
  }

  /** `session` is null for a file that has no Python running. The buttons are commands too. */
  serve(file, session, commands) {
    [this.#file, this.#session, this.#downloads] = [file, session, new Downloads(file)];
    const state = element("span", { id: "cc-state" });
    file.onState = (name) => {
      Object.assign(state, { className: name, textContent: STATES[name] });
      this.#showDownloaded();
    };
    file.onState("saved");
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = async () => {
      const [upload] = picker.files;
      if (upload) await this.#bringBack(upload);
      picker.value = "";
    };
    const offer = (id, label, execute, className) => {
      commands.addCommand(id, { label, execute });
      return button(label, execute, className);
    };
    this.#row.append(
      element("div", { className: "cc-states" }, state, this.#downloaded),
      element(
        "div",
        { className: "cc-buttons" },
        offer("cc:download", "Download my work", () => this.#download(), "cc-main"),
        offer("cc:bring-back", "Bring back a file", () => picker.click()),
        offer("cc:start-again", "Start again", () => this.#startAgain()),
        ...(session ? [offer("cc:stop", "Stop Python", () => this.#stop())] : []),
      ),
      picker,
    );
    file.newsOfOriginal().then((note) => note && this.#tellOfNewer(note), console.warn);
  }

  #showDownloaded() {
    const { state } = this.#downloads;
    Object.assign(this.#downloaded, { className: state, textContent: DOWNLOADS[state] });
  }

  #download() {
    this.#file.download();
    this.#downloads.noteCopy();
    this.#showDownloaded();
    this.#say(`Look for ${this.#file.name} in your downloads. If there are several, take the newest.`);
  }

  async #offerDownload(passed) {
    if (!this.#downloads.scoreRises(passed) || this.#downloads.state === "current") return;
    if (await navigator.storage?.persisted?.()) return;
    this.#say(
      "Your score has gone up. This browser may erase your work, so keep a copy. ",
      button("Download it now", () => this.#download(), "cc-main"),
    );
  }

  #tellOfNewer(note) {
    this.#noteNewer = note;
    this.#say(
      `Your instructor has changed ${this.#file.name} since you began it. This is still your own ` +
        "copy. “Start again” opens the new one, and keeps this one for you to copy from.",
    ).addEventListener("click", note);
  }

  #restart() {
    return (this.restarted = this.restarted.then(() => this.#session?.restartKernel()).catch(console.warn));
  }

  async #stop() {
    this.#say("Stopping Python …");
    await this.#restart();
    this.#say(
      "Python has been restarted, and your code is as you left it. " +
        "Fix any endless loop, then run the cells again from the top.",
    );
  }

  #bringBack(upload) {
    const mayDiffer = (theirs, ours) =>
      confirm(
        `${upload.name} looks like a different notebook${theirs ? `, “${theirs}”` : ""}. ` +
          `Use it to replace “${ours || this.#file.name}”? ` +
          "What is here now is kept under another name.",
      );
    const replace = () => this.#file.bringBack(upload, mayDiffer);
    return this.#replace(replace, `This is now ${upload.name}.`, () => this.#downloads.noteCopy());
  }

  #startAgain() {
    if (!confirm("Start again from a new copy? What is here now is kept under another name.")) return;
    const replace = () => this.#file.startAgain();
    return this.#replace(replace, "This is a new copy.", () => this.#noteNewer?.());
  }

  async #replace(replace, done, afterwards) {
    let copy;
    try {
      copy = await replace();
    } catch (error) {
      return void this.#say(`${error.message} Nothing was changed.`);
    }
    // Otherwise cc.check would give a score to code that is no longer on the screen.
    const restart = this.#restart();
    this.#downloads.forget();
    afterwards();
    this.#showDownloaded();
    await restart;
    const app = copy.endsWith(".ipynb") ? "notebooks" : "edit";
    const href = `${this.#root}${app}/index.html?path=${encodeURIComponent(copy)}`;
    const link = element("a", { href, target: "_blank" }, copy.split("/").pop());
    const python = this.#session ? " Python has been restarted, so run the cells from the top." : "";
    this.#say(`${done} What was here before is kept as `, link, `.${python}`);
  }

  /** Returns the note's OK button. */
  #say(...parts) {
    const ok = button("OK", () => this.#note.replaceChildren());
    this.#note.replaceChildren(element("span", {}, ...parts), ok);
    return ok;
  }
}
