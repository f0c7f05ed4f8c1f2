"""Many games played side by side, giving TD(λ) targets for the positions in them."""

import random
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

import creator_core as cc
from creator_ai_advanced.candidates import propose
from creator_ai_advanced.evaluation import DISCOUNT, Evaluator, sign
from creator_ai_advanced.features import Floats

LAMBDA = 0.7
_EXPLORATION = 0.03
_LONGEST = 240
_DISCOUNTS = np.array([DISCOUNT, 1], np.float32)


@attrs.define
class Game:
    """A game in play. The teams in `greedy` grab the best score, and ignore the network."""

    position: cc.Position
    greedy: frozenset[cc.Team]
    positions: list[cc.Position] = attrs.Factory(list)
    best_outputs: list[Floats] = attrs.Factory(list)
    """After each position, the outputs for the move that the target follows."""
    on_policy: list[bool] = attrs.Factory(list)

    def targets(self) -> Floats:
        """The λ-return of each position, for its side to move."""
        returns, later = [], self.best_outputs[-1]
        for best, followed in zip(self.best_outputs[::-1], self.on_policy[::-1], strict=True):
            # What happened after a worse move says nothing of this position's value.
            trust = LAMBDA if followed else 0
            later = _DISCOUNTS * ((1 - trust) * best + trust * later)
            returns.append(later)
        signs = np.array([sign(position.to_move) for position in self.positions], np.float32)
        return np.array(returns[::-1], np.float32).T * signs


def advance(
    games: Sequence[Game],
    evaluator: Evaluator,
    rng: random.Random,
    exploration: float = _EXPLORATION,
) -> Iterator[int]:
    """Play one turn of every game, and yield the index of each that is over or broken off."""
    options = [_options(evaluator.variant, game.position, rng) for game in games]
    values = evaluator.value([position for afters in options for position in afters])
    start = 0
    for index, (game, afters) in enumerate(zip(games, options, strict=True)):
        team = game.position.to_move
        best = chosen = int((values.worth[start : start + len(afters)] * sign(team)).argmax())
        if team in game.greedy:
            chosen = _greediest(afters, team, rng)
        elif rng.random() < exploration:
            chosen = rng.randrange(len(afters))
        # Until the network knows anything, games between greedy teams are taken as they go.
        if len(game.greedy) == len(cc.Team):
            best = chosen
        game.positions.append(game.position)
        game.best_outputs.append(values.outputs[:, start + best].copy())
        game.on_policy.append(chosen == best)
        game.position = afters[chosen]
        if values.finished[start + chosen] or len(game.positions) >= _LONGEST:
            yield index
        start += len(afters)


def _options(variant: cc.Variant, position: cc.Position, rng: random.Random) -> list[cc.Position]:
    roll = rng.choice(cc.ROLLS)
    legal = variant.legal_moves(position, roll)
    moves = [move for move in propose(variant, position, roll) if move in legal] or legal[:3]
    return [variant.apply(position, move) for move in moves] or [variant.pass_turn(position)]


def _greediest(afters: Sequence[cc.Position], team: cc.Team, rng: random.Random) -> int:
    def greed(index: int) -> float:
        after = afters[index]
        return 3 * after.score(team) - 2 * after.score(team.opponent) + rng.random()

    return max(range(len(afters)), key=greed)
