"""Fills in a page's template, escaping whatever is not Markup."""

import jinja2

from concentration_columns._words import counted
from concentration_columns.course.pages.feedback import points_text
from concentration_columns.course.results import number_text

SIGNATURE = '<!DOCTYPE html>\n<meta name="generator" content="concentration-columns">\n'
"""Starts every page, so that a page of ours is never mistaken for the instructor's own."""

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("concentration_columns.course.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["number"] = number_text
_TEMPLATES.filters["points"] = points_text
_TEMPLATES.filters["counted"] = counted


def render(template: str, **values: object) -> str:
    return SIGNATURE + _TEMPLATES.get_template(template).render(values)
