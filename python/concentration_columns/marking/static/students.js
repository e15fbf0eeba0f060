// The list of students, and how far the marking has come.

const SIGNS = { unmarked: "to mark", needs_review: "review" };
const list = document.querySelector("#students");
const onlyToDo = document.querySelector("#only-to-do");
let drawn = "";

export function showStudents(students, current) {
  const state = JSON.stringify([students, current]);
  if (state === drawn) return;
  drawn = state;
  const done = students.filter((student) => !student.is_to_do).length;
  document.querySelector("#done").textContent = `${done} of ${students.length} done`;
  Object.assign(document.querySelector("progress"), { max: students.length || 1, value: done });
  // The rows are kept, so that a click is not lost when a save ends in the middle of it.
  while (list.children.length > students.length) list.lastChild.remove();
  students.forEach((student, index) => {
    const row = list.children[index] ?? list.appendChild(newRow());
    const button = row.firstChild;
    row.className = student.is_to_do ? student.status : "done";
    button.dataset.key = student.key;
    button.ariaCurrent = student.key === current ? "true" : null;
    button.title = button.firstChild.textContent = student.label;
    button.lastChild.textContent = (student.is_flagged ? "⚑ " : "") + (student.score ?? (student.is_to_do ? SIGNS[student.status] : "held"));
  });
}

/** The nearest one in that direction that the list shows. A search for one to do goes round. */
export function neighbour(students, current, step, mustBeToDo) {
  const at = students.findIndex((student) => student.key === current);
  const [before, after] = [students.slice(0, Math.max(at, 0)), students.slice(at + 1)];
  const order = step < 0 ? before.reverse() : mustBeToDo ? [...after, ...before] : after;
  return order.find((student) => student.is_to_do || !(mustBeToDo || onlyToDo.checked));
}

function newRow() {
  const row = document.createElement("li");
  row.innerHTML = "<button tabindex='-1'><span></span><small></small></button>";
  return row;
}
