// The marker's copy of the code, and running the checks on it.

import { $, all, element } from "./dom.js";
import { ask, session } from "./saving.js";

const PATIENCE_SECONDS = 600;
const nameFor = (open, block) => `copy:${session}:${open.key}:${open.version}:${block.dataset.block}`;

/** The copy stays in the browser until it is dropped, so leaving the student loses nothing. */
function openEditor(open, block, taken) {
  const original = all("code", block).map((code) => code.textContent).join("\n");
  const value = localStorage.getItem(nameFor(open, block)) ?? taken ?? original;
  const box = element("textarea", { className: "copy", value, wrap: "off", spellcheck: false });
  box.ariaLabel = "Your copy of the code";
  const numbers = element("pre", { className: "numbers" });
  const fit = () => {
    const lines = box.value.split("\n");
    box.rows = lines.length + 1;
    numbers.textContent = lines.map((_, at) => at + 1).join("\n");
  };
  fit();
  box.oninput = () => {
    localStorage.setItem(nameFor(open, block), box.value);
    fit();
    forgetTheRun();
  };
  block.append(numbers, box);
  $(".edit", block).textContent = "Discard the copy";
  $("#review").open = true;
}

/** `taken` holds the texts of a fix that counts already, which a further one starts from. */
export function toggleEditor(open, block, taken) {
  const box = $(".copy", block);
  if (!box) {
    for (const each of all(".block:not(:has(.copy))")) {
      if (each === block || each.dataset.block in taken) openEditor(open, each, taken[each.dataset.block]);
    }
    return $(".copy", block).focus({ preventScroll: true });
  }
  if (localStorage.getItem(nameFor(open, block)) !== null && !confirm("Discard your changes to this copy?")) return;
  localStorage.removeItem(nameFor(open, block));
  box.remove();
  $(".numbers", block).remove();
  $(".edit", block).textContent = "Edit a copy";
  forgetTheRun();
}

export function reopenEditors(open) {
  for (const block of all(".block")) if (localStorage.getItem(nameFor(open, block)) !== null) openEditor(open, block);
}

let latest;

export function forgetTheRun() {
  latest = null;
  $("#ran")?.replaceChildren();
}

export async function runTheChecks(open) {
  const edits = Object.fromEntries(all(".copy").map((box) => [box.parentElement.dataset.block, box.value]));
  const files = all("[data-file]:checked").map((tick) => Number(tick.dataset.file));
  const [button, result, run] = [$("#run"), $("#ran"), (latest = {})];
  button.disabled = true;
  result.textContent = "Running in the sandbox…";
  try {
    const { html } = await ask("run", { ...open, edits, files }, PATIENCE_SECONDS);
    if (run === latest) result.innerHTML = html;
  } catch (error) {
    result.replaceChildren(element("div", { className: "flag", textContent: error.message }));
  }
  button.disabled = false;
}
