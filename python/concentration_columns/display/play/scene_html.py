"""A scene as HTML: in parts for the widget, or whole for a still picture."""

from markupsafe import Markup

from concentration_columns.display.markup import GREY, div, footnote, output, wrapping_row
from concentration_columns.display.play.scene import Scene, Statistic
from concentration_columns.support.words import legible

_LONGEST_LABEL = 24


def statistics(scene: Scene) -> Markup:
    boxes = [_statistic(statistic) for statistic in scene.statistics]
    if scene.next_piece is not None:
        boxes.append(_box("Next", div("display:inline-block", scene.next_piece)))
    return wrapping_row(*boxes)


def whole(title: str, scene: Scene) -> Markup:
    return output(
        div("font-weight:bold;font-size:14px", title),
        div("margin:2px 0 6px 0;font-size:14px", scene.message),
        wrapping_row(
            div("margin-right:20px", scene.picture),
            div("max-width:26em;margin-top:16px", statistics(scene)),
        ),
    )


def _statistic(statistic: Statistic) -> Markup:
    label = legible(statistic.label, _LONGEST_LABEL)
    value = div("font-size:20px;font-weight:bold", f"{statistic.value:,}")
    if statistic.has_the_turn:
        return _box(f"▸ {label}", value, border="#4a86e8")
    return _box(label, value)


def _box(label: str, content: Markup, border: str = "transparent") -> Markup:
    style = (
        f"margin:0 6px 6px 0;padding:4px 8px;min-width:70px;text-align:center;border-radius:6px;"
        f"background-color:{GREY};border:2px solid {border}"
    )
    return div(style, footnote(label), content)
