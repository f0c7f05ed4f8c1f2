"""The HTML report: one file that needs nothing else."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Callable
from html import escape
from importlib import resources
from urllib.parse import quote

from creator_arena import plots, wording
from creator_arena.game_list import GameList
from creator_arena.logs import log_names
from creator_arena.summary import Summary

_Marker = Callable[[int, int, str], str]
"""Gives a cell's HTML from its row, its column and its escaped text."""


def as_html(summary: Summary, lengths: Counter[int], games: GameList) -> str:
    """The report. `lengths` counts the games played out by their turns."""
    title, script = escape(wording.headline(summary)), _static("report.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    # With no "<" in it, no name can end the element.
    data = json.dumps(games, separators=(",", ":")).replace("<", "\\u003c")
    by_agent, by_formation = wording.details(summary)
    parts = [
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>{title}</title><style>{_static('report.css')}</style><main><h1>{title}</h1>",
        _ranking(summary) if summary["ranking"] else "",
        _crosstable(summary, games) if len(summary["ranking"]) > 2 else "",
        _findings(summary),
        _static("viewer.html"),
        plots.learning(summary),
        _with_logs(by_agent, summary),
        plots.lengths(lengths),
        plots.formations(summary),
        _table(by_formation),
        '<p>Every game is listed in <a href="games.csv">games.csv</a>.</p></main>',
        f'<script type="application/json" id="run">{data}</script>',
        f'<script type="module">{script}</script></html>\n',
    ]
    return "\n".join(parts)


def _static(name: str) -> str:
    return (resources.files("creator_arena") / "static" / name).read_text(encoding="utf-8")


def _findings(summary: Summary) -> str:
    items = list(map(escape, wording.findings(summary)))
    for fault in summary["faults"]:
        what, when = map(escape, wording.fault_line(fault))
        items.append(f'{what} [<a href="#game-{fault["first_game"]}">{when}</a>]')
    return f"<h2>Findings</h2><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


def _ranking(summary: Summary) -> str:
    sheet = wording.ranking(summary)

    def with_bar(row: int, column: int, text: str) -> str:
        line = summary["ranking"][row]
        if column != sheet.header.index(wording.SCORE) or line["score"] is None:
            return text
        low, high = line["score_interval"]
        shares = f"--low:{low:.1%};--high:{high:.1%};--score:{line['score']:.1%}"
        return f'{text}<span class="interval" style="{shares}"></span>'

    return _table(sheet, with_bar)


def _crosstable(summary: Summary, games: GameList) -> str:
    sheet, places = wording.crosstable(summary), [line["index"] for line in summary["ranking"]]
    first_games = {(blue, red): number for number, blue, red, *_ in reversed(games["games"])}

    def linked(row: int, column: int, text: str) -> str:
        rival = column - sheet.names - 1
        if rival < 0 or not (number := first_games.get((places[row], places[rival]))):
            return text
        names = " against ".join(summary["agents"][places[at]] for at in (row, rival))
        line = summary["ranking"][row]
        share = line["crosstable"][rival] * (len(places) - 1) / line["games"]
        look = f'class="meeting" style="--share:{share:.2f}" title="{escape(names)}"'
        return f'<a href="#game-{number}" {look}>{text}</a>'

    return _table(sheet, linked) + "<p>Choose a figure to step through those games.</p>"


def _with_logs(sheet: wording.Sheet, summary: Summary) -> str:
    logs = log_names(summary["agents"])
    rows = [[*row, "log"] for row in sheet.rows]

    def linked(row: int, column: int, text: str) -> str:
        return f'<a href="{quote(logs[row])}">{text}</a>' if column == len(sheet.header) else text

    return _table(wording.Sheet(sheet.title, [*sheet.header, "printed"], rows), linked)


def _table(sheet: wording.Sheet, marked: _Marker = lambda row, column, text: text) -> str:
    def cell(row: int, column: int, text: str) -> str:
        if column == sheet.names:
            return f'<th scope="row" class="name"><bdi>{escape(text)}</bdi></th>'
        return f"<td>{marked(row, column, escape(text))}</td>"

    kinds = {sheet.names: ' class="name"'}
    header = "".join(
        f'<th scope="col"{kinds.get(column, "")}>{escape(text)}</th>'
        for column, text in enumerate(sheet.header)
    )
    rows = "".join(
        f"<tr>{''.join(cell(at, *each) for each in enumerate(row))}</tr>"
        for at, row in enumerate(sheet.rows)
    )
    title = escape(sheet.title)
    scroller = f'<section class="sheet" tabindex="0" aria-label="{title}">'
    return f"<h2>{title}</h2>{scroller}<table><tr>{header}</tr>{rows}</table></section>"
