"""Points, tie-breaks, places and the crosstable."""

import collections
import enum
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from creator_core._message import tr, trc


class System(enum.StrEnum):
    """Who meets whom."""

    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"


class Pairing(NamedTuple):
    """A game of a tournament; or, with no `red`, a bye."""

    round: int
    blue: str
    red: str | None
    score: float | None = None
    """BLUE's, once there is a result: 1, 0.5 or 0."""


class Encounter(NamedTuple):
    """A `Pairing` as one of its players sees it. A bye has no `opponent`."""

    round: int
    opponent: str | None
    is_blue: bool
    points: float | None


class Standing(NamedTuple):
    """A line of the table. Its `encounters` are that line of the crosstable."""

    player: str
    place: int
    points: float
    tie_breaks: tuple[float, ...]
    encounters: Sequence[Encounter]


_OPPONENTS = tr("Buchholz"), tr("It counts the points of all your opponents.")
_BEATEN = (
    tr("Sonneborn-Berger"),
    tr("It counts the points of those you beat, and half of those you drew with."),
)
_WINS = trc("tie-break", "Wins"), tr("It counts the games you won.")

TIE_BREAKS = {System.SWISS: (_OPPONENTS, _BEATEN), System.ROUND_ROBIN: (_BEATEN, _WINS)}
"""The name of each, and what it counts, in the order in which they apply."""


def encounters(system: System, pairings: Iterable[Pairing]) -> dict[str, list[Encounter]]:
    """By player; one who has had none has an empty list. Only a Swiss's bye scores."""
    found = collections.defaultdict(list)
    for round, blue, red, score in pairings:
        if red is None:
            found[blue].append(Encounter(round, None, False, float(system is System.SWISS)))
        else:
            found[blue].append(Encounter(round, red, True, score))
            found[red].append(Encounter(round, blue, False, None if score is None else 1 - score))
    return found


def points_of(own: Iterable[Encounter]) -> float:
    """A game that goes on is worth nothing yet."""
    return sum((each.points or 0.0 for each in own), 0.0)


def standings(
    system: System, players: Sequence[str], pairings: Iterable[Pairing]
) -> list[Standing]:
    """The best first. Those equal on points and every tie-break share a place, in their order."""
    met = encounters(system, pairings)
    points = {player: points_of(met[player]) for player in players}

    def merit(player: str) -> tuple[float, ...]:
        games = [
            (points[each.opponent], each.points)
            for each in met[player]
            if each.opponent is not None and each.points is not None
        ]
        counts = {
            _OPPONENTS: sum(theirs for theirs, _ in games),
            _BEATEN: sum(theirs * own for theirs, own in games),
            _WINS: sum(own == 1 for _, own in games),
        }
        return points[player], *(float(counts[each]) for each in TIE_BREAKS[system])

    merits, places = {player: merit(player) for player in players}, dict[object, int]()
    table = []
    for line, player in enumerate(sorted(players, key=merits.__getitem__, reverse=True), 1):
        place = places.setdefault(merits[player], line)
        table.append(Standing(player, place, points[player], merits[player][1:], met[player]))
    return table
