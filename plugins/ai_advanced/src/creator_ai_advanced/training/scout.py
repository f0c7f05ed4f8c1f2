"""Teaching the scout which moves the judge would pick, if it were shown them all."""

import collections

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.features import Counts
from creator_ai_advanced.network import Floats
from creator_ai_advanced.squares import Flags, survey
from creator_ai_advanced.training.optimiser import Optimiser
from creator_core.arrays import NOWHERE

_HIDDEN = (32,)
_MEMORY = 4000
_BATCH = 8
# A share of the spread of the moves' worths, so that lopsided positions teach as much as level.
_TEMPERATURE = 0.15


@attrs.frozen
class _Lesson:
    features: Counts
    squares: NDArray[np.intp]
    """Each move's origin and destination."""
    allowed: Flags
    """By roll and move."""
    wanted: Floats
    """By roll and move, the chance of being picked."""


class ScoutTrainer:
    """A new scout, and the latest positions whose every move was valued."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self._rng = rng
        self._optimiser = Optimiser((inputs, *_HIDDEN, 1), rng)
        self.network = self._optimiser.network
        self._lessons: collections.deque[_Lesson] = collections.deque(maxlen=_MEMORY)

    def study(self, position: cc.Position, evaluator: Evaluator) -> None:
        """Value every move that the highest roll allows. A position with a pass is skipped."""
        kernel = evaluator.kernel
        by_roll = kernel.variant.moves_by_roll(position).values()
        pairs = [set(legal.index_pairs()) for legal in by_roll]
        if not all(pairs):
            return
        squares = sorted(pairs[-1])
        allowed = np.array([[pair in legal for pair in squares] for legal in pairs])
        moves = [cc.Move(cc.SQUARES[origin], cc.SQUARES[end]) for origin, end in squares]
        worth = evaluator.value_moves(position, moves).worth
        scaled = sign(position.to_move) * worth / (_TEMPERATURE * worth.std() + 1e-9)
        features = survey(kernel, kernel.pack([position])).features[:, 0]
        wanted = _softmax(scaled, allowed)
        self._lessons.append(_Lesson(features, np.array(squares).T, allowed, wanted))

    def step(self, rate: float) -> None:
        """Lower the cross-entropy on a few random positions."""
        if not self._lessons:
            return
        lessons = [self._lessons[at] for at in self._rng.integers(len(self._lessons), size=_BATCH)]
        layers = self.network.activations(np.hstack([lesson.features for lesson in lessons]))
        errors = []
        for lesson, rating in zip(lessons, layers[-1].reshape(_BATCH, -1), strict=True):
            guessed = _softmax(rating[lesson.squares].sum(axis=0), lesson.allowed)
            by_move = (guessed - lesson.wanted).mean(axis=0) / _BATCH
            errors.append(np.bincount(lesson.squares.ravel(), np.tile(by_move, 2), NOWHERE))
        self._optimiser.descend(layers, np.concatenate(errors, dtype=np.float32)[None], rate)


def _softmax(scores: NDArray[np.floating], allowed: Flags) -> Floats:
    masked = np.where(allowed, scores, -np.inf)
    odds = np.exp(np.maximum(masked - masked.max(axis=1, keepdims=True), -30)) * allowed
    chances: Floats = (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32)
    return chances
