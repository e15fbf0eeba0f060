// The list of students, and how far the marking has come.

const SIGNS = { unmarked: "to mark", needs_review: "review" };
const list = document.querySelector("#seats");
const onlyToDo = document.querySelector("#only-to-do");
let drawn = "";

export function showSeats(seats, current) {
  const state = JSON.stringify([seats, current]);
  if (state === drawn) return;
  drawn = state;
  const done = seats.filter((seat) => !seat.is_to_do).length;
  document.querySelector("#done").textContent = `${done} of ${seats.length} done`;
  Object.assign(document.querySelector("progress"), { max: seats.length || 1, value: done });
  // The rows are kept, so that a click is not lost when a save ends in the middle of it.
  while (list.children.length > seats.length) list.lastChild.remove();
  seats.forEach((seat, index) => {
    const row = list.children[index] ?? list.appendChild(newRow());
    const button = row.firstChild;
    row.className = seat.is_to_do ? seat.status : "done";
    button.dataset.key = seat.key;
    button.ariaCurrent = seat.key === current ? "true" : null;
    button.title = button.firstChild.textContent = seat.label;
    button.lastChild.textContent = (seat.is_flagged ? "⚑ " : "") + (seat.score ?? (seat.is_to_do ? SIGNS[seat.status] : "held"));
  });
}

/** The nearest one in that direction that the list shows. A search for one to do goes round. */
export function neighbour(seats, current, step, mustBeToDo) {
  const at = seats.findIndex((seat) => seat.key === current);
  const [before, after] = [seats.slice(0, Math.max(at, 0)), seats.slice(at + 1)];
  const order = step < 0 ? before.reverse() : mustBeToDo ? [...after, ...before] : after;
  return order.find((seat) => seat.is_to_do || !(mustBeToDo || onlyToDo.checked));
}

function newRow() {
  const row = document.createElement("li");
  row.innerHTML = "<button tabindex='-1'><span></span><small></small></button>";
  return row;
}
