"""A one-move player whose evaluation improves with every match."""

import operator

import creator_core as cc
from creator_ai_learning.features import Surveyor
from creator_ai_learning.habits import RECENT_TURNS, habits_of
from creator_ai_learning.memory import Experience, recall, write
from creator_ai_learning.shortlist import shortlist

# Never learnt: a chance of winning is no reason to hurry, and a leader must still finish.
_PER_PLACED = 0.25
_PER_APPROACH = 0.02
_PATIENT_TURNS = 100
_TURNS_PER_HASTE = 20
_SHORTEST_LESSON = 6


class LearningAgent:
    """Takes a win; else plays the shortlisted move that leaves the best position."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move by what it has learnt, and by how this opponent has been playing."""
        position, variant, team = turn.position, turn.variant, turn.team
        if wins := variant.winning_moves(position, turn.roll):
            return wins[0]
        weights = recall(turn.memory).get(variant.id, Experience()).weights
        habits = habits_of(team.opponent, turn.history[-RECENT_TURNS:])
        surveyor = Surveyor(variant, turn.formation)
        haste = _haste(position)

        def worth(candidate: tuple[cc.Move, float]) -> float:
            move, approach = candidate
            after = variant.apply(position, move)
            value: float = sum(map(operator.mul, weights, surveyor.features(after, team, habits)))
            return value + haste * (_PER_PLACED * after.score(team) + _PER_APPROACH * approach)

        return max(shortlist(turn, surveyor.reach), key=worth)[0]

    def finish(self, ending: cc.Ending) -> None:
        """Learn from both sides' moves, unless the match had hardly begun."""
        if len(ending.history) < _SHORTEST_LESSON:
            return
        from creator_ai_learning.training import learn  # Here, since numpy is slow to import.

        variants = recall(ending.memory)
        experience = variants.pop(ending.variant.id, Experience())
        variants[ending.variant.id] = learn(experience, ending)
        write(ending.memory, variants)


def _haste(position: cc.Position) -> float:
    """1, and rising for a side that leads a long game, so that no weights can make it dawdle."""
    if position.score(position.to_move) <= position.score(position.to_move.opponent):
        return 1.0
    return 1 + max(0, position.turn_count - _PATIENT_TURNS) / _TURNS_PER_HASTE
