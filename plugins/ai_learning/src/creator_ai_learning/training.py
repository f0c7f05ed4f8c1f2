"""Temporal-difference learning from one match."""

import numpy as np

import creator_core as cc
from creator_ai_learning.features import FEATURES, FIRST_WEIGHTS
from creator_ai_learning.habits import RECENT_TURNS, Habits, habits_of
from creator_ai_learning.memory import Experience
from creator_ai_learning.survey import Array, seen_by, survey
from creator_core.arrays import Kernel

_LAMBDA = 0.5
_RETENTION = 0.98
_CAUTION = 30.0
_PULL_TO_INSTINCT = 0.05
_LONGEST_STEP = 0.25
_MOST_TURNS = 200
_HABIT_MATCHES = 10
_LOWER = np.tril_indices(len(FEATURES))


def learn(experience: Experience, ending: cc.Ending) -> Experience:
    """`experience` after one more match, which must have at least one turn."""
    turns = ending.history[-_MOST_TURNS:]
    kernel, movers = Kernel(ending.variant), [turn.team for turn in turns]
    opponents = [
        habits_of(team.opponent, turns[max(0, count - RECENT_TURNS) : count])
        for count, team in enumerate(movers, start=1)
    ]
    afters = seen_by(movers, kernel.pack([turn.after for turn in turns]))
    features, weights = survey(kernel, afters, opponents), np.array(experience.weights, dtype=float)
    values = 0.5 + 0.5 * np.tanh(features @ weights / 2)
    # Asking the rules, not `ending.outcome`: a resignation says nothing about the board.
    if outcome := ending.variant.outcome(ending.position):
        values[-1] = 0.5 if outcome.winner is None else outcome.winner is turns[-1].team
    returns = _lambda_returns(values, movers)
    features, values, returns = features[:-1], values[:-1], returns[:-1]

    evidence = _RETENTION * _matrix(experience.evidence)
    evidence += features.T @ (features * (values * (1 - values))[:, None])
    gradient = features.T @ (returns - values) - _PULL_TO_INSTINCT * (weights - FIRST_WEIGHTS)
    weights += _step(evidence, gradient)

    matches = experience.matches + 1
    shown, share = habits_of(ending.team.opponent, turns, doubt=0), 1 / min(matches, _HABIT_MATCHES)
    habits = Habits(
        *(old + share * (new - old) for old, new in zip(experience.opponent, shown, strict=True))
    )
    return Experience(matches, tuple(weights.tolist()), tuple(evidence[_LOWER].tolist()), habits)


def _lambda_returns(values: Array, movers: list[cc.Team]) -> Array:
    """What each position turned out to be worth to the side that had just moved."""
    returns = values.copy()
    for at in reversed(range(len(values) - 1)):
        later = (1 - _LAMBDA) * values[at + 1] + _LAMBDA * returns[at + 1]
        returns[at] = later if movers[at] is movers[at + 1] else 1 - later
    return returns


def _matrix(triangle: tuple[float, ...]) -> Array:
    matrix = np.zeros((len(FEATURES), len(FEATURES)))
    matrix[_LOWER] = matrix.T[_LOWER] = triangle
    return matrix


def _step(evidence: Array, gradient: Array) -> Array:
    """A damped Newton step. The features overlap, so plain gradient steps would crawl."""
    strengths, axes = np.linalg.eigh(evidence)
    step: Array = axes @ (gradient @ axes / (np.maximum(strengths, 0) + _CAUTION))
    return step / max(1.0, float(np.linalg.norm(step)) / _LONGEST_STEP)
