"""HTML that survives in an untrusted notebook, in any theme.

Styles are inline. Text either keeps the page's colour or sets its background too, and greys are
translucent.

A child is escaped unless it is Markup, or has an __html__ as a Picture does. What leaves for a
notebook is a plain str, because Markup would escape whatever a student joined to it.
"""

import re
from functools import lru_cache

from markupsafe import Markup, escape

GREY = "rgba(128,128,128,0.14)"
FAINT = "opacity:0.65"
# MathJax leaves these classes alone, so dollar signs stay text.
NO_MATH = "tex2jax_ignore mathjax_ignore"
_INLINE = f"padding:0 0.3em;color:inherit;background-color:{GREY};white-space:pre-wrap"
# It starts and ends a word, which a backtick that is a symbol on a board or in a string does not.
_QUOTED_CODE = re.compile(r"(?<!\S)`(?=\S)(.+?)(?<=\S)`(?=[.,:;?]?(?:\s|$))")


def element(tag: str, style: str, *children: object, classes: str = "", title: str = "") -> Markup:
    inside = "".join([each if type(each) is Markup else escape(each) for each in children])
    return Markup(f"<{tag}{_attributes(classes, title, style)}>{inside}</{tag}>")


@lru_cache(1024)
def _attributes(classes: str, title: str, style: str) -> str:
    named = (("class", classes), ("title", title), ("style", style))
    return "".join(f' {name}="{escape(value)}"' for name, value in named if value)


def div(style: str, *children: object) -> Markup:
    return element("div", style, *children)


def wrapping_row(*children: object) -> Markup:
    return div("display:flex;flex-wrap:wrap;align-items:flex-start", *children)


def footnote(text: str) -> Markup:
    return div(f"font-size:12px;{FAINT}", text)


def output(*children: object) -> Markup:
    """The outermost element of what a cell shows."""
    return element("div", "font-size:13px;line-height:1.45", *children, classes=NO_MATH)


def with_code(line: str) -> Markup:
    """What is between backticks is set as code."""
    pieces = enumerate(_QUOTED_CODE.split(line))
    return Markup().join(element("code", _INLINE, each) if at % 2 else each for at, each in pieces)
