"""A player's rating on the computers' scale, and their results against each."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from creator_core._host.profile import Profile
from creator_core._message import joined, tr
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.registry import Registry

# Older matches were played by a weaker player.
_WINDOW = 50
# What is assumed of a newcomer. It keeps a first few wins from giving an endless rating.
_FIRST_GUESS, _FIRST_DOUBT = 500, 400
_PER_POINT = math.log(10) / 400
_ROUGH_FROM = 150
_REACH, _HALVINGS = 20_000, 16


class Score(NamedTuple):
    """The matches that count, against one computer. Old wins are among them."""

    opponent: Opponent
    won: int
    drawn: int
    lost: int

    @property
    def text(self) -> str:
        """In a few words; nothing before the first match."""
        if self.drawn:
            return tr(
                "Won {won}, drew {drawn}, lost {lost}",
                won=self.won,
                drawn=self.drawn,
                lost=self.lost,
            )
        return (
            tr("Won {won}, lost {lost}", won=self.won, lost=self.lost)
            if self.won or self.lost
            else ""
        )


@attrs.frozen
class Strength:
    """How well a player plays."""

    rating: int | None
    """None before the first result."""
    margin: int
    """The truth is within so many points about 19 times in 20."""
    trend: Sequence[int]
    """The rating after each of the latest results."""
    verdict: str
    """Which level that is near."""
    basis: str
    """Whether it is still rough, and what it leaves out. It may be empty."""
    scores: Sequence[Score]
    """For each level, and then for any other computer that has been played."""
    scale: Sequence[tuple[str, int]] = ()
    """The name and rating of each level that the trend passes, and of one on either side."""

    @property
    def is_rough(self) -> bool:
        """Whether it takes more matches, or closer ones, to tell one level from the next."""
        return self.margin >= _ROUGH_FROM

    @classmethod
    def of(cls, registry: Registry, profile: Profile) -> "Strength":
        """By the ratings of the computers that are installed now."""
        ratings = {rung.id: rung.rating for rung in registry.ladder() if rung.rating is not None}
        games = [(ratings[id], score) for _, id, score in profile.results if id in ratings]
        scores = _scores(registry, profile)
        old = tr("Wins from before losses were kept are listed, but not rated.")
        aside = old if profile.old_wins else ""
        if not games:
            how = tr("Finish a match against a computer without help to get a rating.")
            return cls(None, 2 * _FIRST_DOUBT, [], how, aside, scores)
        ends = range(1, len(games) + 1)[-_WINDOW:]
        estimates = [estimate(games[:end]) for end in ends]
        rating, margin = estimates[-1]
        level = min(registry.levels(), key=lambda each: abs(ratings[each.id] - rating))
        verdict = tr(
            "You play most like {opponent}, whose rating is {rating}.",
            opponent=level.name,
            rating=ratings[level.id],
        )
        guess = tr("That is only a guess so far. More wins and losses will make it surer.")
        basis = joined([guess if margin >= _ROUGH_FROM else "", aside])
        trend = [each for each, _ in estimates]
        levels = [(each.name, ratings[each.id]) for each in registry.levels()]
        return cls(rating, margin, trend, verdict, basis, scores, _around(trend, levels))


def estimate(games: Sequence[tuple[int, float]]) -> tuple[int, int]:
    """The likeliest Elo rating and its margin, from each opponent's rating and the score."""
    recent = games[-_WINDOW:]
    played, scored = Counter(rating for rating, _ in recent), sum(score for _, score in recent)
    low, high = float(-_REACH), float(_REACH)
    for _ in range(_HALVINGS):
        guess = (low + high) / 2
        surplus = scored - sum(count * _chance(guess - it) for it, count in played.items())
        is_low = _PER_POINT * surplus > (guess - _FIRST_GUESS) / _FIRST_DOUBT**2
        low, high = (guess, high) if is_low else (low, guess)
    spread = sum(n * _chance(low - it) * _chance(it - low) for it, n in played.items())
    deviation = (_PER_POINT**2 * spread + _FIRST_DOUBT**-2) ** -0.5
    return round(round(low), -1), round(round(2 * deviation), -1)


def _around(trend: Sequence[int], levels: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    low, high = min(trend), max(trend)
    below = max((rating for _, rating in levels if rating <= low), default=low)
    above = min((rating for _, rating in levels if rating > high), default=high)
    return [(name, rating) for name, rating in levels if below <= rating <= above]


def _chance(lead: float) -> float:
    return (1 + math.tanh(_PER_POINT * lead / 2)) / 2


def _scores(registry: Registry, profile: Profile) -> list[Score]:
    def score(rung: Opponent) -> Score:
        won, drawn, lost = profile.tallies.get(rung.id, (0, 0, 0))
        return Score(rung, won + profile.old_wins.get(rung.id, 0), drawn, lost)

    levels = registry.levels()
    others = (score(rung) for rung in registry.ladder() if rung not in levels)
    return [*map(score, levels), *(each for each in others if each.text)]
