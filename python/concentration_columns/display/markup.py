"""HTML that survives in an untrusted notebook, in any theme.

Styles are inline. Text either keeps the page's colour or sets its background too, and greys are
translucent.
"""

GREY = "rgba(128,128,128,0.14)"
FAINT = "opacity:0.65"
# MathJax leaves these classes alone, so dollar signs stay text.
NO_MATH = 'class="tex2jax_ignore mathjax_ignore"'


def div(style: str, *children: str) -> str:
    """`children` are HTML: escape any text first."""
    return f'<div style="{style}">{"".join(children)}</div>'


def wrapping_row(*children: str) -> str:
    return div("display:flex;flex-wrap:wrap;align-items:flex-start", *children)
