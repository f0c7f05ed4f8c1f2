"""A linear policy: a move scores what leaving its origin does, plus what landing does."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
import creator_rl
from creator_core import arrays

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]

WEIGHTS = Path(__file__).with_name("weights.json")
SQUARES = len(cc.SQUARES)
# A weight for each (leaving or landing, kind of square, thing in sight of it).
SHAPE = 2, 5, 7

# By (square, square), the chance of a roll that reaches from one to the other.
_LENGTHS = arrays.LENGTHS[:SQUARES, :SQUARES].astype(np.float32)
_REACH = np.where(_LENGTHS > 0, (7 - _LENGTHS).clip(0) / 6, 0)
# By action, its two squares. A pass, which is never a choice, borrows the last square.
_DESTINATIONS = arrays.DESTINATIONS[:6, :SQUARES].transpose(0, 2, 1)
ORIGINS = np.arange(creator_rl.ACTIONS) % SQUARES
DESTINATIONS = np.append(_DESTINATIONS, SQUARES - 1)


def leads(observations: NDArray[np.uint8]) -> Integers:
    """How many more target squares the mover holds than the enemy."""
    held = (observations[:, :2] & observations[:, 2:4]).sum(axis=(2, 3), dtype=np.int64)
    lead: Integers = held[:, 0] - held[:, 1]
    return lead


def features(observations: NDArray[np.uint8]) -> tuple[Floats, Floats]:
    """By (game, feature, square): what kind of square it is, and what lies a move away."""
    planes = observations[:, :4].reshape(-1, 4, SQUARES).astype(np.float32)
    own, enemy, target, their_target = planes.swapaxes(0, 1)
    held, their_held, ones = own * target, enemy * their_target, np.ones_like(own)
    is_behind = leads(observations)[:, None] <= 0
    kinds = [ones, target, enemy, their_held, their_held * is_behind]
    sets = [held, target - held, own - held, their_held, their_target - their_held, enemy]
    in_reach = (np.stack(sets, axis=1).reshape(-1, SQUARES) @ _REACH).reshape(-1, 6, SQUARES)
    # The first pawn in reach matters more than the fifth.
    sights = np.concatenate([ones[:, None], in_reach / (1 + in_reach)], axis=1)
    return np.stack(kinds, axis=1), sights


def scores(
    weights: Floats, kinds: Floats, sights: Floats, games: Integers, actions: Integers
) -> Floats:
    """Of each action, in its game."""
    leaving, landing = (((each @ sights) * kinds).sum(axis=1) for each in weights)
    total: Floats = leaving[games, ORIGINS[actions]] + landing[games, DESTINATIONS[actions]]
    return total


class Player(creator_rl.PolicyAgent):
    """Plays the move that scores best. `weights` names a checkpoint."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        learnt = np.array(json.loads(weights.read_bytes())["weights"], np.float32)

        def policy(observations: NDArray[np.uint8], masks: Flags) -> Integers:
            table = np.full(masks.shape, -np.inf, np.float32)
            games, actions = masks.nonzero()
            table[games, actions] = scores(learnt, *features(observations), games, actions)
            best: Integers = table.argmax(axis=1)
            return best

        super().__init__(policy)
