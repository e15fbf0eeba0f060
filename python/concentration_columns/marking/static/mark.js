// Shows one student at a time, and turns typing and clicks into changes.
// No letter is a shortcut, and only the marker moves the focus or opens another student.

import { hasUnsentForm, hint, showSaving } from "./alerts.js";
import { changeFrom, clearInvalid, closeEmptyComments, commentOn } from "./boxes.js";
import { expectDeduction, followTheServer, numberIn, showNotes } from "./boxes.js";
import { $, all, renew } from "./dom.js";
import { setPhrases } from "./phrases.js";
import { forgetTheRun, reopenEditors, runTheChecks, toggleEditor } from "./regrade.js";
import { Refused, ask, remember, sendAll, session, waiting, waitingFor } from "./saving.js";
import { filterChanged, firstToDo, neighbour, showStudents, studentWith } from "./students.js";

const TYPING_PAUSE_MS = 200;
const POLL_MS = 2000;
const PLACE = `place:${session}`;

/** The student and the version of their work that are on the screen. */
let open = null;
let shownRevision;
let progress = { grades: {} };
let takenEdits = {};
let trouble = "";
let typing;
let changesMade = 0;
let strayKeys = 0;
let tasks = Promise.resolve();

const showState = () => showSaving(trouble, progress.grades.problem, () => ((shownRevision = null), sync()));

function showClass(answer) {
  progress = answer;
  document.title = `Marking ${answer.lab} as ${answer.marker}`;
  $("#grades").textContent = `Grade files ${answer.grades.are_current ? "are up to date" : "update after a pause"}`;
  $("#update").hidden = answer.grades.are_current;
  $("#undo").disabled = !answer.undo;
  $("#undo").title = answer.undo ? `Undo ${answer.undo.label}` : "";
  showStudents(answer.students, open?.key);
}

/** Saves what is waiting, does `work`, and renews the page. Each call waits for the last. */
function sync(work) {
  return (tasks = tasks.then(async () => {
    try {
      await sendAll(showClass);
      await work?.();
      if (open && shownRevision !== progress.revision) await renewStudent();
      trouble = "";
    } catch (error) {
      trouble = error instanceof Refused ? "" : error.message;
      if (error instanceof Refused) hint(error.message);
    }
    showState();
  }));
}

function showMarks(answer) {
  for (const name of ["marks", "sum", "checks"]) renew($(`#${name}`), answer.html[name]);
  showNotes(answer.notes);
  followTheServer(waitingFor(open));
  takenEdits = answer.edits;
  closeEmptyComments();
}

async function renewStudent() {
  const before = changesMade;
  const answer = await ask(`student/${open.key}?version=${open.version}`);
  $("#changed").hidden = answer.version === open.version;
  // An answer from before the last key press would take that back.
  if (before !== changesMade) return;
  shownRevision = progress.revision = answer.revision;
  showMarks(answer);
}

async function show(student) {
  const answer = await ask(`student/${student.key}`);
  open = { key: student.key, version: answer.version };
  shownRevision = progress.revision = answer.revision;
  history.replaceState(null, "", `#${session}/${student.key}`);
  for (const name of ["marks", "checks"]) $(`#${name}`).replaceChildren();
  $("#work").innerHTML = answer.html.work;
  showMarks(answer);
  reopenEditors(open);
  setPhrases(answer.phrases);
  showStudents(undefined, student.key);
  $("#who").textContent = student.label;
  $("#changed").hidden = true;
  $("main").scrollTop = $("aside").scrollTop = 0;
  $("[aria-current]")?.scrollIntoView({ block: "nearest" });
  notePlace();
}

const notePlace = () => open && localStorage.setItem(PLACE, JSON.stringify({ ...open, top: $("main").scrollTop }));

/** What is typed on the way goes nowhere, and nor does the rest of it: it may be half a number. */
function go(choose) {
  if (hasUnsentForm() && !confirm("A deduction or a regrade here is not saved. Leave it?")) return;
  const keysBefore = strayKeys;
  document.activeElement.blur();
  $("main").inert = $("aside").inert = true;
  let isAnother = false;
  sync(async () => {
    const student = choose();
    if (student) await show(student);
    else hint("There are no more students in this list.");
    isAnother = Boolean(student);
  }).then(() => {
    $("main").inert = $("aside").inert = false;
    if (isAnother && strayKeys === keysBefore) $("input[data-wanted]")?.focus();
  });
}

const step = (by, mustBeToDo = false) => go(() => neighbour(by, mustBeToDo));
const markBoxes = () => all("input[data-part]").filter((box) => !box.closest("details") || box.matches("[data-wanted], :focus"));

function change(details, pause = 0) {
  changesMade += 1;
  shownRevision = null;
  remember({ ...open, ...details });
  showState();
  clearTimeout(typing);
  typing = setTimeout(sync, pause);
}

