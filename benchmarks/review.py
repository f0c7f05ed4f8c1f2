"""The coach's review: its processor time, and what its grades catch in lopsided play.

Set OPENBLAS_NUM_THREADS=1, as the game's workers do.
"""

import argparse
import random
import time

import creator_core as cc
from creator_ai_advanced.coach.analyst import Coach
from creator_variants_builtin.momentum import Momentum

PLAYERS = ("advanced", "advanced"), ("advanced:level=5", "basic"), ("learning", "advanced:level=3")
_VARIANT = Momentum()


def games(count: int) -> list[tuple[str, cc.PlayedTurn]]:
    """Every move of some games, each with its player."""
    registry, rng, moves = cc.discover(), random.Random(1), []
    for seed in range(count):
        names = dict(zip(cc.Team, PLAYERS[seed % len(PLAYERS)], strict=True))
        formation = rng.choice(list(registry.formations.values()))
        table = cc.Table(formation, _VARIANT, dice=cc.SeededDice(seed), seed=seed)
        while not table.outcome:
            table.roll()
            name = names[table.position.to_move]
            moves.append((name, table.play(registry.opponent(name).create().choose(table.turn()))))
    return moves


def timed(turns: list[cc.PlayedTurn]) -> tuple[float, list[cc.TurnReview]]:
    """The processor's seconds for 100 turns, and the reviews."""
    started = time.process_time()
    reviews = [Coach().review_turn(turn, _VARIANT) for turn in turns]
    return 100 * (time.process_time() - started) / len(turns), reviews


def idle(turn: cc.PlayedTurn) -> cc.PlayedTurn:
    """The turn spent on shuffling a pawn within its home rows."""
    home = cc.mask_of(turn.team.home)
    moves = cc.MoveSet.of(_VARIANT.legal_moves(turn.before, turn.roll)).restricted(
        origins=home, destinations=home
    )
    return cc.PlayedTurn.play(_VARIANT, turn.before, turn.roll, moves[0])


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=18)
    names, turns = zip(*games(parser.parse_args().games), strict=True)
    seconds, reviews = timed(list(turns))
    print(f"{len(turns)} turns: {seconds:.2f} s of processor time for 100")
    far_ahead = [(n, r) for n, r in zip(names, reviews, strict=True) if (r.chance or 0) > 0.95]
    for label, graded in (
        ("Advanced's moves", [review for name, review in far_ahead if name == "advanced"]),
        ("idle moves", timed([idle(review.turn) for _, review in far_ahead])[1]),
    ):
        good = sum(review.grade == "good" for review in graded)
        print(f"above 95%, {label} graded good: {good} of {len(graded)}")


if __name__ == "__main__":
    main()
