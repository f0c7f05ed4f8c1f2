"""A one-move player whose evaluation improves with every match."""

import numpy as np

import creator_core as cc
from creator_ai_learning.habits import RECENT_TURNS, habits_of
from creator_ai_learning.memory import Experience, recall, write
from creator_ai_learning.shortlist import shortlist
from creator_ai_learning.survey import seen_by, survey
from creator_ai_learning.training import learn
from creator_core.arrays import Kernel, Moves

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
        kernel = Kernel(variant)
        moves, approaches = zip(*shortlist(turn, kernel.rules.distances), strict=True)
        afters = seen_by([team], kernel.apply(kernel.pack([position]), Moves.of(moves)))
        purpose = _PER_PLACED * afters.scores[0] + _PER_APPROACH * np.array(approaches)
        worths = survey(kernel, afters, [habits]) @ weights + _haste(position) * purpose
        best: cc.Move = moves[worths.argmax()]
        return best

    def finish(self, ending: cc.Ending) -> None:
        """Learn from both sides' moves, unless the match had hardly begun."""
        if len(ending.history) < _SHORTEST_LESSON:
            return
        variants = recall(ending.memory)
        experience = variants.pop(ending.variant.id, Experience())
        variants[ending.variant.id] = learn(experience, ending)
        write(ending.memory, variants)


def _haste(position: cc.Position) -> float:
    """1, and rising for a side that leads a long game, so that no weights can make it dawdle."""
    if position.score(position.to_move) <= position.score(position.to_move.opponent):
        return 1.0
    return 1 + max(0, position.turn_count - _PATIENT_TURNS) / _TURNS_PER_HASTE
