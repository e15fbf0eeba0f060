// The menus hold only what is listed here. Many of Jupyter's own items need a server, or would part
// a file from its link and from the Python that runs it.

const FILE = ["docmanager:save", "cc:download", "cc:bring-back", "cc:start-again", "cc:all-files"];
const UNDO = ["editmenu:undo", "editmenu:redo"];
const FIND = ["documentsearch:start", "documentsearch:startWithReplace"];
const THEMES = ["JupyterLab Light", "JupyterLab Dark", "JupyterLab Dark High Contrast"].map(
  (theme) => ({ command: "apputils:change-theme", args: { theme } }),
);
const ofCells = (...names) => names.map((name) => `notebook:${name}`);

// Each menu is a list of groups.
const FOR_A_NOTEBOOK = {
  File: [FILE],
  Edit: [
    UNDO,
    ofCells("undo-cell-action", "redo-cell-action"),
    ofCells("insert-cell-below", "cut-cell", "copy-cell", "paste-cell-below", "delete-cell"),
    ofCells("move-cell-up", "move-cell-down", "clear-all-cell-outputs"),
    FIND,
  ],
  View: [["viewmenu:line-numbering"], THEMES],
  Run: [["runmenu:run", "notebook:run-all-above", "notebook:run-all-below", "runmenu:run-all"]],
  Kernel: [["cc:stop", "kernelmenu:restart", "runmenu:restart-and-run-all"]],
};
const FOR_TEXT = { File: [FILE], Edit: [UNDO, FIND], View: [THEMES] };
const FOR_READING = { File: [["cc:download", "cc:all-files"]], View: [THEMES] };

/** `content` is what shows the open file, if there is one. */
export function setMenus(app, content) {
  const ofFile = content?.widgets ? FOR_A_NOTEBOOK : content?.editor ? FOR_TEXT : FOR_READING;
  const menuBar = [...app.shell.widgets("menu")].find((widget) => widget.menus);
  const { constructor: Menu, renderer } = app.contextMenu.menu;
  menuBar.clearMenus();
  for (const [label, groups] of Object.entries(content ? ofFile : { View: [THEMES] })) {
    const menu = new Menu({ commands: app.commands, renderer });
    menu.title.label = label;
    menu.addClass("jp-ThemedContainer");
    for (const item of groups.flatMap((group) => [...group, { type: "separator" }])) {
      menu.addItem(typeof item === "string" ? { command: item } : item);
    }
    menuBar.addMenu(menu);
  }
}
