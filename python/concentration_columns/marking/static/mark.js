// Shows one student at a time, and turns typing and clicks into changes.
// HTML comes only from the server's templates, which escape all that students wrote.

import { setPhrases } from "./phrases.js";
import { ask, session, remember, sendAll, waiting } from "./saving.js";
import { neighbour, showStudents } from "./students.js";

const TYPING_PAUSE_MS = 200;
const POLL_MS = 2000;
const $ = (selector) => document.querySelector(selector);

let students = [];
let current = { key: location.hash.split("/")[1], version: null };
let trouble = "";
let gradesProblem = "";
let isOutdated = false;
let typing;
let moves = Promise.resolve();

function showState() {
  const count = waiting().length;
  const isStuck = Boolean(count && trouble);
  $("#saved").textContent = isStuck ? "Not saved" : count ? "Saving…" : "All saved";
  $("#saved").className = isStuck ? "stuck" : count ? "" : "safe";
  const unsaved = `${count} ${count === 1 ? "change is" : "changes are"} not saved, but kept in this browser. `;
  const grades = gradesProblem && `Your marks are saved, but the grades are out of date. ${gradesProblem}`;
  $("#trouble").textContent = trouble ? (count ? unsaved : "") + trouble : grades;
  $("#trouble").hidden = !$("#trouble").textContent;
}

function showClass(answer) {
  students = answer.students;
  gradesProblem = answer.grades.problem;
  document.title = `Marking ${answer.lab} as ${answer.marker}`;
  $("#grades").textContent = `Grade files ${answer.grades.are_current ? "are up to date" : "update after a pause"}`;
  $("#update").hidden = answer.grades.are_current;
  showStudents(students, current.key);
}

function showPieces(html) {
  for (const [name, piece] of Object.entries(html)) $(`#${name}`).innerHTML = piece;
}

function onSaved(change, answer) {
  showClass(answer);
  if (change.key !== current.key) return;
  showPieces({ sum: answer.html.sum });
  // The boxes are being typed in, so only what stands beside them is renewed.
  const fresh = Object.assign(document.createElement("template"), { innerHTML: answer.html.marks });
  for (const offers of fresh.content.querySelectorAll("[data-offers]")) {
    const shown = $(`[data-offers="${offers.dataset.offers}"]`);
    if (shown && !shown.isEqualNode(offers)) shown.replaceWith(offers);
  }
}

function onRefused(change, why) {
  const what = change.text ?? change.points;
  $("#refused span").textContent += `Not saved${what == null ? "" : `: “${what}”`}. ${why}\n`;
  $("#refused").hidden = false;
  isOutdated = true;
}

/** Saves whatever is waiting, then does `work`. It tells the marker if either fails. */
async function afterSaving(work) {
  try {
    await sendAll(onSaved, onRefused);
    await work?.();
    trouble = "";
  } catch (error) {
    trouble = error.message;
  }
  showState();
}

function change(details) {
  remember({ ...current, ...details });
  showState();
  clearTimeout(typing);
  typing = setTimeout(afterSaving, TYPING_PAUSE_MS);
}

/** Moves happen in turn, so each starts from where the last one ended. */
function go(choose) {
  // What is typed in the meantime must not land on the student who is being left.
  const focused = document.activeElement;
  focused.blur();
  moves = moves.then(() =>
    afterSaving(async () => {
      const student = choose();
      if (student) await show(student);
      else focused.focus();
    }),
  );
}

async function show(student) {
  const answer = await ask(`student/${student.key}`);
  const isAnother = student.key !== current.key || current.version === null;
  current = { key: student.key, version: answer.version };
  isOutdated = false;
  history.replaceState(null, "", `#${session}/${student.key}`);
  showPieces(answer.html);
  setPhrases(answer.phrases);
  showStudents(students, student.key);
  $("#who").textContent = student.label;
  document.querySelectorAll("textarea").forEach(fit);
  if (!isAnother) return;
  $("main").scrollTop = $("aside").scrollTop = 0;
  $("[aria-current]").scrollIntoView({ block: "nearest" });
  $("input[data-wanted]")?.focus();
}

const present = () => students.find((student) => student.key === current.key);
const step = (by, mustBeToDo = false) => go(() => neighbour(students, current.key, by, mustBeToDo));
const markBoxes = () => [...document.querySelectorAll("input[data-part]:not(details *)")];

function fit(box) {
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

/** A number that is out of range takes the mark away, or typing 15 would leave a mark of 1. */
function markTyped(box) {
  const text = box.value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= Number(box.dataset.most);
  box.ariaInvalid = String(!isValid && text !== "");
  box.closest(".part").querySelector(".invalid").hidden = isValid || text === "";
  const part = box.dataset.part;
  change(isValid ? { do: "mark", part, points: Number(text), out_of: Number(box.dataset.most) } : { do: "unmark", part });
}

function commentOn(line) {
  if (!line.nextElementSibling?.matches(".note")) {
    line.after(Object.assign(document.createElement("div"), { className: "note" }));
  }
  const note = line.nextElementSibling;
  if (!note.querySelector("textarea")) {
    const box = Object.assign($(".general textarea").cloneNode(), { value: "", style: "" });
    box.dataset.place = line.dataset.line;
    box.ariaLabel = "Comment on this line";
    note.append(box);
  }
  note.querySelector("textarea").focus();
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("input[data-part]")) markTyped(target);
  if (!target.matches("textarea")) return;
  fit(target);
  change({ do: "comment", place: target.dataset.place, text: target.value });
});

// Closing a comment moves what is under it, which must wait until the click is over.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("button, summary")) event.preventDefault();
});

function closeEmptyComments() {
  for (const box of document.querySelectorAll(".note textarea:not(:focus)")) {
    const note = box.parentElement;
    if (!box.value.trim()) (note.querySelector(".theirs") ? box : note).remove();
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const line = target.closest(".line");
  if (line && (button || getSelection().type !== "Range")) commentOn(line);
  closeEmptyComments();
  if (button?.dataset.key) go(() => students.find((student) => student.key === button.dataset.key));
  if (button?.dataset.change) {
    change(JSON.parse(button.dataset.change));
    go(present);
  }
});

const KEYS = {
  n: () => step(1),
  p: () => step(-1),
  t: () => step(1, true),
  m: () => markBoxes()[0]?.select(),
  c: () => $(".general textarea")?.focus(),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") {
    target.blur();
    closeEmptyComments();
  } else if (key === "Enter" && target.matches("input[data-part]")) {
    if (target.ariaInvalid === "true") return;
    const following = markBoxes()[markBoxes().indexOf(target) + 1];
    if (following) following.select();
    else step(1);
  } else if (Object.hasOwn(KEYS, key) && !target.matches("textarea")) {
    event.preventDefault();
    KEYS[key]();
  }
});

$("#next").onclick = KEYS.n;
$("#previous").onclick = KEYS.p;
$("#update").onclick = () => afterSaving(async () => showClass(await ask("update", {})));
$("#refused button").onclick = () => {
  $("#refused").hidden = true;
  $("#refused span").textContent = "";
};
addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => waiting().length && event.preventDefault());

async function keepInTouch() {
  await afterSaving(async () => {
    showClass(await ask("class"));
    if (current.version !== null && !isOutdated) return;
    const student = present() ?? students.find((each) => each.is_to_do) ?? students[0];
    if (student) await show(student);
  });
  setTimeout(keepInTouch, POLL_MS);
}

keepInTouch();
