// Shows the scenes that Python sends, and sends it the player's actions. No rule lives here.

const MILLISECONDS_OF_PATIENCE = 1500;
const LEAST_PART_IN_SIGHT = 0.3;

function gameButton(textContent, title, onclick) {
  return element("button", { type: "button", textContent, title, onclick });
}

function render({ model, el }) {
  let scenes = [model.get("scene")];
  let lastAction = null;
  let unanswered = 0;
  let sceneTimer = null;
  let patience = null;
  let isWarned = false;

  const board = element("div", { className: "cc-board" });
  const statistics = element("div", { className: "cc-statistics" });
  const message = element("div", { className: "cc-message", ariaLive: "polite" });
  const notes = element("div", { className: "cc-notes", ariaLive: "polite" });
  const hideStill = element("style", {});
  const newGame = gameButton("New game", "Start another game like this one", askForNewGame);
  const controls = (model.get("is_columns") ? steeringControls : tileControls)({
    board,
    newGame,
    send,
    lacks: model.get("lacks"),
    shown: () => scenes[0],
    scenesLeft: () => scenes.length - 1,
    skip: () => show(scenes.slice(1)),
    isWaiting: () => unanswered > 0,
    bringIntoView: () => game.scrollIntoView({ block: "nearest" }),
  });
  const game = element(
    "div",
    {
      className: "cc-player cc-game tex2jax_ignore mathjax_ignore",
      tabIndex: 0,
      role: "group",
      ariaLabel: model.get("title"),
    },
    hideStill,
    element("div", { className: "cc-title", textContent: model.get("title") }),
    message,
    element(
      "div",
      { className: "cc-table" },
      board,
      element(
        "div",
        { className: "cc-side" },
        statistics,
        ...controls.buttons.map((row) => element("div", { className: "cc-controls" }, ...row)),
        notes,
        element("div", { className: "cc-hint", textContent: controls.hint }),
      ),
    ),
  );

  // An accidental click must not end a game.
  function askForNewGame() {
    controls.leave();
    if (isWarned || !scenes.at(-1).under_way) return send("new_game");
    isWarned = true;
    show(scenes.slice(-1));
  }

  function send(action, position) {
    isWarned = false;
    unanswered += 1;
    patience ??= setTimeout(() => {
      message.textContent =
        "Waiting for Python. If no cell is running, run the cells again, from the top to this one.";
    }, MILLISECONDS_OF_PATIENCE);
    model.send({ action, position, piece: scenes[0].piece });
  }

  function receive({ scenes: sent, answer_to }) {
    if (!sent) return;
    if (answer_to !== null) unanswered = Math.max(0, unanswered - 1);
    clearTimeout(patience);
    patience = null;
    lastAction = answer_to;
    // The answer to a key that was on its way must not cut a cascade short.
    const goesOn = model.get("is_columns") && answer_to !== "new_game";
    const cascade = goesOn ? scenes.filter((scene) => scene.seconds) : [];
    show([...cascade, ...sent]);
  }

  function show(toShow) {
    scenes = toShow;
    const [scene] = scenes;
    board.innerHTML = scene.board;
    statistics.innerHTML = scene.statistics;
    // The buttons stay put when the next piece goes at the end of the game.
    statistics.style.minHeight = `${statistics.offsetHeight}px`;
    const words = isWarned ? "Press New game again to end this game." : scene.message;
    if (message.textContent !== words) message.textContent = words;
    message.classList.toggle("cc-over", (scene.over && !scene.seconds) || scene.crashed);
    if (notes.textContent !== scene.notes) notes.textContent = scene.notes;
    notes.classList.toggle("cc-crash", scene.crashed);
    controls.drawn();
    clearTimeout(sceneTimer);
    if (scene.seconds) sceneTimer = setTimeout(() => show(scenes.slice(1)), 1000 * scene.seconds);
    else controls.settled(lastAction);
  }

  function ignoreHeldKeys(event) {
    // Holding Space would drop piece after piece.
    const isHeld = event.repeat && event.key in controls.keys && !event.key.startsWith("Arrow");
    if (!isHeld) return;
    event.preventDefault();
    event.stopPropagation();
  }

  takeKeys(game, controls.keys);
  game.addEventListener("keydown", ignoreHeldKeys, { capture: true });
  // The focus stays on the game, so that Space does not press the button that was last clicked.
  game.onmousedown = (event) => {
    // An error's text can be selected and copied.
    if (notes.contains(event.target)) return;
    event.preventDefault();
    game.focus({ preventScroll: true });
  };
  game.addEventListener("focusout", (event) => {
    if (!game.contains(event.relatedTarget)) controls.leave();
  });
  const sight = new IntersectionObserver(
    (changes) => changes.at(-1).intersectionRatio < LEAST_PART_IN_SIGHT && controls.leave(),
    { threshold: LEAST_PART_IN_SIGHT },
  );
  sight.observe(board);

  const drawHideStill = () => (hideStill.textContent = model.get("hide_still"));
  model.on("change:hide_still", drawHideStill);
  model.on("msg:custom", receive);
  drawHideStill();
  el.append(game);
  revealOnceDrawn(game);
  show(scenes);
  return () => {
    clearTimeout(sceneTimer);
    sight.disconnect();
    controls.leave();
  };
}

export default { render };
