"""Whether a game is likely to end: measured for known grids, estimated for the rest."""

import functools
import statistics

import attrs

from creator_core._board.formation import Formation
from creator_core._board.team import BLUE
from creator_core._message import joined, tr, trn
from creator_core._rules.figures import GREEDY, SEARCHING, UNMEASURED, Figures, Sample

_RARELY_UP_TO = 0.5
QUICK_FROM = 0.9
_QUICK_TURNS = 150
# Rules suit a formation if so many of 100 measured games ended within 200 turns.
LEAST_IN_TIME = 95
_NEIGHBOURS = 3
_FIRST_MATCH = "first match"
# For a move; assumed, not measured.
_PERSON_SECONDS, _COMPUTER_SECONDS = 10, 1
_ROUNDED_FROM = 10
# One shared square is enough for an endless fight, so it outweighs any difference in size.
_SHARING_GULF = 100


@attrs.frozen
class Outlook:
    """How a formation plays under a variant."""

    verdict: str = "unknown"
    """`quick`, `long`, `rarely ends` or `unknown`."""
    description: str = UNMEASURED
    suggestion: str | None = None
    """The id of a variant to offer instead, unless this one is measured to end in good time."""
    measured: bool = False
    """True if this very grid was measured, False for an estimate."""
    turns: float | None = attrs.field(default=None, eq=False, kw_only=True)
    """How many turns a typical game has; None where it rarely ends, or nobody knows."""

    def length(self, people: int) -> str:
        """How long a match takes with so many people playing, such as `about 5 min`."""
        if self.turns is None:
            return tr("rarely ends") if self.verdict == "rarely ends" else ""
        seconds = people * _PERSON_SECONDS + (2 - people) * _COMPUTER_SECONDS
        minutes = self.turns / 2 * seconds / 60
        step = 1 if minutes < _ROUNDED_FROM else 5
        return _about(max(1, round(minutes / step)) * step)


@functools.cache
def _about(minutes: int) -> str:
    return trn("about {count} min", "about {count} min", minutes)


def ends_in_good_time(outlook: Outlook) -> bool:
    """Whether the rules can be recommended, and a match under them rated."""
    return outlook.turns is not None and outlook.suggestion is None


def outlook_from(figures: Figures, formation: Formation, *, searching: bool) -> Outlook:
    """The outlook according to a variant's measurements."""
    kind = SEARCHING if searching else GREEDY
    sample = figures.samples[kind].get(formation.target_mask(BLUE))
    sample = sample or _estimate(figures, kind, formation.cell_count, len(formation.shared))
    suggestion = None if sample.in_time >= LEAST_IN_TIME else figures.suggestion
    return _worded(sample, kind, figures.max_turns, suggestion)


def first_match_outlook(figures: Figures, formation: Formation, opponent: str) -> Outlook | None:
    """If they have a person against `opponent` here as the first match, that match's own."""
    sample = figures.first_match.get((opponent, formation.target_mask(BLUE)))
    return _worded(sample, _FIRST_MATCH, figures.max_turns, None) if sample else None


@functools.lru_cache(maxsize=1024)
def _worded(sample: Sample, kind: str, max_turns: int, suggestion: str | None) -> Outlook:
    rate, turns, measured = sample.finish_rate, sample.median_turns, sample.games > 0
    ends = _how_many_end(sample, kind, max_turns)
    if rate <= _RARELY_UP_TO or turns is None:
        return Outlook("rarely ends", ends, suggestion, measured)
    verdict = "quick" if rate >= QUICK_FROM and turns <= _QUICK_TURNS else "long"
    # Under rules that can stall, similar formations say little of how long this one takes.
    known = turns if measured or suggestion is None else None
    typical = trn(
        "A typical one has {count} turn.", "A typical one has {count} turns.", round(turns)
    )
    return Outlook(verdict, joined([ends, typical]), suggestion, measured, turns=known)


def _how_many_end(sample: Sample, kind: str, turns: int) -> str:
    share, games = sample.finish_rate, sample.games
    if not games and kind == SEARCHING:
        return tr(
            "Estimated from similar formations: when both sides defend, "
            "{share:.0%} of games end within {turns} turns.",
            share=share,
            turns=turns,
        )
    if not games:
        return tr(
            "Estimated from similar formations: when neither side looks ahead, "
            "{share:.0%} of games end within {turns} turns.",
            share=share,
            turns=turns,
        )
    counts = {"ended": round(share * games), "games": games, "turns": turns}
    if kind == SEARCHING:
        return tr(
            "When both sides defend, {ended} of {games} games ended within {turns} turns.", **counts
        )
    if kind == GREEDY:
        return tr(
            "When neither side looks ahead, {ended} of {games} games ended within {turns} turns.",
            **counts,
        )
    return tr(
        "Against this opponent, {ended} of {games} games ended within {turns} turns.", **counts
    )


@functools.cache
def _estimate(figures: Figures, kind: str, cells: int, shared: int) -> Sample:
    def unlikeness(other: Sample) -> int:
        gulf = _SHARING_GULF * (bool(other.shared) != bool(shared))
        return gulf + abs(other.cells - cells) + abs(other.shared - shared)

    nearest = sorted(figures.samples[kind].values(), key=unlikeness)[:_NEIGHBOURS]
    lengths = [n.median_turns * cells / n.cells for n in nearest if n.median_turns]
    turns = min(statistics.median(lengths), figures.max_turns) if lengths else None
    return Sample(cells, shared, statistics.fmean(n.finish_rate for n in nearest), turns)
