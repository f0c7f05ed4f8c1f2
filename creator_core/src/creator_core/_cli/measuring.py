"""Which games tell whether a variant's matches end, and what they add up to."""

import math
import statistics
from collections.abc import Sequence
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._board.team import Team
from creator_core._errors import CreatorError, UnknownIdError
from creator_core._match.dice import SeededDice
from creator_core._plugins.registry import FIRST_FORMATION, Registry
from creator_core._rules import figures
from creator_core._rules.figures import GREEDY, SEARCHING
from creator_core._rules.outlook import LEAST_IN_TIME, QUICK_FROM
from creator_core._rules.variant import Variant
from creator_core._runner.worker import WorkerContext
from creator_core._table.table import Table

MAX_TURNS, IN_TIME_TURNS = 400, 200
FEW_GAMES, MANY_GAMES = 20, 100
TURN_SECONDS = 30.0
AGENTS = {GREEDY: "published-basic", SEARCHING: "advanced:level=6"}
_FIRST_MATCH = "first_match"
_NEWCOMER, _FIRST_OPPONENT = "advanced:level=3", "advanced:level=1"
_RULES_THAT_END = "momentum"


@attrs.define(eq=False)
class Series:
    """The games of two agents on one formation. A game's number is its seed."""

    players: str
    formation: Formation
    agents: tuple[str, str]
    lengths: list[int | None] = attrs.Factory(list)
    """Each game's turns; None if it was unfinished."""

    @property
    def key(self) -> str:
        """What it is saved under."""
        return " ".join([*self.agents, str(self.formation)])

    @property
    def finished(self) -> int:
        """How many games ended."""
        return len(self.lengths) - self.lengths.count(None)

    @property
    def in_time(self) -> int:
        """How many ended in good time."""
        return sum(turns is not None and turns <= IN_TIME_TURNS for turns in self.lengths)

    def games_left(self, most: int) -> int:
        """Up to `most`. Once too many are late, more are played only for a median."""
        if len(self.lengths) - self.in_time > MANY_GAMES - LEAST_IN_TIME:
            most = FEW_GAMES if self.finished else 0
        return max(0, most - len(self.lengths))

    def result(self) -> dict[str, Any]:
        """As the file has it."""
        # Of all games: that of the finished ones alone would make a match that drags look short.
        median = statistics.median(math.inf if each is None else each for each in self.lengths)
        return {
            "games": len(self.lengths),
            "in_time": self.in_time,
            "finished": self.finished,
            "median_turns": median if math.isfinite(median) else None,
        }


def standard_formations(registry: Registry) -> list[Formation]:
    """The built-in ones, whatever else is installed, so that all variants are measured alike."""
    formations = registry.formations
    return [formations[id] for id in formations if formations.provider(id) == "patterns_builtin"]


def plan(variant: Variant, registry: Registry) -> list[Series]:
    """Both kinds of player against themselves, on each formation."""
    needs = "Measuring needs the plugins patterns_builtin, ai_advanced and arena."
    try:
        first = registry.formations[FIRST_FORMATION]
        for agent in AGENTS.values():
            registry.opponent(agent)
    except UnknownIdError as error:
        raise CreatorError(f"{needs} See `creator plugins` for the one that is missing.") from error
    series = [
        Series(players, formation, (agent, agent))
        for formation in standard_formations(registry)
        for players, agent in AGENTS.items()
    ]
    if variant.id == Variant.id:
        series.append(Series(_FIRST_MATCH, first, (_NEWCOMER, _FIRST_OPPONENT)))
    return series


def always_ends(series: Sequence[Series]) -> bool:
    """Whether nearly all games ended on every formation, so that the rules suit any."""
    firsts = (each.lengths[:FEW_GAMES] for each in series)
    return all(len(each) - each.count(None) >= QUICK_FROM * FEW_GAMES for each in firsts)


def game_length(
    context: WorkerContext, variant: str, formation: Formation, names: tuple[str, str], seed: int
) -> int | None:
    """A game's turns; None if it is unfinished. Odd seeds swap the sides."""
    registry, dice = context.registry, SeededDice(f"{formation.id}:{seed}")
    seated = zip(Team, names[::-1] if seed % 2 else names, strict=True)
    agents = {team: registry.opponent(name).create() for team, name in seated}
    table = Table(formation, registry.variants[variant], dice=dice, seed=seed)
    while not table.outcome and len(table.history) < MAX_TURNS:
        context.checkpoint(None, TURN_SECONDS)
        table.roll()
        if table.pending_roll:
            table.play(agents[table.position.to_move].choose(table.turn()))
    return len(table.history) if table.outcome else None


def file_text(series: Sequence[Series], fingerprint: str) -> str:
    """The measurements, once all is played."""
    suggestion = None if always_ends(series) else _RULES_THAT_END
    head: dict[str, Any] = {"max_turns": MAX_TURNS, "suggestion": suggestion}
    head |= {"fingerprint": fingerprint} if fingerprint else {}
    rows: dict[str, dict[str, Any]] = {}
    for each in series:
        text = str(each.formation)
        if each.players == _FIRST_MATCH:
            head[_FIRST_MATCH] = {"formation": text, "opponent": each.agents[1], **each.result()}
        else:
            rows.setdefault(text, {})[each.players] = each.result()
    return figures.as_text(head, rows)
