// The boxes for marks and comments. Each knows the value that its next change starts from.

import { hint } from "./alerts.js";
import { $, all, element, renew } from "./dom.js";

const known = new WeakMap();
/** For each box, the value that it had when it got the focus, and a name for what is typed since. */
const visits = new WeakMap();

const ticks = (box) => all("[data-item]", box.closest(".part"));
const whichBox = ({ dataset }) => ("part" in dataset ? { part: dataset.part } : { place: dataset.place });

function fit(box) {
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

function show(box, value) {
  if (box.matches("textarea")) {
    if (box.value.trim() !== value.trim()) box.value = value;
    return fit(box);
  }
  const number = typeof value === "number" ? value : null;
  if (box.ariaInvalid !== "true" && (box.value === "" ? null : numberIn(box)) !== number) box.value = number ?? "";
  for (const tick of ticks(box)) tick.checked = Array.isArray(value) && value.includes(tick.dataset.item);
}

/** Shows what the server has, in every box whose own change is not among those `waiting`. */
export function followTheServer(waiting) {
  for (const { place } of waiting) if (place && $(`[data-line="${place}"]`)) boxUnder($(`[data-line="${place}"]`));
  for (const box of all("[data-stored]")) {
    const change = waiting.find(({ part, place }) => part === box.dataset.part && place === box.dataset.place);
    if (change) {
      known.set(box, change.to);
      show(box, change.to);
      continue;
    }
    const value = JSON.parse(box.dataset.stored);
    const isNews = known.has(box) && JSON.stringify(trimmed(known.get(box))) !== JSON.stringify(value);
    if (isNews) visits.delete(box);
    known.set(box, value);
    show(box, value);
  }
}

const trimmed = (value) => value?.trim?.() ?? value;

/** `notes` holds the HTML of the comments on each line that has any. */
export function showNotes(notes) {
  for (const note of all(".note")) {
    if (Object.hasOwn(notes, note.previousElementSibling.dataset.line)) continue;
    note.querySelectorAll(".theirs").forEach((each) => each.remove());
    $("textarea", note)?.setAttribute("data-stored", '""');
  }
  for (const [place, html] of Object.entries(notes)) {
    const line = $(`[data-line="${place}"]`);
    if (!line) continue;
    const isNew = !line.nextElementSibling?.matches(".note");
    $("textarea", noteUnder(line))?.setAttribute("data-stored", '""');
    renew(noteUnder(line), html);
    for (let up = line; isNew && (up = up.parentElement.closest("details")); ) up.open = true;
  }
}

function noteUnder(line) {
  if (!line.nextElementSibling?.matches(".note")) line.after(element("div", { className: "note" }));
  return line.nextElementSibling;
}

export const commentOn = (line) => boxUnder(line).focus();

function boxUnder(line) {
  const note = noteUnder(line);
  if (!$("textarea", note)) {
    const box = element("textarea", { rows: 1, maxLength: $(".general textarea").maxLength });
    Object.assign(box.dataset, { place: line.dataset.line, stored: '""' });
    box.ariaLabel = "Comment on this line";
    known.set(box, "");
    note.append(box);
  }
  return $("textarea", note);
}

export function closeEmptyComments() {
  for (const note of all(".note")) {
    const box = $("textarea", note);
    if (box && box !== document.activeElement && !box.value.trim()) box.remove();
    if (!$("textarea, .theirs", note)) note.remove();
  }
}

/** NaN unless it is a number that the box allows. */
export function numberIn(box) {
  const text = box.value.trim().replace(",", ".");
  const form = "whole" in box.dataset ? /^\d+$/ : /^(\d+\.?\d*|\.\d+)$/;
  return form.test(text) && Number(text) <= Number(box.dataset.most) ? Number(text) : NaN;
}

/** Puts the mark back in place of text that is not one. It tells whether there was any. */
export function clearInvalid(box) {
  if (box.ariaInvalid !== "true") return false;
  hint(`“${box.value}” is not a number from 0 to ${box.dataset.most}, so it was not saved.`);
  Object.assign(box, { ariaInvalid: "false", value: "" });
  show(box, known.get(box));
  visits.delete(box);
  return true;
}

document.addEventListener("focusout", ({ target }) => clearInvalid(target) || visits.delete(target));

const withItem = (box, item, isTicked) => {
  const others = [known.get(box)].flat().filter((each) => typeof each === "string" && each !== item);
  return isTicked ? [...others, item].sort() : others.length ? others : null;
};

/** The server ticks a deduction as it adds it, under this name. */
export function expectDeduction(form) {
  const box = $("[data-part]", form.closest(".part"));
  known.set(box, withItem(box, form.elements.text.value.trim().toLowerCase(), true));
}

/** The change that this input makes, if it is to a mark or a comment. */
export function changeFrom(target) {
  const box = target.matches("[data-item]") ? $("[data-part]", target.closest(".part")) : target;
  if (!box.matches("[data-stored]")) return null;
  if (box !== target || !visits.has(box)) visits.set(box, { first: known.get(box), step: crypto.randomUUID() });
  const { first, step } = visits.get(box);
  let to = box.value;
  if (box.matches("textarea")) {
    fit(box);
  } else if (box !== target) {
    to = withItem(box, target.dataset.item, target.checked);
    visits.delete(box);
  } else {
    const isInvalid = box.value !== "" && Number.isNaN(numberIn(box));
    const isText = /[^\d.,]/.test(box.value) || (box.value === "" && box.ariaInvalid === "true");
    box.ariaInvalid = String(isInvalid);
    // Text never takes a mark away. But 15 in a box for 10 was 1 a moment ago, which must not stay.
    to = isText ? (first ?? known.get(box)) : isInvalid ? first : box.value === "" ? null : numberIn(box);
  }
  const from = [known.get(box)];
  known.set(box, to);
  if (box.matches("input")) show(box, to);
  const out_of = JSON.parse(box.dataset.outOf ?? "null");
  return { do: box.matches("input") ? "mark" : "comment", ...whichBox(box), from, to, out_of, step };
}
