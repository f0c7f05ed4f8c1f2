"""Trains Advanced's networks by self-play. It needs momentum and some formations installed."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.features import Encoder
from creator_ai_advanced.network import WEIGHTS_FILE, Networks
from creator_ai_advanced.squares import survey
from creator_ai_advanced.training.judge import JudgeTrainer
from creator_ai_advanced.training.scout import ScoutTrainer
from creator_ai_advanced.training.selfplay import Game, advance
from creator_ai_advanced.training.styles import PAIRINGS
from creator_ai_advanced.tree import nodes_for
from creator_core.arrays import Kernel

_SIDE_BY_SIDE = {"momentum": 54, "classic": 10}
# Low, so that it is the judge's own opinion that the games put to the test.
_LEAD_WEIGHTS = {"momentum": 0.02, "classic": 0.1}
_UNSHARED_SHARE = 0.85
_LONGEST = 240
# Most games are decided long before they end, and the rest of them has less to teach.
_DECIDED, _BREAK_OFF_CHANCE = 0.97, 0.03
_FIRST_RATE, _LAST_RATE = 3e-3, 5e-5
_SCOUT_HASTE = 4
_STEPS_PER_TURN = 2
_SAVE_EVERY = 1000


def train(games: int, seed: int, out: Path) -> None:
    """Play `games` games, saving the networks to `out` as they improve."""
    registry, rng = cc.discover(disable=["user_formations"]), random.Random(seed)
    formations = list(registry.formations.values())
    variants = [registry.variants[id] for id in _SIDE_BY_SIDE]
    kernel, generator = Kernel(variants[0]), np.random.default_rng(seed)
    example = kernel.pack([variants[0].start(formations[0])])
    judge = JudgeTrainer(len(Encoder(kernel).encode(example)), generator)
    scout = ScoutTrainer(len(survey(kernel, example).features), generator)
    networks = Networks(judge.network, scout.network)
    evaluators = [Evaluator(variant, networks, _LEAD_WEIGHTS[variant.id]) for variant in variants]
    tables = {
        each: [_new_game(each, formations, rng) for _ in range(_SIDE_BY_SIDE[each.variant.id])]
        for each in evaluators
    }
    played = 0
    while played < games:
        for evaluator, running in tables.items():
            advance(running, evaluator, rng)
            for index, game in enumerate(running):
                if not _is_over(game, rng):
                    continue
                positions = evaluator.kernel.pack([step.position for step in game.steps])
                judge.remember(evaluator.encoder.encode(positions), game.targets())
                played += 1
                running[index] = _new_game(evaluator, formations, rng)
                if played % _SAVE_EVERY == 0:
                    networks.save(out)
                    print(f"{played:,} of {games:,} games", flush=True)
        [evaluator] = rng.choices(evaluators, list(_SIDE_BY_SIDE.values()))
        scout.study(rng.choice(tables[evaluator]).node.position, evaluator)
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (played / games) ** 1.5
        scout.step(_SCOUT_HASTE * rate)
        for _ in range(_STEPS_PER_TURN):
            judge.step(rate)
    networks.save(out)


def _new_game(evaluator: Evaluator, formations: Sequence[cc.Formation], rng: random.Random) -> Game:
    if evaluator.variant.id == "classic" and rng.random() < _UNSHARED_SHARE:
        # The others never end, and so have little to teach.
        formations = [formation for formation in formations if not formation.shared]
    [(_, styles)] = rng.choices(PAIRINGS, [share for share, _ in PAIRINGS])
    [start] = nodes_for([evaluator.variant.start(rng.choice(formations))], evaluator)
    return Game(start, dict(zip(cc.Team, rng.sample(styles, 2), strict=True)))


def _is_over(game: Game, rng: random.Random) -> bool:
    if game.node.finished or len(game.steps) >= _LONGEST:
        return True
    return abs(game.node.result) > _DECIDED and rng.random() < _BREAK_OFF_CHANCE


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=24_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    train(args.games, args.seed, args.out)
