// The boxes for marks and comments. Each knows the value that its next change starts from.

import { $, all, element, renew } from "./dom.js";

const known = new WeakMap();
/** For each box, the value that it had when it got the focus, and a name for what is typed since. */
const visits = new WeakMap();

const ticks = (box) => all("[data-item]", box.closest(".part"));
export const whichBox = ({ dataset }) => ("part" in dataset ? { part: dataset.part } : { place: dataset.place });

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

/** Shows what the server has, in every box whose own change is not still waiting. */
export function followTheServer(isWaiting) {
  for (const box of all("[data-stored]")) {
    if (isWaiting(whichBox(box))) continue;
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

export function commentOn(line) {
  const note = noteUnder(line);
  if (!$("textarea", note)) {
    const box = element("textarea", { rows: 1, maxLength: $(".general textarea").maxLength });
    Object.assign(box.dataset, { place: line.dataset.line, stored: '""' });
    box.ariaLabel = "Comment on this line";
    known.set(box, "");
    note.append(box);
  }
  $("textarea", note).focus();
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

document.addEventListener("focusout", ({ target }) => visits.delete(target));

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
    const items = ticks(box).filter((tick) => tick.checked).map((tick) => tick.dataset.item);
    to = items.length ? items.sort() : null;
    box.ariaInvalid = "false";
    visits.delete(box);
  } else {
    // 15 in a box for 10 was 1 a moment ago, so what is not a number brings the first mark back.
    const isInvalid = box.value !== "" && Number.isNaN(numberIn(box));
    if (isInvalid) visits.get(box).hadText = true;
    box.ariaInvalid = String(isInvalid);
    const isWipingText = box.value === "" && visits.get(box).hadText;
    to = isInvalid || isWipingText ? first : box.value === "" ? null : numberIn(box);
  }
  const from = [known.get(box)];
  known.set(box, to);
  if (box.matches("input")) show(box, to);
  const out_of = JSON.parse(box.dataset.outOf ?? "null");
  return { do: box.matches("input") ? "mark" : "comment", ...whichBox(box), from, to, out_of, step };
}
