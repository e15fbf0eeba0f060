"""Shows a widget in a notebook, with a still picture for wherever the widget cannot run.

The two are separate outputs. In one output, a trusted notebook that is reopened would choose the
dead widget over the picture. A running widget hides the picture instead: see `hide_still`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from concentration_columns.display.markup import element, footnote
from concentration_columns.support.extras import in_notebook, install_command

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# In a reopened notebook, JupyterLab writes "model not found" where the widget was.
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(> .jupyter-widgets):has(+ * .cc-still)"
    ":not(:has(.cc-player)) { display: none }"
)


def display_live(make_widget: Callable[[], Any], still: Any, purpose: str) -> None:
    """`make_widget` imports anywidget. `still` draws itself.

    `purpose` completes "To ..., run the cells".
    """
    import IPython.display

    ipython: Any = IPython
    display = ipython.display.display
    html = Markup(still._repr_html_())
    if not in_notebook():
        display({"text/plain": str(still), "text/html": str(html)}, raw=True)
        return
    try:
        widget = make_widget()
    except ModuleNotFoundError:
        note = footnote(f"To {purpose}, run {install_command('anywidget')} and reload the page.")
        html = note + html
    else:
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        # Colab loads its support for third-party widgets when it sees this metadata.
        _, metadata = widget._repr_mimebundle_()
        display({WIDGET_VIEW: view, "text/plain": ""}, metadata=metadata, raw=True)
        note = footnote(
            f"This is a still picture. To {purpose}, run the cells from the top down to this one. "
            "If it stays still, reload the page."
        )
        style = element("style", "", Markup(_HIDE_DEAD_WIDGET))
        html = element("div", "", style, note, html, classes=f"cc-still cc-still-{widget.model_id}")
    display({"text/plain": repr(still), "text/html": str(html)}, raw=True)


def assets(*names: str) -> str:
    """A widget's scripts or styles, joined, from their paths within this folder."""
    return "\n".join((Path(__file__).parent / name).read_text(encoding="utf-8") for name in names)


def hide_still(widget: Any) -> str:
    """CSS for the widget to put in a <style> of its own view, so that it lasts as long as that."""
    return f".cc-still-{widget.model_id} {{ display: none }}"
