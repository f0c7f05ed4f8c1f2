"""A summary in sentences and tables, for the terminal and the HTML report alike."""

import unicodedata
from collections.abc import Sequence

import attrs

from creator_arena.summary import Summary

SCORE = "score (95%)"
_NOTHING = "-"
_EVEN = 0.5


@attrs.frozen
class Sheet:
    """A table. One column holds names, and the others figures."""

    title: str
    header: list[str]
    rows: list[list[str]]
    names: int = 0
    """Which column holds the names."""


def headline(summary: Summary) -> str:
    """Who played, under which rules."""
    agents = summary["agents"]
    who = " against ".join(agents) if len(agents) == 2 else f"Round robin of {len(agents)}"
    return (
        f"{who}: {_count(summary['games'], 'game')} under {summary['variant']}, "
        f"{_count(len(summary['by_formation']), 'formation')}, seed {summary['seed']}"
        + (f", {summary['seconds']:g} s a move" if summary["seconds"] else "")
    )


def findings(summary: Summary) -> list[str]:
    """The results that matter most."""
    lines = [_endings(summary)]
    absentees = [
        name
        for at, name in enumerate(summary["agents"])
        if 0 < summary["forfeits"][at] == sum(s[at]["games"] for s in summary["by_side"].values())
    ]
    if absentees:
        whose = "their" if absentees[1:] else "its"
        lines.append(
            f"{', '.join(absentees)} forfeited every game, so nothing here shows {whose} strength."
        )
    blue, red = summary["blue_wins"], summary["red_wins"]
    if decided := blue + red + summary["draws"]:
        lines.append(
            f"BLUE won {blue:,} ({blue / decided:.1%} of those with a result), RED won {red:,}, "
            f"drawn {summary['draws']:,}."
        )
    if summary.get("score") is not None:
        name = summary["agents"][0]
        lines.append(f"Score of {name} in finished games: {_score(summary)}, with 95% confidence.")
        lines.append(f"Elo difference: {_elo(summary)}.")
        low, high = summary["score_interval"]
        if low <= _EVEN <= high:
            lines.append("These games are too few or too close to tell which agent is stronger.")
    if (played := len(summary["by_formation"])) < summary["formations_installed"]:
        lines.append(
            f"These games cover only {played:,} of the {summary['formations_installed']:,} "
            "formations, and the others may go differently."
        )
    lines += _unranked(summary)
    if summary["warm_up"]:
        lines.append(f"These figures leave out a warm-up of {summary['warm_up']:,} games.")
    if summary["learning"] and summary["learning"]["early"]:
        lines.append(_learning(summary["learning"], summary["agents"][0]))
    if summary["sprt"]:
        lines.append(_sprt(summary["sprt"], summary["agents"][0]))
    elif summary["warm_up"] + summary["games"] < summary["games_planned"]:
        lines.append(f"The run stopped short of its {summary['games_planned']:,} games.")
    if summary["left_out"]:
        lines.append(left_out(summary["left_out"]))
    return lines


def fault_line(fault: Summary) -> tuple[str, str]:
    """What an agent did wrong, and when."""
    when = f"{_count(fault['games'], 'game')}, first in game {fault['first_game']}"
    return f"{fault['agent']} {fault['reason']}", when


def left_out(names: Sequence[str]) -> str:
    """So that no student goes missing unnoticed."""
    return f"Left out, as neither a .py file nor a folder with a bot.py: {', '.join(names)}."


def ranking(summary: Summary) -> Sheet:
    """The tie-breaks show only if they were needed."""
    lines = summary["ranking"]
    has_tie = len({line["points"] for line in lines}) < len(lines) and len(lines) > 2
    tie_breaks = list(lines[0]["tie_breaks"]) if has_tie else []
    header = ["place", "agent", "points", "games", SCORE, "Elo against the rest (95%)"]
    # Points from others' forfeits can flatter an entrant that never moved.
    forfeits = dict(zip(summary["agents"], summary["forfeits"], strict=True))
    has_forfeits = any(summary["forfeits"])
    rows = [
        [
            str(line["place"]),
            line["agent"],
            *(_figure(line[key]) for key in ("points", "games")),
            _score(line),
            _elo(line),
            *[_figure(forfeits[line["agent"]])] * has_forfeits,
            *(_figure(line["tie_breaks"][name]) for name in tie_breaks),
        ]
        for line in lines
    ]
    return Sheet("Ranking", header + ["forfeits"] * has_forfeits + tie_breaks, rows, names=1)


