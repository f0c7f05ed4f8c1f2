"""The `published-learning` baseline."""

from typing import NamedTuple

import creator_core as cc
from creator_arena.baselines.distances import indexes, table_to
from creator_arena.baselines.noise import noisy_best

_NOISE = 1.0


class Weights(NamedTuple):
    """What landing on the target and capturing earn, and what a square of distance costs."""

    placing: float
    capturing: float
    distance: float


def weights_for(moves: int, captures: int, intrusions: int) -> Weights:
    """The weights against an opponent with these counts. An intrusion ends on our target."""
    if moves < 2:
        return Weights(100, 40, 2)
    if captures / moves > 0.35:
        return Weights(140, 25, 3.5)
    if intrusions / moves > 0.40:
        return Weights(80, 75, 2)
    return Weights(100, 45, 2.5)


class PublishedLearning:
    """Picks one of four sets of weights by what the opponent has done in this game."""

    def __init__(self) -> None:
        self._team: cc.Team | None = None
        self._turns_counted = 0
        self._last_counted: cc.PlayedTurn | None = None
        self._counts = (0, 0, 0)

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move after noise."""
        position, team, moves = turn.position, turn.team, cc.MoveSet.of(turn.moves)
        placing, capturing, per_square = weights_for(*self.count(turn))
        unheld = turn.formation.target_mask(team) & ~position.occupancy(team)
        enemies, distance = position.occupancy(team.opponent), table_to(unheld)
        reach = moves.reach()
        # Under all four sets of weights, placing a pawn beats anything else by more than the noise.
        scores = {
            at: (-per_square * distance[at] or placing) + capturing * (enemies >> at & 1)
            for at in indexes(reach & unheld or reach)
        }
        hopeless = max(scores.values()) - _NOISE
        hopeful = sum(1 << at for at, score in scores.items() if score > hopeless)
        pairs = moves.restricted(destinations=hopeful).index_pairs()
        return noisy_best([(scores[to], origin, to) for origin, to in pairs], _NOISE, turn.rng)

    def count(self, turn: cc.Turn) -> tuple[int, int, int]:
        """The opponent's moves, captures and intrusions in this game. A pass is not a move."""
        history, team, start = turn.history, turn.team, self._turns_counted
        # Identity, not equality: another game may hold an equal turn after a different past.
        continues = 0 < start <= len(history) and history[start - 1] is self._last_counted
        if not continues or team is not self._team:
            start, self._counts = 0, (0, 0, 0)
        moves, captures, intrusions = self._counts
        target = turn.formation.target_mask(team)
        for played in history[start:]:
            self._last_counted = played
            if played.move is not None and played.before.to_move is not team:
                moves += 1
                captures += played.captured
                intrusions += target >> played.move.destination.index & 1
        self._team, self._turns_counted = team, len(history)
        self._counts = moves, captures, intrusions
        return self._counts
