"""Trains Advanced's network by self-play. It needs momentum and some formations installed."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.features import Encoder
from creator_ai_advanced.network import WEIGHTS_FILE
from creator_ai_advanced.training.learner import Learner
from creator_ai_advanced.training.selfplay import Game, advance

_SIDE_BY_SIDE = {"momentum": 52, "classic": 12}
_GREEDY_GAMES = 400
_GREEDY_OPPONENT_SHARE = 0.2
_UNSHARED_SHARE = 0.85
_FIRST_RATE, _LAST_RATE = 1e-3, 5e-5
_STEPS_PER_TURN = 2
_SAVE_EVERY = 500


def train(games: int, seed: int, out: Path) -> None:
    """Play `games` games, saving the network to `out` as it improves."""
    registry, rng = cc.discover(disable=["user_formations"]), random.Random(seed)
    formations = list(registry.formations.values())
    variants = [registry.variants[id] for id in _SIDE_BY_SIDE]
    inputs = len(Encoder(variants[0]).encode([variants[0].start(formations[0])])[0])
    learner = Learner(inputs, seed)
    tables = [
        (
            Evaluator(variant, learner.network),
            [_new_game(variant, formations, 0, rng) for _ in range(_SIDE_BY_SIDE[variant.id])],
        )
        for variant in variants
    ]
    played = 0
    while played < games:
        for evaluator, running in tables:
            for index in list(advance(running, evaluator, rng)):
                game = running[index]
                learner.remember(evaluator.encoder.encode(game.positions)[0], game.targets())
                played += 1
                running[index] = _new_game(evaluator.variant, formations, played, rng)
                if played % _SAVE_EVERY == 0:
                    learner.network.save(out)
                    print(f"{played:,} of {games:,} games", flush=True)
        for _ in range(_STEPS_PER_TURN):
            learner.step(_FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (played / games) ** 1.5)
    learner.network.save(out)


def _new_game(
    variant: cc.Variant, formations: Sequence[cc.Formation], played: int, rng: random.Random
) -> Game:
    if variant.id == "classic" and rng.random() < _UNSHARED_SHARE:
        # The others never end, and so have little to teach.
        formations = [formation for formation in formations if not formation.shared]
    greedy = []
    if played < _GREEDY_GAMES:
        greedy = list(cc.Team)
    elif rng.random() < _GREEDY_OPPONENT_SHARE:
        greedy = [rng.choice(list(cc.Team))]
    return Game(variant.start(rng.choice(formations)), frozenset(greedy))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=16_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    train(args.games, args.seed, args.out)
