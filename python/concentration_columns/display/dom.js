// Put in front of each widget's own script.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Gives `root` the keys while it has the focus. `actions` has a function for each key that it uses.
function takeKeys(root, actions) {
  // Without this, JupyterLab takes the keys as its own shortcuts.
  root.dataset.lmSuppressShortcuts = "true";
  root.onkeydown = (event) => {
    // JupyterLab takes the focus back on any key that reaches it, as Shift+Enter needs.
    const isChord = event.altKey || event.ctrlKey || event.metaKey;
    if (isChord || event.key === "Shift" || event.key === "Escape") return;
    event.stopPropagation();
    if (event.key in actions) {
      event.preventDefault();
      actions[event.key]();
    }
  };
  // Safari does not focus a button that is clicked.
  root.onclick = () => {
    if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  };
}
