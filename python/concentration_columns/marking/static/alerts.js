// Says whether everything is saved, and lets the marker decide about a change that was refused.

import { $, all, element } from "./dom.js";
import { forget, store, waiting } from "./saving.js";
import { studentWith } from "./students.js";

const HINT_MS = 8000;
let drawn = "";
let hintEnds;

/** A form counts only once its button is pressed. */
export const hasUnsentForm = () => $("#ran form") || all("form input").some((box) => box.value !== box.defaultValue);

export function showSaving(trouble, gradesProblem, onDecided) {
  const changes = waiting();
  const held = changes.filter((each) => each.held);
  const count = changes.length - held.length;
  const isStuck = Boolean(held.length || (count && trouble) || $("[aria-invalid=true]") || hasUnsentForm());
  $("#saved").textContent = isStuck ? "Not saved" : count ? "Saving…" : "All saved";
  $("#saved").className = isStuck ? "stuck" : count ? "" : "safe";
  const unsaved = `${count} ${count === 1 ? "change is" : "changes are"} not saved, but kept in this browser. `;
  const grades = gradesProblem && `Your marks are saved, but the grades are out of date. ${gradesProblem}`;
  $("#trouble").textContent = trouble ? (count ? unsaved : "") + trouble : grades;
  $("#trouble").hidden = !$("#trouble").textContent;
  $("#held").hidden = !held.length;
  if (drawn !== (drawn = JSON.stringify(held))) $("#held").replaceChildren(...held.map((each) => choice(each, onDecided)));
}

const quoted = (value) => (Array.isArray(value) ? `the deductions “${value.join("”, “")}”` : (value ?? "") === "" ? "nothing" : `“${value}”`);

function choice(change, onDecided) {
  const { why, stored } = change.held;
  const isAConflict = stored !== undefined;
  const what = change.do === "comment" || change.do === "mark" ? change.to : change.text;
  const words = [`Not saved for ${studentWith(change.key)?.label ?? "a student"}${what === undefined ? "" : `: ${quoted(what)}`}.`, why];
  if (isAConflict) words.push(`It is now ${quoted(stored)}.`);
  const saveAs = (to) => () => store({ ...change, from: [stored], to, held: null, was_sent: false });
  const choices = { [isAConflict ? "Keep the other" : "Dismiss"]: () => forget(change) };
  if (isAConflict) choices["Save this instead"] = saveAs(change.to);
  if (isAConflict && change.do === "comment") choices["Keep both"] = saveAs(`${stored}\n${change.to}`);
  const row = element("p", { textContent: words.join(" ") });
  for (const [textContent, decide] of Object.entries(choices)) {
    row.append(" ", element("button", { textContent, onclick: () => (decide(), onDecided()) }));
  }
  return row;
}

export function hint(words) {
  $("#hint").textContent = words;
  $("#hint").hidden = false;
  clearTimeout(hintEnds);
  hintEnds = setTimeout(() => ($("#hint").hidden = true), HINT_MS);
}
