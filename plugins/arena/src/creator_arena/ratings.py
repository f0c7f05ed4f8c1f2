"""Scores, Elo differences and the sequential test, all computed over pairs of games.

The two games of a pair share a formation and dice, so they are not independent: the spread is
measured between pairs. Only finished games count, so a pair may hold one game or none.
"""

import math
from collections import Counter

import attrs

_Z_95 = 1.959964
# The spread of four pairs that are each swept by one agent. Counting them in keeps a short or
# one-sided run, whose own spread is nil, from looking certain.
_PRIOR_PAIR_SPREAD = 2.0
_PRIOR_GAME_SPREAD = 1.0

SPRT_ERROR_RATE = 0.05
SPRT_BOUND = math.log((1 - SPRT_ERROR_RATE) / SPRT_ERROR_RATE)


@attrs.define
class PairedScore:
    """One agent's points."""

    _pairs: Counter[tuple[float, int]] = attrs.Factory(Counter)

    def add_pair(self, points: float, finished: int) -> None:
        """Count a pair that gave `points` from `finished` games."""
        if finished:
            self._pairs[points, finished] += 1

    @property
    def score(self) -> float | None:
        """Points for each finished game; None if none finished."""
        points = sum(points * count for (points, _), count in self._pairs.items())
        return points / self._games if self._pairs else None

    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval, for the number of independent games that the pairs are worth."""
        score = self.score
        if score is None:
            return None
        game_spread = self._games * score * (1 - score) + _PRIOR_GAME_SPREAD
        worth = max(self._games * game_spread / self._spread(score), self._pairs.total())
        pull = _Z_95**2 / worth
        middle = (score + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
        return (middle - reach if score > 0 else 0.0, middle + reach if score < 1 else 1.0)

    def log_likelihood_ratio(self, low_elo: float, high_elo: float) -> float:
        """The evidence for the higher Elo lead against the lower, by the normal approximation."""
        score = self.score
        if score is None:
            return 0.0
        low, high = expected_score(low_elo), expected_score(high_elo)
        variance = self._spread(score) / self._games**2
        return (high - low) * (2 * score - low - high) / (2 * variance)

    def sprt_verdict(self, low_elo: float, high_elo: float) -> str | None:
        """`H1` for the higher lead, `H0` for the lower, or None while it is open."""
        ratio = self.log_likelihood_ratio(low_elo, high_elo)
        return None if abs(ratio) < SPRT_BOUND else "H1" if ratio > 0 else "H0"

    @property
    def _games(self) -> int:
        return sum(games * count for (_, games), count in self._pairs.items())

    def _spread(self, score: float) -> float:
        return _PRIOR_PAIR_SPREAD + sum(
            count * (points - score * games) ** 2 for (points, games), count in self._pairs.items()
        )


def expected_score(elo_lead: float) -> float:
    """The score of an agent that leads by so many Elo points."""
    return 1 / (1 + math.pow(10, -elo_lead / 400))


def elo(score: float | None) -> float | None:
    """The Elo lead that gives `score`; None where no finite lead does."""
    if score is None or not 0 < score < 1:
        return None
    return 400 * math.log10(score / (1 - score))
