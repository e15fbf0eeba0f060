// Keeps the open file in the browser's storage, and takes copies of it in and out.

const SAVE_AFTER_MS = 300;
// Each failed save opens a dialog, which must not follow every key.
const RETRY_AFTER_MS = 60_000;
const MOST_MEGABYTES = 20;

let isClaimed = true;

/** One tab at a time has a file, or each would save over the other. The newest wins. */
export function claim(root, path) {
  const forever = () => new Promise(() => {});
  navigator.locks?.request(`${root}${path}`, { steal: true }, forever).catch((error) => {
    if (error.name !== "AbortError") return;
    isClaimed = false;
    location.replace(`${root}index.html#moved`);
  });
}

const encoded = (path) => path.split("/").map(encodeURIComponent).join("/");

/** If what the site hands out were renamed or moved, its link would open a blank copy. */
export function keepNames(contents, root) {
  const rename = contents.rename.bind(contents);
  const exists = async (address) => (await fetch(root + address, { method: "HEAD" })).ok;
  contents.rename = async (path, newPath) => {
    const name = encoded(path);
    if ((await exists(`api/contents/${name}/all.json`)) || (await exists(`files/${name}`))) {
      throw new Error(
        `${path} keeps its name and its place, so that the front page can find your work. ` +
          "You can duplicate it, or rename a copy that you have downloaded.",
      );
    }
    return rename(path, newPath);
  };
}

export class KeptFile {
  /** Whether something has changed that is not yet in storage. */
  isBehind = false;
  /** Told "saving", "saved" or "failed". */
  onState = () => {};
  #context;
  #contents;
  #root;
  #timer = null;
  #hasFailed = false;
  #queue = Promise.resolve();

  constructor(context, contents, root) {
    this.#context = context;
    this.#contents = contents;
    this.#root = root;
    context.model.contentChanged.connect(() => this.#changed());
    // Otherwise a browser that is short of space may clear the storage unasked.
    navigator.storage?.persist?.();
    addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", () => void this.save());
  }

  get name() {
    return this.#context.path.split("/").pop();
  }

  get #folder() {
    return this.#context.path.slice(0, -this.name.length);
  }

  /** The address of the file as the site hands it out. */
  get original() {
    return `${this.#root}files/${encoded(this.#context.path)}`;
  }

  /** What the student has written, without what running it shows. */
  get work() {
    const model = this.#context.model;
    return this.#isNotebook ? JSON.stringify(this.#cells.map((cell) => cell.source)) : model.toString();
  }