/** The keys reach only the open student, so that an accidental key press undoes nothing unseen. */
function undo(onlyFor) {
  sync(async () => {
    showClass(await ask("class"));
    const last = progress.undo;
    if (!last || (onlyFor && onlyFor !== last.key)) return hint("There is nothing to undo for this student.");
    showClass(await ask("undo", { id: last.id }));
    if (last.key !== open?.key) await show(studentWith(last.key));
    hint(`Undone: ${last.label}, for ${studentWith(last.key).label}.`);
  });
}

document.addEventListener("input", ({ target }) => {
  if (target.closest("#standing")) {
    target.blur();
    return filterChanged() && go(firstToDo);
  }
  if (target.matches("[data-file]")) return forgetTheRun();
  if (target.name === "points") target.setCustomValidity(Number.isNaN(numberIn(target)) ? `Type a number from 0 to ${target.dataset.most}.` : "");
  const details = changeFrom(target);
  if (details) change(details, TYPING_PAUSE_MS);
  showState();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  const over = JSON.parse($("#review").dataset.over);
  change({ over, ...JSON.parse(form.dataset.change), text: form.elements.text.value, points: numberIn(form.elements.points) });
  if (form.parentElement.matches(".part")) expectDeduction(form);
  form.reset();
  if (form.closest("#ran")) forgetTheRun();
  else form.closest(".deduction details")?.removeAttribute("open");
});

// The second click of two would take the focus from the comment that the first has opened.
document.addEventListener("mousedown", (event) => {
  if (event.detail > 1 && event.target.closest("main") && !event.target.matches("textarea")) event.preventDefault();
});

document.addEventListener("click", ({ target, detail }) => {
  const [button, line] = [target.closest("button"), target.closest(".line")];
  // The first click of two has opened the comment, and what is under the pointer may have moved.
  if (line && detail < 2 && (button || getSelection().type !== "Range")) commentOn(line);
  closeEmptyComments();
  if (button?.dataset.student) {
    $("#list").ariaExpanded = "false";
    go(() => studentWith(button.dataset.student));
  }
  if (button?.dataset.change && detail < 2) change(JSON.parse(button.dataset.change));
  if (button?.matches(".edit")) toggleEditor(open, button.parentElement, takenEdits);
  if (target.matches("aside summary")) setTimeout(() => $("[open] > summary ~ * input:is([data-part], [name=points])", target.parentElement)?.select());
  if (button?.id === "run") runTheChecks(open);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isInABox = target.matches("textarea, select, input:not([type=checkbox])");
  if (event.isComposing) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || (isInABox && !target.matches("[data-part]"))) return;
    if (!clearInvalid(target)) undo(open?.key);
  } else if (event.altKey && (key === "ArrowDown" || key === "ArrowUp")) {
    step(key === "ArrowDown" ? 1 : -1, event.shiftKey);
  } else if (key === "Escape") {
    target.blur();
    closeEmptyComments();
    markBoxes()[0]?.select();
  } else if (key === "Enter" && target.matches("[data-part], [data-item]")) {
    const following = markBoxes()[markBoxes().indexOf($("[data-part]", target.closest(".part"))) + 1];
    if (target.ariaInvalid !== "true") following ? following.select() : step(1);
  } else if (key.length === 1 && !isInABox && key !== " ") {
    const selected = getSelection().anchorNode?.parentElement?.closest("main:not([inert]) .line");
    if (selected) return commentOn(selected);
    strayKeys += 1;
    // Or the sentence's next space would press it.
    target.blur();
    hint("No box is open, so that typing was ignored. Click a line or a box first.");
  } else {
    return;
  }
  event.preventDefault();
});

$("#next").onclick = () => step(1);
$("#previous").onclick = () => step(-1);
$("#undo").onclick = () => undo();
$("#list").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
$("#update").onclick = () => sync(async () => showClass(await ask("update", {}, 600)));
$("#changed button").onclick = () => go(() => studentWith(open.key));
$("main").onscroll = notePlace;
addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => (waiting().length || hasUnsentForm()) && event.preventDefault());
// Another tab may have changed what this one shows.
addEventListener("focus", () => sync(look));

async function look() {
  showClass(await ask("class"));
  if (open) return;
  const place = JSON.parse(localStorage.getItem(PLACE));
  const student = studentWith(location.hash.split("/")[1]) ?? studentWith(place?.key) ?? firstToDo();
  if (!student) return;
  await show(student);
  if (place?.key === student.key) $("main").scrollTop = place.top;
  if (!strayKeys) $("input[data-wanted]")?.focus();
}

async function keepInTouch() {
  await sync(look);
  setTimeout(keepInTouch, POLL_MS);
}

keepInTouch();
