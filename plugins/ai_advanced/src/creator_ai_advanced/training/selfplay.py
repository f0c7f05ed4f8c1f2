"""Many games played side by side, giving TD(λ) targets for the positions in them."""

import random
from collections.abc import Mapping, Sequence

import attrs
import numpy as np

import creator_core as cc
from creator_ai_advanced.evaluation import DISCOUNT, Evaluator, sign
from creator_ai_advanced.network import Floats
from creator_ai_advanced.training.styles import Style
from creator_ai_advanced.tree import Node, expand, nodes_for

LAMBDA = 0.9
_DISCOUNTS = np.array([DISCOUNT, 1])


@attrs.define
class Step:
    """A position in a game, and the judge's two outputs for it."""

    position: cc.Position
    glance: tuple[float, float]
    """Of the position itself."""
    ahead: tuple[float, float]
    """The mean over the six rolls, of the best reply."""
    followed: bool
    """Whether the best reply to the roll was then played."""


@attrs.define
class Game:
    """A game in play."""

    node: Node
    styles: Mapping[cc.Team, Style]
    steps: list[Step] = attrs.Factory(list)

    def targets(self) -> Floats:
        """The λ-return of each position, for its side to move, with the dice's luck taken out.

        Only the judge's later error is carried back, not which roll came.
        """
        returns, misjudged = [], np.zeros(2)
        for step in reversed(self.steps):
            # What happened after a worse move says nothing of this position's value.
            target = _DISCOUNTS * (step.ahead + LAMBDA * step.followed * misjudged)
            misjudged = target - step.glance
            returns.append(target * sign(step.position.to_move))
        return np.clip(np.array(returns[::-1], np.float32).T, -1, 1)


def advance(games: Sequence[Game], evaluator: Evaluator, rng: random.Random) -> None:
    """Play one turn of every game."""
    variant = evaluator.variant
    expand([game.node for game in games], evaluator)
    strayed: list[tuple[Game, cc.Position]] = []
    for game in games:
        node, position, roll = game.node, game.node.position, rng.choice(cc.ROLLS)
        legal = cc.MoveSet.of(variant.legal_moves(position, roll))
        move = game.styles[position.to_move](position, legal, rng) if legal else None
        best = [options[0] for options in node.replies]
        ahead = sum(reply.discounted for reply in best) / len(best), node.expected_result()
        game.steps.append(Step(position, (node.discounted, node.result), ahead, move is None))
        game.node = best[cc.ROLLS.index(roll)]
        if move:
            strayed.append((game, variant.apply(position, move)))
    if strayed:
        nodes = nodes_for([after for _, after in strayed], evaluator)
        for (game, _), node in zip(strayed, nodes, strict=True):
            game.node = node
