"""The HTML report: one file that needs nothing else."""

from collections import Counter
from html import escape

from creator_arena import plots, wording
from creator_arena.summary import Summary

_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.4rem } h2 { font-size: 1.1rem; margin-top: 2rem }
span { margin-right: 1rem; white-space: nowrap }
svg { width: 100%; font-size: 12px } text { fill: currentColor }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .6rem; text-align: right; border-bottom: 1px solid #8884 }
th:first-child, td:first-child { text-align: left }
"""


def as_html(summary: Summary, lengths: Counter[int]) -> str:
    """The report. `lengths` counts the games played out by their turns."""
    title = escape(wording.headline(summary))
    *sheets, formation_sheet = map(_table, wording.sheets(summary))
    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
        f"<ul>{_each('li', wording.findings(summary))}</ul>",
        plots.scores(summary),
        plots.learning(summary),
        *sheets,
        plots.lengths(lengths),
        plots.formations(summary),
        formation_sheet,
        '<p>Every game is listed in <a href="games.csv">games.csv</a>.</p></html>\n',
    ]
    return "\n".join(parts)


def _table(sheet: wording.Sheet) -> str:
    rows = "".join(f"<tr>{_each('td', row)}</tr>" for row in sheet.rows)
    return f"<h2>{sheet.title}</h2><table><tr>{_each('th', sheet.header)}</tr>{rows}</table>"


def _each(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
