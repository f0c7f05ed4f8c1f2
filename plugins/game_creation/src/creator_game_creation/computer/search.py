"""Scoring choices by playing the rest of the turn through the engine."""

import math
import random

from creator_game_creation.computer.candidates import actions, main_rival, steers
from creator_game_creation.computer.judgement import judge
from creator_game_creation.engine import Choice, Create, Pass, Phase, State, resolve

Scores = dict[Choice, float]

# Keeps the board clear of blocks that do nothing.
_CREATION_COST = 0.3
_OWN_STEERS = 6
_RIVAL_CHOICES = 3
# A choice that looks this much worse to the rival is taken to be e times less likely.
_RIVAL_SPREAD = 1.5


def unopposed(state: State, seat: int) -> Scores:
    """Score each choice as if the others kept out of trouble and took no action."""
    return _unopposed(state, seat, main_rival(state, seat))


def opposed(state: State, seat: int, rng: random.Random) -> Scores:
    """Score each choice by its average result over the main rival's sensible choices."""
    rival = main_rival(state, seat)
    if state.phase is Phase.ACTION:
        return _opposed_actions(state, seat, rival, _RIVAL_CHOICES, rng)
    replies = _likely(_unopposed(state, rival, seat), _RIVAL_CHOICES, rng)
    bystanders = _careful_steers(state)
    scores: Scores = {}
    for steer in _best(_unopposed(state, seat, rival), _OWN_STEERS, rng):
        scores[steer] = 0.0
        for reply, chance in replies.items():
            moved, _ = resolve(state, {**bystanders, seat: steer, rival: reply})
            if _is_settled(moved, seat):
                score = judge(moved, seat, rival)
            else:
                score = max(_opposed_actions(moved, seat, rival, 1, rng).values())
            scores[steer] += chance * score
    return scores


def _unopposed(state: State, seat: int, rival: int) -> Scores:
    if state.phase is Phase.ACTION:
        return {
            action: judge(resolve(state, {seat: action})[0], seat, rival) - _cost(action)
            for action in actions(state, seat, rival)
        }
    others = _careful_steers(state)
    scores: Scores = {}
    for steer in steers(state, seat):
        moved, _ = resolve(state, {**others, seat: steer})
        if _is_settled(moved, seat):
            scores[steer] = judge(moved, seat, rival)
        else:
            scores[steer] = max(_unopposed(moved, seat, rival).values())
    return scores


def _opposed_actions(
    state: State, seat: int, rival: int, breadth: int, rng: random.Random
) -> Scores:
    replies: Scores = {Pass(): 1.0}
    if state.players[rival].alive and len(actions(state, rival, seat)) > 1:
        replies = _likely(_unopposed(state, rival, seat), breadth, rng)
    scores: Scores = {}
    for action in actions(state, seat, rival):
        scores[action] = -_cost(action)
        for reply, chance in replies.items():
            after, _ = resolve(state, {seat: action, rival: reply})
            scores[action] += chance * judge(after, seat, rival, foresee=True)
    return scores


def _careful_steers(state: State) -> dict[int, Choice]:
    """Everyone coasts, unless that hurts."""
    return {seat: steers(state, seat)[0] for seat in state.living}


def _is_settled(state: State, seat: int) -> bool:
    return state.outcome is not None or not state.players[seat].alive


def _cost(action: Choice) -> float:
    return _CREATION_COST if isinstance(action, Create) else 0.0


def _best(scores: Scores, count: int, rng: random.Random) -> list[Choice]:
    # Ties fall at random, or it would always expect the rival on the same side.
    return sorted(scores, key=lambda choice: (-round(scores[choice], 6), rng.random()))[:count]


def _likely(scores: Scores, count: int, rng: random.Random) -> Scores:
    """The best few choices, each with its chance. Long shots are left out, to save time."""
    top = max(scores.values())
    weights = {c: math.exp((scores[c] - top) / _RIVAL_SPREAD) for c in _best(scores, count, rng)}
    weights = {choice: weight for choice, weight in weights.items() if weight > 0.1}
    total = sum(weights.values())
    return {choice: weight / total for choice, weight in weights.items()}