  get #cells() {
    return this.#context.model.sharedModel.cells;
  }

  get #isNotebook() {
    return this.name.endsWith(".ipynb");
  }

  #changed() {
    this.isBehind = true;
    this.onState(this.#hasFailed ? "failed" : "saving");
    this.#timer ??= setTimeout(() => this.save(), this.#hasFailed ? RETRY_AFTER_MS : SAVE_AFTER_MS);
  }

  /** Never rejects: a failure goes to onState. */
  save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    return (this.#queue = this.#queue.then(async () => {
      if (!(this.isBehind && isClaimed)) return;
      try {
        await this.#keepFolder();
        await this.#context.save();
        this.#hasFailed = false;
        this.isBehind = this.#timer !== null;
        if (!this.isBehind) this.onState("saved");
      } catch {
        this.#hasFailed = true;
        this.onState("failed");
      }
    }));
  }

  /** A folder that only the site has would vanish, with the work in it, from a site without it. */
  async #keepFolder() {
    const folder = this.#folder.slice(0, -1);
    if (folder) await this.#contents.save(folder, { type: "directory", format: "json" });
  }

  /** What is on the screen, so it works even when storage does not. */
  download() {
    const model = this.#context.model;
    const text = this.#isNotebook ? JSON.stringify(model.toJSON(), null, 1) : model.toString();
    const link = document.createElement("a");
    // Some browsers add ".json" or ".txt" to the name of any other type.
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = this.name;
    link.click();
  }

  /**
   * Takes the place of the open file, whose copy's path is returned. Throws a message.
   * `mayDiffer` is asked, with both titles, about a notebook that has another title.
   */
  async bringBack(upload, mayDiffer) {
    if (upload.size > MOST_MEGABYTES * 1e6) {
      throw new Error(`${upload.name} is over ${MOST_MEGABYTES} MB, so it is not your work.`);
    }
    return this.#replace(await textOf(upload), upload.name, mayDiffer);
  }

  /** The same, with the file as the site now hands it out. */
  async startAgain() {
    const response = await fetch(this.original, { cache: "no-cache" });
    if (!response.ok) throw new Error(`The site has no new copy of ${this.name}.`);
    return this.#replace(await response.text(), this.name);
  }

  /** If the site's copy has changed since the student last knew of it, a function that notes it. */
  async newsOfOriginal() {
    const key = this.original;
    const response = await fetch(key, { cache: "no-cache" });
    if (!response.ok) return null;
    const digest = new Uint32Array(await crypto.subtle.digest("SHA-1", await response.arrayBuffer()));
    const note = () => localStorage.setItem(key, digest.join());
    if (!localStorage.getItem(key)) note();
    return localStorage.getItem(key) === digest.join() ? null : note;
  }

  async #replace(text, source, mayDiffer = () => true) {
    const ending = this.name.match(/(\.[^.]*)?$/)[0];
    const content = this.#isNotebook ? notebookIn(text) : text;
    if (this.#isNotebook ? !content : !source.toLowerCase().endsWith(ending.toLowerCase())) {
      const kind = this.#isNotebook ? "a complete notebook" : "the same kind of file";
      throw new Error(`${source} is not ${kind}. Choose a file that ends in ${ending}.`);
    }
    const [theirs, ours] = this.#isNotebook ? [content.cells, this.#cells].map(titleOf) : [];
    if (theirs !== ours && !mayDiffer(theirs, ours)) throw new Error(`${source} was not opened.`);
    const model = this.#context.model;
    const copy = await this.#unusedPath(ending);
    await this.#keepFolder();
    await this.#store(copy, this.#isNotebook ? model.toJSON() : model.toString());
    if (this.#isNotebook) model.fromJSON(content);
    else model.fromString(content);
    await this.save();
    return copy;
  }

  #store(path, content) {
    const [type, format] = this.#isNotebook ? ["notebook", "json"] : ["file", "text"];
    return this.#contents.save(path, { type, format, content });
  }

  async #unusedPath(ending) {
    const stem = this.#context.path.slice(0, this.#context.path.length - ending.length);
    for (let number = 1; ; number++) {
      const path = `${stem}-earlier-${number}${ending}`;
      if (!(await this.#contents.get(path, { content: false }).catch(() => null))) return path;
    }
  }
}

async function textOf(upload) {
  const bytes = new Uint8Array(await upload.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.replace(/\r\n?/g, "\n");
}

/** The first heading, which outlasts other editors as a file's name and metadata do not. */
function titleOf(cells) {
  const texts = cells.filter((cell) => cell.cell_type === "markdown").map((cell) => cell.source);
  const text = texts.map((source) => [source].flat().join("")).join("\n");
  return text.match(/^# (.*)/m)?.[1].trim() ?? "";
}

function notebookIn(text) {
  const isCell = (cell) =>
    ["code", "markdown", "raw"].includes(cell.cell_type) &&
    [cell.source].flat().every((line) => typeof line === "string");
  try {
    const notebook = JSON.parse(text);
    if (notebook.nbformat !== 4 || !notebook.cells.every(isCell)) return null;
    // Whoever made the file must not decide that the scripts in its outputs may run.
    for (const cell of notebook.cells) cell.metadata = { ...cell.metadata, trusted: false };
    // JupyterLite would put a comma between printed lines that are stored as a list.
    for (const output of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (Array.isArray(output?.text)) output.text = output.text.join("");
    }
    return { ...notebook, metadata: notebook.metadata ?? {} };
  } catch {
    return null;
  }
}
