// The strip above every file: where the work is, and the buttons that take it out and bring it back.

const STATES = {
  saved: "Saved in this browser only.",
  saving: "Saving in this browser …",
  failed: "NOT saved. Download your work now.",
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class Bar {
  #root;
  #row;
  #warning = element("p", { className: "cc-warning" });
  #note = element("p", { role: "status" });
  #session = null;
  #onRead = () => {};

  constructor(root) {
    this.#root = root;
    this.#row = element("nav", {}, element("a", { href: `${root}index.html` }, "← Front page"));
    const bar = element("header", { id: "cc-bar" }, this.#row, this.#warning, this.#note);
    document.head.append(element("link", { rel: "stylesheet", href: `${root}web/bar.css` }));
    document.body.prepend(bar);
    // JupyterLite lays itself out again only when the window changes.
    new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);
  }

  warn(text) {
    this.#warning.textContent = text;
  }

  /** `session` is null for a file that has no Python running. */
  serve(file, session) {
    this.#session = session;
    const state = element("span", { id: "cc-state" }, STATES.saved);
    file.onState = (name) => Object.assign(state, { className: name, textContent: STATES[name] });
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = async () => {
      const [upload] = picker.files;
      if (upload) await this.#replace(() => file.bringBack(upload), `This is now ${upload.name}.`);
      picker.value = "";
    };
    const download = () => {
      file.download();
      this.#say(`Look for ${file.name} in your downloads. If there are several, take the newest.`);
    };
    const startAgain = () =>
      confirm("Start again from a fresh copy? What is here now is kept under another name.") &&
      this.#replace(() => file.startAgain(), "This is a fresh copy.").then(this.#onRead);
    const button = (text, onclick, className = "") => element("button", { onclick, className }, text);
    this.#row.append(
      state,
      button("Download my work", download, "cc-main"),
      button("Bring back a file", () => picker.click()),
      button("Start again", startAgain),
      ...(session ? [button("Stop Python", () => this.stop())] : []),
      picker,
    );
    file.newsOfOriginal().then((note) => note && this.#tellOfNewer(file, note), console.warn);
  }

  #tellOfNewer(file, note) {
    this.#say(
      `Your instructor has changed ${file.name} since you began it. This is still your own copy. ` +
        "“Start again” opens the new one, and keeps this one for you to copy from.",
    );
    this.#onRead = note;
  }

  tellOfCrash() {
    this.#say(
      "Python has crashed, but your code is safe. Look for a method that keeps calling itself, " +
        "such as a __str__ that prints or formats self. Mend it, then press “Stop Python”.",
    );
  }

  async stop() {
    this.#say("Stopping Python …");
    await this.#session?.restartKernel();
    this.#say(
      "Python has started afresh, and your code is as you left it. " +
        "Mend any endless loop, then run the cells again from the top.",
    );
  }

  async #replace(replace, done) {
    try {
      const copy = await replace();
      const app = copy.endsWith(".ipynb") ? "notebooks" : "edit";
      const href = `${this.#root}${app}/index.html?path=${encodeURIComponent(copy)}`;
      const link = element("a", { href, target: "_blank" }, copy.split("/").pop());
      this.#say(`${done} What was here before is kept as `, link, ".");
    } catch (error) {
      this.#say(`${error.message} Nothing was changed.`);
    }
  }

  #say(...parts) {
    const onclick = () => {
      this.#onRead();
      this.#note.replaceChildren();
    };
    this.#note.replaceChildren(element("span", {}, ...parts), element("button", { onclick }, "OK"));
  }
}
