"""Shows a widget in a notebook, with a still picture for wherever the widget cannot run.

The two are separate outputs. In one output, a trusted notebook that is reopened would choose the
dead widget over the picture. A running widget hides the picture instead: see `hide_still`.
"""

from collections.abc import Callable
from html import escape
from typing import Any, Protocol

from concentration_columns._extras import in_notebook, install_command
from concentration_columns.display.markup import FAINT, div

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Drawable(Protocol):
    def _repr_html_(self) -> str: ...


def display_live(make_widget: Callable[[], Any], still: Drawable, purpose: str) -> None:
    """`make_widget` imports anywidget. `purpose` completes "Run the cell to ..."."""
    import IPython.display

    ipython: Any = IPython
    display = ipython.display.display
    if not in_notebook():
        display({"text/plain": str(still), "text/html": still._repr_html_()}, raw=True)
        return
    try:
        widget = make_widget()
    except ModuleNotFoundError:
        advice = f"To {purpose}, run {install_command('anywidget')} and reload the page."
        display(
            {"text/plain": repr(still), "text/html": _note(advice) + still._repr_html_()}, raw=True
        )
        return
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    # Colab loads its support for third-party widgets when it sees this metadata.
    _, metadata = widget._repr_mimebundle_()
    display({WIDGET_VIEW: view, "text/plain": ""}, metadata=metadata, raw=True)
    note = _note(f"This is a still picture. Run the cell to {purpose}.")
    html = f'<div class="cc-still-{widget.model_id}">{note}{still._repr_html_()}</div>'
    display({"text/plain": repr(still), "text/html": html}, raw=True)


def hide_still(widget: Any) -> str:
    """CSS for the widget to put in a <style> of its own view, so that it lasts as long as that."""
    return f".cc-still-{widget.model_id} {{ display: none }}"


def _note(text: str) -> str:
    return div(f"font-size:12px;{FAINT}", escape(text))
