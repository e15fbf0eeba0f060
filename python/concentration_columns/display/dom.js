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
    // Space and Enter press a button that was reached with Tab.
    if (event.target.matches("button") && [" ", "Enter"].includes(event.key)) return;
    const action = { Escape: leave, ...actions }[event.key];
    if (action) {
      event.preventDefault();
      action(event);
    }
  };
  // After a click the keys are the root's, so Space does not press the same button again.
  root.onclick = (event) => event.detail && root.focus({ preventScroll: true });
}

// Shift+Enter scrolls to the next cell before `root` is drawn, which can hide the top of it.
function revealOnceDrawn(root) {
  const observer = new ResizeObserver(() => {
    const { top, bottom, height } = root.getBoundingClientRect();
    if (!height) return;
    observer.disconnect();
    const wasJustRun = root.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
    if (!wasJustRun || bottom < 0 || top > innerHeight) return;
    // If it is too tall for the window, its top matters most.
    for (const part of [root, root.querySelector(".cc-title")]) {
      part.scrollIntoView({ block: "nearest" });
    }
  });
  observer.observe(root);
}
