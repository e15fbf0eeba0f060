// Put in front of each widget's own script.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Gives `root` the keys while it has the focus. `actions` has a function for each key that it uses.
function takeKeys(root, actions) {
  // Without this attribute, JupyterLab takes the keys as its own shortcuts.
  const keepShortcutsOut = (on) => root.toggleAttribute("data-lm-suppress-shortcuts", on);
  keepShortcutsOut(true);
  function leave() {
    document.activeElement.blur();
    // JupyterLab's shortcuts work only while a cell has the focus.
    root.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
  root.onkeyup = () => keepShortcutsOut(true);
  root.onkeydown = (event) => {
    // Shift+Enter, Ctrl+S and the like must still work.
    const isChord = event.altKey || event.ctrlKey || event.metaKey;
    const isShiftEnter = event.shiftKey && ["Shift", "Enter"].includes(event.key);
    const isForTheNotebook = isChord || isShiftEnter;
    keepShortcutsOut(!isForTheNotebook);
    if (isForTheNotebook) return;
    event.stopPropagation();
    const action = event.key === "Escape" ? leave : actions[event.key];
    if (action) {
      event.preventDefault();
      action(event);
    }
  };
  // Safari does not focus a button that is clicked.
  root.onclick = () => {
    if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  };
}
