// Remembers which work on a file has left the browser, and which checks it has passed.

/** FNV-1a, since a page on plain http has no crypto.subtle. */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length} ${hash}`;
}

export class Downloads {
  #file;
  #key;
  #known = { downloaded: null, passed: [] };

  constructor(file) {
    this.#file = file;
    this.#key = `downloads of ${file.original}`;
    try {
      Object.assign(this.#known, JSON.parse(localStorage.getItem(this.#key)));
    } catch {
      // The work then counts as not downloaded, which is the safe side.
    }
  }

  /** "never", "behind" or "current". */
  get state() {
    if (!this.#known.downloaded) return "never";
    return this.#known.downloaded === digest(this.#file.work) ? "current" : "behind";
  }

  /** The student has a file of what is on the screen. */
  noteCopy() {
    this.#note({ downloaded: digest(this.#file.work) });
  }

  forget() {
    this.#note({ downloaded: null, passed: [] });
  }

  /** Whether a check passes for the first time. Totals would not do, as a report may be of one part. */
  scoreRises(passed) {
    const before = this.#known.passed;
    this.#note({ passed: [...new Set([...before, ...passed])] });
    return this.#known.passed.length > before.length;
  }

  #note(news) {
    Object.assign(this.#known, news);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#known));
    } catch {
      // It still holds until the page is closed.
    }
  }
}
