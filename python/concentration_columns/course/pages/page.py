"""The frame that both kinds of page share. A page loads nothing and may run nothing."""

from html import escape

SIGNATURE = '<!DOCTYPE html>\n<meta name="generator" content="concentration-columns">\n'
"""Starts every page, so that a page of ours is never mistaken for the instructor's own."""

_STYLE = """
:root { color-assignment: light dark; --soft: rgba(128, 128, 128, 0.14); --bar: #3b82c4; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 54em; margin: 2em auto; padding: 0 1em;
  overflow-wrap: anywhere; }
h1 { font-size: 1.6em; margin: 0; }
h2 { font-size: 1.2em; margin: 1.6em 0 0.4em; }
.quiet { opacity: 0.75; }
.text { white-space: pre-wrap; }
.figures { display: flex; flex-wrap: wrap; gap: 0.6em; margin: 1em 0; }
.figures div { background: var(--soft); border-radius: 6px; padding: 0.5em 1em; }
.figures b { display: block; font-size: 1.6em; }
.list { border-collapse: collapse; width: 100%; }
.list th, .list td { border-bottom: 1px solid var(--soft); padding: 0.3em 1em 0.3em 0;
  text-align: left; vertical-align: top; overflow-wrap: break-word; }
.list .text { overflow-wrap: anywhere; }
.list .number { text-align: right; white-space: nowrap; width: 1%; }
.list .chart { width: 45%; vertical-align: middle; }
.bar { background: var(--bar); height: 0.9em; border-radius: 2px; print-color-adjust: exact; }
.notice { border-left: 4px solid #d9730d; background: var(--soft); padding: 0.6em 1em; }
pre { white-space: pre-wrap; }
"""


def page(title: str, subtitle: str, body: str) -> str:
    """Only `body` is HTML."""
    return (
        f'{SIGNATURE}<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>\n"
        f'<div class="quiet">{escape(subtitle)}</div>\n{body}\n</html>\n'
    )


def figures(labelled: dict[str, str]) -> str:
    boxes = (f"<div><b>{escape(v)}</b>{escape(label)}</div>" for label, v in labelled.items())
    return f'<div class="figures">{"".join(boxes)}</div>'


def section(heading: str, html: str) -> str:
    """Nothing, if there is nothing to put under the heading."""
    return html and f"\n<h2>{escape(heading)}</h2>\n{html}"


def table(headings: tuple[str, ...], rows: list[str]) -> str:
    """Each row is a run of cells from the functions below."""
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"\n<tr>{row}</tr>" for row in rows)
    return body and f'<table class="list"><tr>{head}</tr>{body}</table>'


def text_cell(text: str) -> str:
    return f'<td class="text">{escape(text)}</td>'


def number_cell(text: str) -> str:
    return f'<td class="number">{escape(text)}</td>'


def bar_cell(fraction: float) -> str:
    return f'<td class="chart"><div class="bar" style="width: {fraction:.1%}"></div></td>'
