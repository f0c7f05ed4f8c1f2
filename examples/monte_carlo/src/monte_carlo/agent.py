"""Choosing a move by playing the next few turns many times."""

import math
import random
import time

import creator_core as cc
from monte_carlo.judgement import quick_move, shortlist, worth

CANDIDATES = 8
ROUNDS = 24
TURNS_AHEAD = 4


class MonteCarlo:
    """Plays the move whose playouts end best."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """A win if there is one; else the best of the shortlist."""
        # The effort is counted, so that a seed repeats. The clock can only cut it short.
        deadline = math.inf if turn.seconds is None else time.monotonic() + 0.8 * turn.seconds
        if wins := turn.variant.winning_moves(turn.position, turn.roll):
            return wins[0]
        starts = {
            move: turn.variant.apply(turn.position, move) for move in shortlist(turn, CANDIDATES)
        }
        totals = dict.fromkeys(starts, 0.0)
        for _ in range(ROUNDS):
            if time.monotonic() >= deadline:
                break
            # Every candidate meets the same dice, so that luck cancels out.
            rolls, seed = turn.rng.choices(cc.ROLLS, k=TURNS_AHEAD), turn.rng.random()
            for move, start in starts.items():
                end = play_out(turn.variant, start, rolls, random.Random(seed))
                totals[move] += worth(turn.variant, end, turn.team)
        return max(totals, key=totals.__getitem__)


def play_out(
    variant: cc.Variant, position: cc.Position, rolls: list[int], rng: random.Random
) -> cc.Position:
    """Where hasty play leads with these rolls. Every rule comes from the variant."""
    for roll in rolls:
        if variant.outcome(position):
            break
        if moves := variant.legal_moves(position, roll):
            position = variant.apply(position, quick_move(position, cc.MoveSet.of(moves), rng))
        else:
            position = variant.pass_turn(position)
    return position
