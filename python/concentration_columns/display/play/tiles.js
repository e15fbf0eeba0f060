// The controls of Concentration: a click on a tile, or a cursor that the arrow keys move.

function tileControls({ board, send, shown, scenesLeft, skip, newGame }) {
  let row = 0;
  let col = 0;

  function flip() {
    const tile = shown().tiles[row][col];
    if (!tile) return;
    // During a computer's turn, or on a tile that did not match, a click only saves waiting.
    if (scenesLeft() > 1 || (shown().seconds && !tile.down)) skip();
    else send("flip", tile.position);
  }

  function move(down, right) {
    const tiles = shown().tiles;
    row = (row + down + tiles.length) % tiles.length;
    col = (col + right + tiles[0].length) % tiles[0].length;
    drawn();
  }

  function drawn() {
    const { tiles } = shown();
    // The table's first row and column are its labels.
    [...board.querySelector("table").rows].slice(1).forEach(({ cells }, atRow) => {
      [...cells].slice(1).forEach((cell, atCol) => {
        const tile = tiles[atRow][atCol];
        if (!tile) return;
        cell.role = "button";
        cell.dataset.position = tile.position;
        cell.classList.toggle("cc-down", tile.down);
        cell.classList.toggle("cc-cursor", atRow === row && atCol === col);
        // Not onclick: a redraw between the press and the release would swallow the click.
        cell.onmousedown = (event) => {
          if (event.button !== 0 || event.detail > 1) return;
          [row, col] = [atRow, atCol];
          flip();
        };
      });
    });
  }

  const undo = () => send("undo");
  return {
    buttons: [[gameButton("Undo", "Undo the last flip (U)", undo), newGame]],
    hint: "Click a tile, or choose one with the arrow keys and press Space. Esc leaves.",
    keys: {
      ArrowLeft: () => move(0, -1),
      ArrowRight: () => move(0, 1),
      ArrowUp: () => move(-1, 0),
      ArrowDown: () => move(1, 0),
      " ": flip,
      Enter: flip,
      u: undo,
      U: undo,
    },
    drawn,
    settled() {},
    leave() {},
  };
}
