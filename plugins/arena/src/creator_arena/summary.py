"""A run's results as JSON values. The text and the HTML report are both made from these."""

from collections.abc import Sequence
from typing import Any

import creator_core as cc
from creator_arena.curve import Curve, Stretch
from creator_arena.histogram import median, milliseconds
from creator_arena.ranking import TIE_BREAK_NAMES, Line
from creator_arena.ratings import SPRT_BOUND, PairedScore, elo
from creator_arena.tally import Counts, Tally

Summary = dict[str, Any]

_VERSION = 1


def summarise(tally: Tally, formations_installed: int = 0) -> Summary:
    """Lists with an entry for each agent are in the command line's order."""
    settings = tally.settings
    labels = settings.labels
    places = range(len(labels))
    return {
        "format": "creator-arena-summary",
        "version": _VERSION,
        "agents": labels,
        "variant": settings.variant,
        "seed": settings.seed,
        "max_turns": settings.max_turns,
        "move_timeout": settings.move_timeout,
        "seconds": settings.seconds,
        "formations_installed": formations_installed,
        "games_planned": settings.games,
        "warm_up": settings.warm_up,
        **_counts(tally.total, places),
        "forfeited": tally.total.games - tally.total.unfinished - tally.total.lengths.total(),
        **(_rating(tally.agent_scores[0]) if len(labels) == 2 else {}),
        "move_ms_median": [milliseconds(times, 0.5) for times in tally.move_times],
        "move_ms_p99": [milliseconds(times, 0.99) for times in tally.move_times],
        "sprt": _sprt(tally),
        "learning": tally.curve and _learning(tally.curve),
        "left_out": list(settings.left_out),
        "ranking": _ranking(tally.ranking.lines(), labels),
        "standings": [
            {"agent": label, **_rating(score)}
            for label, score in zip(labels, tally.agent_scores, strict=True)
        ],
        "pairings": [
            {
                "agents": [labels[place] for place in pairing],
                **_counts(counts, pairing),
                **_rating(tally.pairing_scores[pairing]),
            }
            for pairing, counts in tally.by_pairing.items()
        ],
        "by_side": {
            team.value: [_side(tally.by_side[place][team], place) for place in places]
            for team in cc.Team
        },
        "by_formation": {id: _counts(counts, places) for id, counts in tally.by_formation.items()},
        "faults": [
            {"agent": labels[at], "reason": why, "games": seen.games, "first_game": seen.first_game}
            for (at, why), seen in tally.faults.items()
        ],
    }


def _ranking(lines: Sequence[Line], labels: Sequence[str]) -> list[Summary]:
    """The best first, which is the order of `crosstable` too."""
    return [
        {
            "agent": labels[line.index],
            "index": line.index,
            "place": line.standing.place,
            "points": line.standing.points,
            "games": len(line.standing.encounters),
            "tie_breaks": dict(zip(TIE_BREAK_NAMES, line.standing.tie_breaks, strict=True)),
            **_rating(line.score),
            "crosstable": list(map(line.points_against().get, (each.index for each in lines))),
        }
        for line in lines
    ]


def _counts(counts: Counts, places: Sequence[int]) -> Summary:
    return {
        "games": counts.games,
        "finished": counts.games - counts.unfinished,
        "unfinished": counts.unfinished,
        "draws": counts.draws,
        "wins": [counts.wins[place] for place in places],
        "forfeits": [counts.forfeits[place] for place in places],
        "blue_wins": counts.side_wins[cc.Team.BLUE],
        "red_wins": counts.side_wins[cc.Team.RED],
        "median_turns": median(counts.lengths),
    }


def _side(counts: Counts, place: int) -> Summary:
    return {
        "games": counts.games,
        "wins": counts.wins[place],
        "losses": counts.games - counts.wins[place] - counts.draws - counts.unfinished,
        "draws": counts.draws,
        "unfinished": counts.unfinished,
    }


def _rating(paired: PairedScore) -> Summary:
    interval = paired.interval()
    return {
        "score": _rounded(paired.score, 4),
        "score_interval": interval and [_rounded(end, 4) for end in interval],
        "elo": _rounded(elo(paired.score), 1),
        "elo_interval": interval and [_rounded(elo(end), 1) for end in interval],
    }


def _learning(curve: Curve) -> Summary:
    early, late = map(_stretch, ends) if (ends := curve.early_and_late()) else (None, None)
    return {"curve": [_stretch(step) for step in curve.steps()], "early": early, "late": late}


def _stretch(part: Stretch) -> Summary:
    return {"first_game": part.first_game, "last_game": part.last_game, **_rating(part.score)}


def _sprt(tally: Tally) -> Summary | None:
    if not tally.settings.sprt:
        return None
    low, high = tally.settings.sprt
    return {
        "elo0": low,
        "elo1": high,
        "llr": round(tally.agent_scores[0].log_likelihood_ratio(low, high), 3),
        "bound": round(SPRT_BOUND, 3),
        "verdict": tally.sprt_verdict,
    }


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)