def crosstable(summary: Summary) -> Sheet:
    """Columns go by number, since a class's names would not fit."""
    lines = summary["ranking"]
    numbers = [str(number) for number in range(1, len(lines) + 1)]
    rows = [
        [number, line["agent"], *map(_figure, line["crosstable"])]
        for number, line in zip(numbers, lines, strict=True)
    ]
    each = _count(lines[0]["games"] // (len(lines) - 1), "game")
    title = f"Crosstable: points in {each} against each"
    return Sheet(title, ["no.", "agent", *numbers], rows, names=1)


def details(summary: Summary) -> list[Sheet]:
    """By agent, and by formation."""
    return [_agents(summary), _formations(summary)]


def as_text(summary: Summary) -> str:
    """The whole summary for a terminal. It ends on the findings, where the eye lands."""
    sheets = details(summary)[::-1]
    if len(summary["ranking"]) > 2:
        sheets.append(crosstable(summary))
    if summary["ranking"]:
        sheets.append(ranking(summary))
    faults = ["{} [{}]".format(*fault_line(fault)) for fault in summary["faults"]]
    words = "\n".join([headline(summary), *findings(summary), *faults])
    return "\n\n".join([*map(_aligned, sheets), words])


def _unranked(summary: Summary) -> list[str]:
    one_round = 2 * len(summary["pairings"])
    if not summary["ranking"]:
        return [f"There is no ranking until a whole round of {one_round:,} games has been played."]
    if (rest := summary["games"] % one_round) and one_round > 2:
        return [
            f"The ranking counts whole rounds of {one_round:,} games, "
            f"so it leaves out the last {_count(rest, 'game')}."
        ]
    return []


def _endings(summary: Summary) -> str:
    games, finished, limit = summary["games"], summary["finished"], summary["max_turns"]
    if not finished:
        return f"No game finished within {_count(limit, 'turn')}, so there is no score."
    parts = [f"Finished: {finished:,} of {games:,} ({finished / games:.1%})"]
    if forfeits := summary["forfeited"]:
        parts.append(f", {forfeits:,} of them by forfeit")
    if summary["median_turns"] is not None:
        parts.append(f"; median length {summary['median_turns']:g} turns")
    if summary["unfinished"]:
        parts.append(f". Unfinished after {_count(limit, 'turn')}: {summary['unfinished']:,}")
    return "".join(parts) + "."


def _learning(learning: Summary, name: str) -> str:
    early, late = (
        f"{'nothing finished' if part['score'] is None else _score(part)} "
        f"in games {part['first_game']:,} to {part['last_game']:,}"
        for part in (learning["early"], learning["late"])
    )
    return f"Score of {name} as it learnt: early, {early}; late, {late}."


def _sprt(test: Summary, name: str) -> str:
    low, high = f"{test['elo0']:+g}", f"{test['elo1']:+g}"
    verdict = {
        "H1": f"accepts H1: the Elo lead of {name} is nearer {high} than {low}",
        "H0": f"accepts H0: the Elo lead of {name} is nearer {low} than {high}",
        None: f"has not decided between Elo leads of {low} and {high}",
    }[test["verdict"]]
    return f"SPRT {verdict} (log-likelihood ratio {test['llr']:.2f}, bound {test['bound']:.2f})."


def _score(rating: Summary) -> str:
    if rating["score"] is None:
        return _NOTHING
    low, high = rating["score_interval"]
    return f"{rating['score']:.1%} ({low:.1%} to {high:.1%})"


def _elo(rating: Summary) -> str:
    if rating["score"] is None:
        return _NOTHING
    low, high = rating["elo_interval"]
    if high is None:
        return f"at least {low:+.0f}"
    if low is None:
        return f"at most {high:+.0f}"
    return f"{rating['elo']:+.0f} ({low:+.0f} to {high:+.0f})"


def _agents(summary: Summary) -> Sheet:
    rows = [
        [
            name,
            _figure(summary["wins"][at]),
            *(f"{side[at]['wins']} of {side[at]['games']}" for side in summary["by_side"].values()),
            *(_figure(summary[key][at]) for key in ("forfeits", "move_ms_median", "move_ms_p99")),
        ]
        for at, name in enumerate(summary["agents"])
    ]
    header = ["agent", "wins", "as BLUE", "as RED", "forfeits", "median ms", "99% ms"]
    return Sheet("By agent and side, with move times", header, rows)


def _formations(summary: Summary) -> Sheet:
    title = "By formation"
    columns = {"games": "games", "wins": "wins", "draws": "draws", "unfinished": "unfinished"}
    columns |= {"blue_wins": "BLUE wins", "median_turns": "median turns"}
    if len(summary["agents"]) == 2:
        title += f" (wins are {' : '.join(summary['agents'])})"
    else:
        del columns["wins"]
    rows = [
        [id, *(_figure(row[key]) for key in columns)] for id, row in summary["by_formation"].items()
    ]
    return Sheet(title, ["formation", *columns.values()], rows)


def _figure(value: float | list[int] | None) -> str:
    if isinstance(value, list):
        return ":".join(map(str, value))
    return _NOTHING if value is None else f"{value:.10g}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _aligned(sheet: Sheet) -> str:
    rows = [sheet.header, *sheet.rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        room = " " * (widths[column] - _width(text))
        return text + room if column == sheet.names else room + text

    lines = ("  ".join(padded(*cell) for cell in enumerate(row)) for row in rows)
    return "\n".join([sheet.title, *lines])


def _width(text: str) -> int:
    """In a terminal's columns: two for a Chinese character, and none for an accent."""
    shown = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in shown)
