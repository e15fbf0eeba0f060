// Offers the comments that have been written before, under the box that is being typed in.

const MOST_OFFERED = 6;
const list = Object.assign(document.createElement("div"), { className: "phrases" });
let phrases = [];
let isClicking = false;

document.addEventListener("mousedown", () => (isClicking = true));
document.addEventListener("click", () => {
  isClicking = false;
  if (!isComment(document.activeElement)) list.replaceChildren();
});

export function setPhrases(known) {
  phrases = known;
}

const isComment = (element) => element.matches?.("textarea[data-place]");

function offer(box) {
  const lines = box.value.split("\n");
  const words = lines.at(-1).toLowerCase().split(/\s+/);
  const fitting = phrases.filter(
    (phrase) => !lines.includes(phrase) && words.every((w) => phrase.toLowerCase().includes(w)),
  );
  list.replaceChildren(
    ...fitting.slice(0, MOST_OFFERED).map((phrase) => {
      const row = Object.assign(document.createElement("div"), { textContent: phrase });
      row.onmousedown = (event) => {
        event.preventDefault();
        if (event.detail < 2) take(box, phrase);
      };
      return row;
    }),
  );
  if (box.nextSibling !== list) box.after(list);
}

function take(box, phrase) {
  box.value = box.value.replace(/[^\n]*$/, () => phrase);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const type of ["focusin", "input"]) {
  document.addEventListener(type, ({ target }) => isComment(target) && offer(target));
}

document.addEventListener("focusout", ({ target }) => {
  if (!isComment(target)) return;
  // Closing the list moves what is under it, which must wait until a click is over.
  if (!isClicking) list.replaceChildren();
  const fresh = target.value.split("\n").filter((line) => line.trim() && !phrases.includes(line));
  phrases = [...fresh, ...phrases];
});

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!isComment(box) || !list.children.length || event.isComposing || event.altKey) return;
  const rows = [...list.children];
  const at = rows.findIndex((row) => row.className);
  const isOnTheLastLine = !box.value.includes("\n", box.selectionStart);
  if (event.key === "Enter" && at >= 0) {
    take(box, rows[at].textContent);
  } else if ((event.key === "ArrowDown" && isOnTheLastLine) || (event.key === "ArrowUp" && at >= 0)) {
    const to = Math.min(at + (event.key === "ArrowDown" ? 1 : -1), rows.length - 1);
    rows.forEach((row, index) => (row.className = index === to ? "chosen" : ""));
  } else {
    return;
  }
  event.preventDefault();
});
