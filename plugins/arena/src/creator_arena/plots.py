"""The report's plots, as inline SVG."""

from collections import Counter
from collections.abc import Iterable
from html import escape

from creator_arena.summary import Summary

_WIDTH, _LEFT, _SPAN, _ROW = 760, 190, 540, 20
_AGENT_COLOURS = ("#00806b", "#e69f00")
_DRAWN, _UNFINISHED = "#666666", "#cccccc"
_LENGTH_BARS, _LENGTH_HEIGHT = 30, 150
_CURVE_HEIGHT = 200


def learning(summary: Summary) -> str:
    """The first agent's score as the run went on; empty unless it learnt and finished games."""
    curve = summary["learning"]["curve"] if summary["learning"] else []
    steps = [step for step in curve if step["score"] is not None]
    if not steps:
        return ""
    games, bottom = int(curve[-1]["last_game"]), _ROW + _CURVE_HEIGHT

    def x(game: float) -> float:
        return _LEFT + _SPAN * game / games

    def y(score: float) -> float:
        return bottom - _CURVE_HEIGHT * score

    shapes = []
    if warm_up := min(summary["warm_up"], games):
        shapes.append(_bar(_LEFT, _ROW, x(warm_up) - _LEFT, _CURVE_HEIGHT, "#88888833"))
        shapes.append(_text(_LEFT, _ROW - 6, "warm-up", "start"))
    for share in (0, 0.25, 0.5, 0.75, 1):
        game = round(share * games)
        shapes += [
            _bar(_LEFT, y(share), _SPAN, 1, _UNFINISHED),
            _text(_LEFT - 10, y(share) + 4, f"{share:.0%}"),
            _text(x(game), bottom + 16, f"{game:,}", "middle"),
        ]
    points = []
    for step in steps:
        first, last, (low, high) = step["first_game"], step["last_game"], step["score_interval"]
        middle, level = x((first - 1 + last) / 2), y(step["score"])
        tip = f"games {first} to {last}: {step['score']:.0%}"
        shapes.append(_bar(middle - 0.5, y(high), 1, y(low) - y(high), _AGENT_COLOURS[0]))
        shapes.append(_bar(middle - 3, level - 3, 6, 6, _AGENT_COLOURS[0], tip))
        points.append(f"{middle:.1f},{level:.1f}")
    line = f'fill="none" stroke="{_AGENT_COLOURS[0]}" stroke-width="2"'
    shapes.append(f'<polyline points="{" ".join(points)}" {line}/>')
    legend = f"<p>Score of {escape(summary['agents'][0])} by games played, with 95% intervals.</p>"
    return _figure("Learning curve", bottom + _ROW, shapes, legend)


def formations(summary: Summary) -> str:
    """How each formation's games ended; empty unless two agents played."""
    if len(summary["agents"]) > 2:
        return ""
    kinds = [(f"{name} won", _AGENT_COLOURS[place]) for place, name in enumerate(summary["agents"])]
    kinds += [("drawn", _DRAWN), ("unfinished", _UNFINISHED)]
    shapes = []
    for line, (id, row) in enumerate(summary["by_formation"].items()):
        x, y = float(_LEFT), line * _ROW
        shapes.append(_text(_LEFT - 10, y + 13, id))
        counts = [*row["wins"], row["draws"], row["unfinished"]]
        for (kind, colour), count in zip(kinds, counts, strict=True):
            width = _SPAN * count / row["games"]
            shapes.append(_bar(x, y, width, _ROW - 4, colour, f"{kind}: {count}"))
            x += width
    legend = " ".join(
        f'<span><b style="color:{colour}">&#9632;</b> {escape(kind)}</span>'
        for kind, colour in kinds
    )
    height = len(summary["by_formation"]) * _ROW
    return _figure("Results by formation", height, shapes, f"<p>{legend}</p>")


def lengths(turns: Counter[int]) -> str:
    """A histogram of the games that were played out; empty if none was."""
    if not turns:
        return ""
    step = max(turns) // _LENGTH_BARS + 1
    bars: Counter[int] = Counter()
    for length, count in turns.items():
        bars[length // step] += count
    tallest, width = max(bars.values()), _SPAN / _LENGTH_BARS
    shapes = [_text(_LEFT - 10, 12, f"games: {tallest}"), _text(_LEFT - 10, _LENGTH_HEIGHT, "0")]
    shapes.append(_bar(_LEFT, _LENGTH_HEIGHT, _SPAN, 1, _UNFINISHED))
    for at, count in bars.items():
        height = _LENGTH_HEIGHT * count / tallest
        tip = f"{at * step} to {(at + 1) * step - 1} turns: {count}"
        shapes.append(
            _bar(_LEFT + at * width, _LENGTH_HEIGHT - height, width - 1, height, _DRAWN, tip)
        )
    shapes += [
        _text(_LEFT + at * width, _LENGTH_HEIGHT + 16, str(at * step), "middle")
        for at in range(0, _LENGTH_BARS + 1, 5)
    ]
    return _figure("Length in turns of the games played out", _LENGTH_HEIGHT + _ROW, shapes)


def _bar(x: float, y: float, width: float, height: float, colour: str, tip: str = "") -> str:
    box = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    title = f"<title>{escape(tip)}</title>" if tip else ""
    return f'<rect {box} fill="{colour}">{title}</rect>' if width else ""


def _text(x: float, y: float, text: str, anchor: str = "end") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _figure(title: str, height: float, shapes: Iterable[str], legend: str = "") -> str:
    opening = f'<svg viewBox="0 0 {_WIDTH} {height:g}" role="img" aria-label="{title}">'
    return f"<h2>{title}</h2>{legend}{opening}{''.join(shapes)}</svg>"
