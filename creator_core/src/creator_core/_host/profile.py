"""What is kept of a player beyond their matches."""

from collections import Counter
from typing import Any, NamedTuple

import attrs

from creator_core._errors import MissingPluginError
from creator_core._json_fields import is_number
from creator_core._message import tr

_VERSION = 2
# An abandoned match never ends, so its place here must at last give way.
MOST_UNFINISHED = 500
MOST_RESULTS = 100
_SCORES = (1, 0.5, 0)


class Result(NamedTuple):
    """How a match against a computer ended."""

    when: int
    """In seconds since 1970."""
    opponent: str
    score: float
    """1 for a win, 0.5 for a draw, 0 for a loss."""


@attrs.define
class Profile:
    """One player's choices and progress."""

    choices: dict[str, Any] = attrs.Factory(dict)
    solved: list[str] = attrs.Factory(list)
    """The ids of lessons."""
    beaten: dict[str, list[str]] = attrs.Factory(dict)
    """The computers beaten unaided, by what was played on."""
    unaided: list[str] = attrs.Factory(list)
    """The ids of the unfinished matches in which a win would count."""
    aided: list[str] = attrs.Factory(list)
    """The same of those in which only a loss would."""
    results: list[Result] = attrs.Factory(list)
    """The latest that count, oldest first."""
    tallies: dict[str, list[int]] = attrs.Factory(dict)
    """By computer, all the wins, draws and losses that count."""
    old_wins: dict[str, int] = attrs.Factory(dict)
    """By computer, how much had been `beaten` before results were kept."""
    told: dict[str, int] = attrs.Factory(dict)
    """By match, the turn after which the player was told that it is decided."""
    climbed: dict[str, str] = attrs.Factory(dict)
    """By step of the journey, the match that was last begun for it."""
    puzzles: dict[str, bool] = attrs.Factory(dict)
    """By puzzle, whether the first try was right. The one last tried comes last."""
    puzzle_level: float = 2.0
    mended: list[str] = attrs.Factory(list)
    """The missed puzzles that have since been solved without a slip."""
    streak: int = 0
    """The days in a row whose puzzle was solved, up to `streak_day`."""
    streak_day: int = 0
    """A date's ordinal."""
    shown_day: int = 0
    """The ordinal of the last date whose puzzle's solution was shown."""
    retried: list[str] = attrs.Factory(list)
    """The mistakes that have been solved in a retry, the latest last."""

    @classmethod
    def from_json(cls, data: Any) -> "Profile":
        """Read what `to_json` wrote, or raise `ValueError`."""
        if not isinstance(data, dict) or not isinstance(data.get("version"), int):
            raise ValueError("it has no version")
        if data["version"] > _VERSION:
            raise MissingPluginError(
                tr("Your progress was saved by a newer Creator. Update Creator.")
            )
        if not all(isinstance(data.get(name), dict) for name in ("choices", "beaten")):
            raise ValueError("it lacks its choices or its wins")
        profile = cls(**{name: data[name] for name in attrs.fields_dict(cls) if name in data})
        for table in profile.told, profile.puzzles, profile.old_wins:
            if not (isinstance(table, dict) and all(isinstance(n, int) for n in table.values())):
                raise ValueError("a table of results is not one")
        if not isinstance(profile.climbed, dict):
            raise ValueError("a table of matches is not one")
        if not is_number(profile.puzzle_level):
            raise ValueError("its puzzle level is not a number")
        days = profile.streak, profile.streak_day, profile.shown_day
        if not all(type(n) is int and n >= 0 for n in days):
            raise ValueError("its streak is not a number of days")
        ids = profile.solved, profile.unaided, profile.retried, list(profile.climbed.values())
        for names in *ids, profile.aided, profile.mended, *profile.beaten.values():
            if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
                raise ValueError("a list of names is not one")
        if not (
            isinstance(profile.tallies, dict) and all(map(_is_tally, profile.tallies.values()))
        ):
            raise ValueError("a tally is not three counts")
        if not (isinstance(profile.results, list) and all(map(_is_result, profile.results))):
            raise ValueError("a result is not one")
        profile.results = [Result(*each) for each in profile.results]
        if data["version"] == 1:
            # It kept no losses, so its wins say nothing of a player's strength.
            profile.old_wins = dict(Counter(n for names in profile.beaten.values() for n in names))
        return profile

    def absorb(self, other: "Profile") -> None:
        """Add another's progress to this. Where the two differ, this one's stands."""
        self.choices = other.choices | self.choices
        self.solved = list(dict.fromkeys(self.solved + other.solved))
        self.unaided = list(dict.fromkeys(self.unaided + other.unaided))[-MOST_UNFINISHED:]
        self.aided = list(dict.fromkeys(self.aided + other.aided))[-MOST_UNFINISHED:]
        results = sorted(other.results + self.results, key=lambda each: each.when)
        self.results = results[-MOST_RESULTS:]
        for opponent, counts in other.tallies.items():
            self._tally(opponent, counts)
        self.old_wins = dict(Counter(self.old_wins) + Counter(other.old_wins))
        for subject, opponents in other.beaten.items():
            self.beaten[subject] = sorted({*self.beaten.get(subject, ()), *opponents})
        self.puzzle_level = self.puzzle_level if self.puzzles else other.puzzle_level
        self.puzzles = other.puzzles | self.puzzles
        self.mended = list(dict.fromkeys(other.mended + self.mended))
        self.add_streak(other.streak_day, other.streak)
        self.shown_day = max(self.shown_day, other.shown_day)
        self.told = other.told | self.told
        self.retried = list(dict.fromkeys(other.retried + self.retried))
        self.climbed = other.climbed | self.climbed

    def add_result(self, result: Result) -> None:
        """Keep a result that counts."""
        self.results = [*self.results, result][-MOST_RESULTS:]
        self._tally(result.opponent, [int(result.score == score) for score in _SCORES])

    def add_streak(self, last_day: int, days: int) -> None:
        """Join these days to the streak. If a gap parts the two, the later stands."""
        (earlier, its_days), (self.streak_day, self.streak) = sorted(
            [(self.streak_day, self.streak), (last_day, days)]
        )
        if (apart := self.streak_day - earlier) <= self.streak:
            self.streak = max(self.streak, its_days + apart)

    def to_json(self) -> dict[str, Any]:
        """The profile, with its version."""
        rest = attrs.asdict(attrs.evolve(self, results=[]))
        return {"version": _VERSION, **rest, "results": list(map(list, self.results))}

    def _tally(self, opponent: str, more: list[int]) -> None:
        earlier = self.tallies.get(opponent, [0] * len(_SCORES))
        self.tallies[opponent] = [sum(pair) for pair in zip(earlier, more, strict=True)]


def _is_tally(counts: Any) -> bool:
    is_whole = isinstance(counts, list) and len(counts) == len(_SCORES)
    return is_whole and all(type(count) is int and count >= 0 for count in counts)


def _is_result(data: Any) -> bool:
    match data:
        case [int(), str(), score]:
            return score in _SCORES
    return False
