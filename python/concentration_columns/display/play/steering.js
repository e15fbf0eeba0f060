// The controls of Columns, and its clock. Python is asked for one tick at a time, so that a busy
// kernel stops the game instead of piling up ticks.

const STEERING = ["left", "right", "cycle"];

function steeringControls({ send, shown, isWaiting, bringIntoView, newGame, lacks }) {
  let running = false;
  let timer = null;
  let mayHaveLanded = false;
  const forTheNextPiece = [];

  function act(action, event) {
    // After a landing, keys wait until the next piece is on show. A held key must not pile up.
    if (mayHaveLanded || shown().seconds) {
      if (!event?.repeat) forTheNextPiece.push(action);
      return;
    }
    mayHaveLanded = !STEERING.includes(action);
    send(action);
  }

  function wind() {
    clearTimeout(timer);
    timer = running ? setTimeout(tick, 1000 * shown().tick_seconds) : null;
  }

  function tick() {
    timer = null;
    if (isWaiting() || shown().seconds) return;
    send("tick");
  }

  function run(wanted) {
    running = wanted && !shown().over;
    clock.textContent = running ? "Pause" : "Start";
    clock.ariaDisabled = String(shown().over);
    wind();
  }

  function toggle() {
    run(!running);
    if (running) bringIntoView();
  }

  const key = (action) => (event) => act(action, event);
  const clock = gameButton("Start", "Start or pause the falling (P)", toggle);
  const move = (text, title, action) => gameButton(text, title, () => act(action));
  const canUndo = !lacks.includes("undo");
  return {
    buttons: [
      [
        move("← Left", "Move left (←)", "left"),
        move("↑ Cycle", "Move the bottom block to the top (↑)", "cycle"),
        move("Right →", "Move right (→)", "right"),
      ],
      [
        move("↓ Down", "Down one row (↓)", "soft_drop"),
        move("Drop", "Land the piece now (Space)", "hard_drop"),
        ...(canUndo ? [move("Undo", "Undo the last piece (U)", "undo")] : []),
      ],
      lacks.includes("new_game") ? [clock] : [clock, newGame],
    ],
    hint:
      "Press Start to make the piece fall, or play at your own speed. Click the board to " +
      "use the keys: arrows move, Space drops, P starts and pauses, " +
      `${canUndo ? "U undoes, " : ""}Esc leaves.`,
    keys: {
      ArrowLeft: key("left"),
      ArrowRight: key("right"),
      ArrowUp: key("cycle"),
      ArrowDown: key("soft_drop"),
      " ": key("hard_drop"),
      u: key("undo"),
      U: key("undo"),
      p: toggle,
      P: toggle,
    },
    drawn() {},
    settled(action) {
      if (shown().crashed) {
        forTheNextPiece.length = 0;
        run(false);
      }
      // Steering must not hold the piece up.
      if (timer === null || !STEERING.includes(action)) run(running);
      mayHaveLanded &&= isWaiting();
      for (const waiting of forTheNextPiece.splice(0)) act(waiting);
    },
    leave: () => run(false),
  };
}
