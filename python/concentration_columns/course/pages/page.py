"""Fills in a page's template, escaping whatever is not Markup."""

from concentration_columns.course.pages.feedback import points_text
from concentration_columns.course.results import number_text
from concentration_columns.support.templates import html_templates
from concentration_columns.support.words import counted

SIGNATURE = '<!DOCTYPE html>\n<meta name="generator" content="concentration-columns">\n'
"""Starts every page, so that a page of ours is never mistaken for the instructor's own."""

_TEMPLATES = html_templates("course.pages", keep_trailing_newline=True)
_TEMPLATES.filters["number"] = number_text
_TEMPLATES.filters["points"] = points_text
_TEMPLATES.filters["counted"] = counted


def render(template: str, **values: object) -> str:
    return SIGNATURE + _TEMPLATES.get_template(template).render(values)
