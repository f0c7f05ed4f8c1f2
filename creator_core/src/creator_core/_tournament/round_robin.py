"""A round robin's round: Berger's table, mended where people have come late or gone."""

import collections
import itertools
from collections.abc import Collection, Sequence

from creator_core._tournament.matching import cheapest
from creator_core._tournament.standings import Pairing, System, encounters


def unmet(players: Sequence[str], played: Sequence[Pairing]) -> list[tuple[str, str]]:
    """The pairs that have yet to be paired. A round robin is over when there are none."""
    met = {frozenset((each.blue, each.red)) for each in played}
    return [pair for pair in itertools.combinations(players, 2) if frozenset(pair) not in met]


def round_robin_round(
    entrants: Sequence[str], absent: Collection[str], played: Sequence[Pairing]
) -> list[tuple[str, str | None]]:
    """BLUE and RED for each board, and then any bye. `entrants` keep their order between rounds."""
    met = encounters(System.ROUND_ROBIN, played)
    seats = [each for each in entrants if met[each] or each not in absent]
    players = [each for each in seats if each not in absent]
    wanted = [(seats.index(a), seats.index(b)) for a, b in unmet(players, played)]
    # All sit in a circle that turns, but for the last, or an empty chair.
    circle, turn = len(seats) - 1 + len(seats) % 2, max((it.round for it in played), default=0)
    to_play = collections.Counter(seat for pair in wanted for seat in pair)
    rests = [sum(not each.opponent for each in met[player]) for player in seats]
    costs = {
        (a, b): (
            2 * turn - rests[a] - rests[b],
            2 * len(seats) - to_play[a] - to_play[b],
            (a + (a if b == circle else b) - turn) % circle != 0,
        )
        for a, b in wanted
    }

    def lean(seat: int) -> int:
        return sum(1 if each.is_blue else -1 for each in met[seats[seat]] if each.opponent)

    boards: list[tuple[str, str | None]] = []
    for a, b in cheapest(costs):
        is_blue = 2 * a < circle if b == circle else (a + b) % 2 == 1
        if lean(a) != lean(b) and max(abs(lean(a)), abs(lean(b))) > 1:
            is_blue = lean(a) < lean(b)
        boards.append((seats[a], seats[b]) if is_blue else (seats[b], seats[a]))
    idle = set(players).difference(*boards)
    # While latecomers catch up, the many who have nobody left to meet are not said to rest.
    return boards + [(each, None) for each in idle if len(idle) == 1]
