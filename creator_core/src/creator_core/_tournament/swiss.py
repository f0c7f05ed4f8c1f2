"""A Swiss round: players meet others who have scored alike."""

import collections
import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from creator_core._tournament.looking_ahead import leaving_room
from creator_core._tournament.matching import Pair, cheapest
from creator_core._tournament.standings import Encounter, Pairing, System, encounters, points_of

# Weighing every pair of 256 takes seconds.
_LARGEST_WEIGHED_WHOLE, _LIKELY_OPPONENTS = 64, 6


class _Player(NamedTuple):
    id: str
    half_points: int
    met: collections.Counter[str | None]
    sides: list[int]
    """1 for each game as BLUE, and -1 as RED."""

    @classmethod
    def of(cls, id: str, own: Sequence[Encounter]) -> Self:
        sides = [1 if each.is_blue else -1 for each in own if each.opponent]
        met = collections.Counter(each.opponent for each in own)
        return cls(id, round(2 * points_of(own)), met, sides)

    @property
    def lean(self) -> int:
        """Above 0 if they are due RED, below if BLUE; beyond 3, they must have it."""
        return 3 * sum(self.sides) + sum(self.sides[-1:]) * (1 + (abs(sum(self.sides[-2:])) == 2))


def swiss_round(
    players: Sequence[str], played: Sequence[Pairing], rounds_after: int
) -> list[tuple[str, str | None]]:
    """BLUE and RED for each board, from the top, and then any bye. Give the strongest first."""
    met = encounters(System.SWISS, played)
    field = sorted((_Player.of(id, met[id]) for id in players), key=lambda it: -it.half_points)
    costs = _costs(field)
    if len(field) > _LARGEST_WEIGHED_WHOLE:
        pairs = _among_likely(costs, (len(field) + 1) // 2) or cheapest(costs)
    else:
        pairs = leaving_room(costs, rounds_after)
    boards: list[tuple[str, str | None]] = []
    for board, (a, b) in enumerate(pair for pair in pairs if pair[1] < len(field)):
        higher, lower = field[a], field[b]
        is_blue = (higher.lean, board % 2) <= (lower.lean, 0)
        boards.append((higher.id, lower.id) if is_blue else (lower.id, higher.id))
    return boards + [(field[a].id, None) for a, b in pairs if b == len(field)]


def _costs(field: Sequence[_Player]) -> dict[Pair, tuple[int, ...]]:
    """What is wrong with each pair, the gravest first. In an odd field, one more is the bye."""
    peers = collections.Counter(each.half_points for each in field)
    leans, costs = [each.lean for each in field], dict[Pair, tuple[int, ...]]()
    for (a, higher), (b, lower) in itertools.combinations(enumerate(field), 2):
        clash = min(abs(leans[a]), abs(leans[b])) * (leans[a] * leans[b] > 0)
        gap = higher.half_points - lower.half_points
        # Among equals the top half meets the bottom half; else the last meets the next first.
        apart = 0 if gap else peers[higher.half_points] // 2
        repeats = higher.met[lower.id]
        costs[a, b] = (
            0,
            repeats,
            int(clash > 4 or clash == 2),
            0,
            gap**2,
            clash,
            (b - a - apart) ** 2,
        )
    if len(field) % 2:
        fewest = min(each.met[None] for each in field)
        for a, player in enumerate(field):
            gap, is_new = player.half_points - field[-1].half_points, not player.met
            below = len(field) - 1 - a
            costs[a, len(field)] = player.met[None] - fewest, 0, 0, is_new, 2 * gap**2, 0, below**2
    return costs


def _among_likely(costs: Mapping[Pair, Sequence[int]], boards: int) -> list[Pair] | None:
    """The best round of neighbours and of each player's best opponents, unless a fault is grave."""
    likely, seen = {}, collections.Counter[int]()
    for a, b in sorted(costs, key=lambda pair: tuple(costs[pair])):
        if min(seen[a], seen[b], b - a - 1) < _LIKELY_OPPONENTS and not any(costs[a, b][:3]):
            likely[a, b] = costs[a, b]
        seen.update((a, b))
    return pairs if len(pairs := cheapest(likely)) == boards else None
