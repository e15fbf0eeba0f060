// The list of students, the marker's part of it, and how far the marking has come.

import { $, element } from "./dom.js";
import { session } from "./saving.js";

const SIGNS = { unmarked: "to mark", needs_review: "review" };
const MOST_SHARES = 20;
const FILTER = `filter:${session}`;
const filter = { section: "", share: 1, shares: 1, onlyToDo: false, ...JSON.parse(localStorage.getItem(FILTER)) };
let everyone = [];
let openKey;
let drawn = "";

/** A site may write "A and B" for a student in two sections. */
const isIn = (student, section) =>
  student.sections.some((name) => name === section || name.split(/,? and |, /).includes(section));

function mine() {
  const section = everyone.filter((student) => !filter.section || isIn(student, filter.section));
  const inTurn = section.toSorted((one, other) => one.arrival - other.arrival);
  const share = new Set(inTurn.filter((_, at) => at % filter.shares === filter.share - 1));
  return section.filter((student) => share.has(student));
}

function offer(select, choices, chosen) {
  const options = choices.map((value) => element("option", { value, textContent: value || "All sections" }));
  if (options.map((each) => each.value).join() !== [...select.options].map((each) => each.value).join()) {
    select.replaceChildren(...options);
  }
  select.value = chosen;
}

export function showStudents(students = everyone, key = openKey) {
  const state = JSON.stringify([students, key, filter]);
  if (state === drawn) return;
  [drawn, everyone, openKey] = [state, students, key];
  const sections = [...new Set(students.flatMap((student) => student.sections))].sort();
  if (students.length && !sections.includes(filter.section)) filter.section = "";
  const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
  offer($("#section"), ["", ...sections], filter.section);
  offer($("#shares"), upTo(MOST_SHARES), filter.shares);
  offer($("#share"), upTo(filter.shares), filter.share);
  $("#section").hidden = sections.length < 2;
  $("#only-to-do").checked = filter.onlyToDo;
  const [list, shown] = [$("#students"), mine()];
  const done = shown.filter((student) => !student.is_to_do).length;
  $("#done").textContent = `${done} of ${shown.length} done`;
  Object.assign($("progress"), { max: shown.length || 1, value: done });
  // The rows are kept, so that a click is not lost when a save ends in the middle of it.
  while (list.children.length > shown.length) list.lastChild.remove();
  shown.forEach((student, index) => {
    const innerHTML = "<button tabindex='-1'><span></span><small></small></button>";
    const row = list.children[index] ?? list.appendChild(element("li", { innerHTML }));
    const button = row.firstChild;
    row.className = student.is_to_do ? student.status : "done";
    button.dataset.student = student.key;
    button.ariaCurrent = student.key === key ? "true" : null;
    button.title = button.firstChild.textContent = student.label;
    button.lastChild.textContent = (student.is_flagged ? "⚑ " : "") + (student.score ?? SIGNS[student.status]);
  });
}

/** Tells whether the open student has left the list. */
export function filterChanged() {
  filter.section = $("#section").value;
  filter.shares = Number($("#shares").value);
  filter.share = Math.min(Number($("#share").value), filter.shares);
  filter.onlyToDo = $("#only-to-do").checked;
  localStorage.setItem(FILTER, JSON.stringify(filter));
  showStudents();
  return !mine().includes(studentWith(openKey));
}

export const studentWith = (key) => everyone.find((student) => student.key === key);
export const firstToDo = () => mine().find((student) => student.is_to_do) ?? mine()[0];

/** The nearest one in that direction that the list shows. A search for one to do goes around. */
export function neighbour(step, mustBeToDo) {
  const at = everyone.indexOf(studentWith(openKey));
  const [before, after] = [everyone.slice(0, Math.max(at, 0)), everyone.slice(at + 1)];
  const order = step < 0 ? before.reverse() : mustBeToDo ? [...after, ...before] : after;
  const shown = new Set(mine());
  return order.find((student) => shown.has(student) && (student.is_to_do || !(mustBeToDo || filter.onlyToDo)));
}
