"""A summary in sentences and tables, for the terminal and the HTML report alike."""

import attrs

from creator_arena.summary import Summary

_NOTHING = "-"
_EVEN = 0.5


@attrs.frozen
class Sheet:
    """A table. Its first column holds names, and the others figures."""

    title: str
    header: list[str]
    rows: list[list[str]]


def headline(summary: Summary) -> str:
    """Who played, under which rules."""
    agents = summary["agents"]
    who = " against ".join(agents) if len(agents) == 2 else f"Round robin of {', '.join(agents)}"
    return (
        f"{who}: {_count(summary['games'], 'game')} under {summary['variant']}, "
        f"{_count(len(summary['by_formation']), 'formation')}, seed {summary['seed']}"
        + (f", {summary['seconds']:g} s a move" if summary["seconds"] else "")
    )


def findings(summary: Summary) -> list[str]:
    """The results that matter most."""
    lines = [_endings(summary)]
    for name, forfeits in zip(summary["agents"], summary["forfeits"], strict=True):
        if forfeits == summary["games"]:
            lines.append(f"{name} forfeited every game, so nothing here shows its strength.")
    if decided := summary["finished"]:
        blue, red = summary["blue_wins"], summary["red_wins"]
        lines.append(
            f"BLUE won {blue:,} ({blue / decided:.1%} of the finished), RED won {red:,}, "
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
    if summary["warm_up"]:
        lines.append(f"These figures leave out a warm-up of {summary['warm_up']:,} games.")
    if summary["learning"] and summary["learning"]["early"]:
        lines.append(_learning(summary["learning"], summary["agents"][0]))
    if summary["sprt"]:
        lines.append(_sprt(summary["sprt"], summary["agents"][0]))
    elif summary["warm_up"] + summary["games"] < summary["games_planned"]:
        lines.append(f"The run stopped short of its {summary['games_planned']:,} games.")
    lines += [
        f"{fault['agent']} {fault['reason']} "
        f"[{_count(fault['games'], 'game')}, first in game {fault['first_game']}]"
        for fault in summary["faults"]
    ]
    return lines


def sheets(summary: Summary) -> list[Sheet]:
    """The details."""
    ranking = [_standings(summary), _pairings(summary)] if len(summary["agents"]) > 2 else []
    return [*ranking, _agents(summary), _formations(summary)]


def as_text(summary: Summary) -> str:
    """The whole summary for a terminal. It ends on the findings, where the eye lands."""
    tables = [_aligned(sheet) for sheet in reversed(sheets(summary))]
    return "\n\n".join([*tables, "\n".join([headline(summary), *findings(summary)])])


def _endings(summary: Summary) -> str:
    games, finished, limit = summary["games"], summary["finished"], summary["max_turns"]
    if not finished:
        return f"No game finished within {_count(limit, 'turn')}, so there is no score."
    parts = [f"Finished: {finished:,} of {games:,} ({finished / games:.1%})"]
    if forfeits := sum(summary["forfeits"]):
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


def _standings(summary: Summary) -> Sheet:
    ranked = sorted(
        summary["standings"], key=lambda row: (row["score"] is None, -(row["score"] or 0))
    )
    rows = [[row["agent"], _score(row), _elo(row)] for row in ranked]
    return Sheet("Standings", ["agent", "score (95%)", "Elo against the rest (95%)"], rows)


def _pairings(summary: Summary) -> Sheet:
    rows = [
        [
            " against ".join(row["agents"]),
            *map(_figure, (row["wins"], row["draws"], row["unfinished"])),
            _score(row),
            _elo(row),
        ]
        for row in summary["pairings"]
    ]
    header = ["agents", "wins", "draws", "unfinished", "score (95%)", "Elo (95%)"]
    return Sheet("By pairing", header, rows)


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
    keys = ("games", "wins", "draws", "unfinished", "blue_wins", "median_turns")
    rows = [
        [id, *(_figure(row[key]) for key in keys)] for id, row in summary["by_formation"].items()
    ]
    header = ["formation", "games", "wins", "draws", "unfinished", "BLUE wins", "median turns"]
    return Sheet(f"By formation (wins are {' : '.join(summary['agents'])})", header, rows)


def _figure(value: float | list[int] | None) -> str:
    if isinstance(value, list):
        return ":".join(map(str, value))
    return _NOTHING if value is None else f"{value:.10g}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _aligned(sheet: Sheet) -> str:
    rows = [sheet.header, *sheet.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows)
    return "\n".join([sheet.title, *lines])
