// The controls of Columns, and its clock. Python is asked for one tick at a time, so that a busy
// kernel stops the game instead of piling up ticks.

const STEERING = ["left", "right", "cycle"];

function steeringControls({ send, shown, isWaiting }) {
  let running = false;
  let timer = null;

  function act(action) {
    // The next piece is not on show until the cascade has ended.
    if (!shown().seconds) send(action);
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

  const toggle = () => run(!running);
  const clock = gameButton("Start", "Start or pause the falling (P)", toggle);
  const move = (text, title, action) => gameButton(text, title, () => act(action));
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
        move("Undo", "Take back the last piece (U)", "undo"),
      ],
      [clock],
    ],
    hint:
      "Press Start and the piece falls by itself, or take your time without. Click the board to " +
      "use the keys: arrows steer, Space drops, P starts and pauses, U undoes.",
    keys: {
      ArrowLeft: () => act("left"),
      ArrowRight: () => act("right"),
      ArrowUp: () => act("cycle"),
      ArrowDown: () => act("soft_drop"),
      " ": () => act("hard_drop"),
      u: () => act("undo"),
      U: () => act("undo"),
      p: toggle,
      P: toggle,
    },
    drawn() {},
    settled(action) {
      // Steering must not hold the piece up.
      if (timer === null || !STEERING.includes(action)) run(running);
    },
    leave: () => run(false),
  };
}
