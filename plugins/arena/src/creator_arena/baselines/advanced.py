"""The `published-advanced` baseline."""

from collections.abc import Iterator

import creator_core as cc
from creator_arena.baselines.distances import indexes, table_to
from creator_arena.baselines.lookahead import PER_SQUARE, Forecast, LookAhead
from creator_arena.baselines.noise import Scored

_NOISE = 0.5
_PER_SQUARE_AND_ROLL = PER_SQUARE / len(cc.ROLLS)


def ceilings(look: LookAhead, moves: cc.MoveSet, floor: float) -> Iterator[Scored]:
    """Upper bounds for moves that neither capture nor land on the target, if above `floor`.

    The opponent's best replies to no move at all stay legal after such a move, so they cap it.
    """
    standing = look.standing()
    walks = _walks(standing)
    strays = look.own & ~look.target
    groups = [(strays, standing, walks)]
    for at in indexes(look.own & look.target):
        if (lifted := look.standing(1 << at)).value > floor:
            groups.append((1 << at, lifted, _walks(lifted)))
    for origins, (value, _, forced), walks in groups:
        hopeful = sum(
            1 << at for at in indexes(origins) if value + _PER_SQUARE_AND_ROLL * walks[at] > floor
        )
        if not hopeful:
            continue
        for origin, destination in moves.restricted(origins=hopeful).index_pairs():
            # A pawn that lands where a reply must land is taken, and has no walk left.
            left = 0 if forced >> destination & 1 else walks[destination]
            if (ceiling := value + _PER_SQUARE_AND_ROLL * (walks[origin] - left)) > floor:
                yield ceiling, origin, destination


def _walks(forecast: Forecast) -> bytes:
    """Each square's distance after the best reply, summed over the rolls: 180 at most."""
    total = sum(int.from_bytes(table_to(goals)) for goals in forecast.goals)
    return total.to_bytes(len(cc.SQUARES))


class PublishedAdvanced:
    """Wins if it can, and otherwise expects the opponent's best reply to each roll."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move after noise."""
        position, moves, rng = turn.position, cc.MoveSet.of(turn.moves), turn.rng
        target = turn.formation.target_mask(turn.team)
        nearly_won = position.score(turn.team) + 1 >= turn.variant.score_to_win(turn.formation)
        if nearly_won and (wins := moves.restricted(origins=~target, destinations=target)):
            return rng.choice(wins)

        look = LookAhead(position, turn.variant)
        unbounded = target | look.enemies if look.has_bounds else -1
        best: Scored = (float("-inf"), 0, 0)
        for pair in moves.restricted(destinations=unbounded).index_pairs():
            best = max(best, (look.value(*pair) + _NOISE * rng.random(), *pair))
        if others := moves.restricted(destinations=~unbounded):
            hopeful = sorted(ceilings(look, others, best[0] - _NOISE), reverse=True)
            for ceiling, origin, destination in hopeful:
                if ceiling + _NOISE <= best[0]:
                    break
                noise = _NOISE * rng.random()
                if ceiling + noise > best[0]:
                    best = max(best, (look.value(origin, destination) + noise, origin, destination))
        return cc.Move(cc.SQUARES[best[1]], cc.SQUARES[best[2]])
