"""A scene as HTML: in parts for the widget, or whole for a still picture."""

from html import escape

from concentration_columns._words import legible
from concentration_columns.display.markup import FAINT, GREY, NO_MATH, div, wrapping_row
from concentration_columns.display.play.scene import Figure, Scene

_LONGEST_LABEL = 24


def figures(scene: Scene) -> str:
    boxes = [_figure(figure) for figure in scene.figures]
    if scene.next_piece is not None:
        boxes.append(_box("Next", div("display:inline-block", scene.next_piece._repr_html_())))
    return wrapping_row(*boxes)


def whole(title: str, scene: Scene) -> str:
    parts = (
        div("font-weight:bold;font-size:14px", escape(title)),
        div("margin:2px 0 6px 0;font-size:14px", escape(scene.message)),
        wrapping_row(
            div("margin-right:20px", scene.picture._repr_html_()),
            div("max-width:26em;margin-top:16px", figures(scene)),
        ),
    )
    return f'<div {NO_MATH} style="font-size:13px;line-height:1.45">{"".join(parts)}</div>'


def _figure(figure: Figure) -> str:
    label = legible(figure.label, _LONGEST_LABEL)
    value = div("font-size:20px;font-weight:bold", f"{figure.value:,}")
    if figure.has_the_turn:
        return _box(f"▸ {label}", value, border="#4a86e8")
    return _box(label, value)


def _box(label: str, content: str, border: str = "transparent") -> str:
    style = (
        f"margin:0 6px 6px 0;padding:4px 8px;min-width:70px;text-align:center;border-radius:6px;"
        f"background-color:{GREY};border:2px solid {border}"
    )
    return div(style, div(f"font-size:12px;{FAINT}", escape(label)), content)
