"""A player's puzzles: the one of the day, and a stream that follows their results."""

import datetime
import hashlib
import math

from creator_core._errors import UnknownIdError
from creator_core._exercises.exercise import Exercise
from creator_core._host.host import Host
from creator_core._host.profile import Profile
from creator_core._message import joined, tr, trn
from creator_core._plugins.registry import Registry

# A player solves about two in three of the puzzles at their own level, at the first try.
_EASE = 0.7
# One in so many is kept for the days. By its id alone, so that new puzzles move none across.
_PUZZLES_PER_DAILY = 3
_WEEK = 7
# With no more untried than this, skipping goes on into the others.
_FEW = 10


class Puzzles:
    """Only the first try at a puzzle counts. With no `player`, nothing is kept.

    `today` is the player's own date, by default `today()`.
    """

    def __init__(self, host: Host, player: str) -> None:
        self._host, self._player = host, player

    @staticmethod
    def today() -> datetime.date:
        """This computer's date, which changes at its own midnight."""
        return datetime.datetime.now().astimezone().date()

    def of_the_day(self, day: datetime.date | None = None) -> Exercise:
        """The same for everyone on a date. Monday's is the easiest, and Sunday's the hardest."""
        day = day or self.today()
        kept, _ = self._host.registry.once(_split)
        first, last = (len(kept) * (day.weekday() + n) // _WEEK for n in (0, 1))
        weekdays = sorted(kept[first : max(last, first + 1)], key=lambda each: _shuffled(each.id))
        return weekdays[day.toordinal() // _WEEK % len(weekdays)]

    def first(self, today: datetime.date | None = None) -> Exercise:
        """What to open with: an easy one for a newcomer, else the day's while it can count."""
        today, profile = today or self.today(), self._profile()
        is_over = self.is_day_solved(today) or profile.shown_day == today.toordinal()
        return self.of_the_day(today) if profile.puzzles and not is_over else self.next()

    def next(self, after: str = "") -> Exercise:
        """The untried puzzle nearest to the player's level; or the one that was tried longest ago.

        `after` is the id of one to pass over. Passing over each in turn goes through them all.
        """
        profile = self._profile()
        tried = {id: place for place, id in enumerate(profile.puzzles)}
        level = round(profile.puzzle_level) if tried else 1

        def remoteness(puzzle: Exercise) -> tuple[int, int, bytes]:
            order = _shuffled(f"{self._player} {len(tried)} {puzzle.id}")
            return tried.get(puzzle.id, -1), abs(puzzle.difficulty - level), order

        stream = sorted(self._host.registry.once(_split)[1], key=remoteness)
        ids = [each.id for each in stream]
        has_fresh = sum(id not in tried for id in ids) > _FEW
        if after not in ids or (after in tried and has_fresh):
            return stream[0]
        return stream[(ids.index(after) + 1) % len(ids)]

    def missed(self) -> list[Exercise]:
        """Those that were missed, and not since solved without a slip. The easiest comes first."""
        profile = self._profile()
        missed = {id for id, was_right in profile.puzzles.items() if not was_right}
        missed.difference_update(profile.mended)
        installed = self._host.registry.puzzles()
        return sorted((each for each in installed if each.id in missed), key=_rank)

    def next_missed(self, after: Exercise) -> Exercise | None:
        """The one of `missed` that follows a puzzle; None at their end."""
        return next((each for each in self.missed() if _rank(each) > _rank(after)), None)

    def streak(self, today: datetime.date | None = None) -> int:
        """The days in a row whose puzzle was solved on the day, up to today or yesterday."""
        profile, yesterday = self._profile(), (today or self.today()).toordinal() - 1
        return profile.streak if profile.streak_day >= yesterday else 0

    def is_day_solved(self, today: datetime.date | None = None) -> bool:
        """Whether the puzzle of the day has been solved on its day, without being shown."""
        profile = self._profile()
        return 0 <= profile.streak_day - (today or self.today()).toordinal() < profile.streak

    def result(self, puzzle: Exercise) -> bool | None:
        """Whether the first try at it was right; None before that."""
        return self._profile().puzzles.get(puzzle.id)

    def standing(self, today: datetime.date | None = None) -> str:
        """The player's results and streak, in words; nothing before the first."""
        profile = self._profile()
        if not (results := list(profile.puzzles.values())):
            return ""
        solved = trn(
            "{solved} of {count} solved at the first try.",
            "{solved} of {count} solved at the first try.",
            len(results),
            solved=sum(results),
        )
        level = tr("You are at difficulty {level}.", level=round(profile.puzzle_level))
        days = self.streak(today)
        streak = trn(
            "Your daily streak is {count} day.", "Your daily streak is {count} days.", days
        )
        return joined([solved, level, streak if days else ""])

    def note(
        self,
        puzzle: Exercise,
        *,
        solved: bool,
        slipped: bool = False,
        shown: bool = False,
        today: datetime.date | None = None,
    ) -> None:
        """Keep a result. The level moves by as much as the result was a surprise.

        `slipped` is whether a wrong move, or a look at the solution, came just before.
        Once the day's puzzle has been `shown`, solving it adds nothing to the streak.
        """
        today = today or self.today()
        installed, is_right = self._host.registry.puzzles(), solved and not slipped
        hardest = max(each.difficulty for each in (puzzle, *installed))
        is_daily = bool(installed) and puzzle.id == self.of_the_day(today).id

        def edit(profile: Profile) -> None:
            if puzzle.id not in profile.puzzles:
                odds = math.tanh((profile.puzzle_level - puzzle.difficulty + _EASE) / 2)
                level = profile.puzzle_level + is_right - (1 + odds) / 2
                profile.puzzle_level = min(max(level, 1), hardest)
            profile.puzzles[puzzle.id] = was_right = profile.puzzles.pop(puzzle.id, is_right)
            if is_right and not was_right and puzzle.id not in profile.mended:
                profile.mended.append(puzzle.id)
            if shown and is_daily:
                profile.shown_day = today.toordinal()
            if solved and is_daily and profile.shown_day != today.toordinal():
                profile.add_streak(today.toordinal(), 1)

        self._host.progress.note(self._player, edit)

    def _profile(self) -> Profile:
        return self._host.progress.of(self._player)


def _split(registry: Registry) -> tuple[list[Exercise], list[Exercise]]:
    """Those for the days, easiest first, and those for the stream. A lone puzzle is in both."""
    if not (puzzles := registry.puzzles()):
        raise UnknownIdError(tr("No puzzles are installed."))
    daily: list[Exercise] = []
    stream: list[Exercise] = []
    for each in sorted(puzzles, key=_rank):
        (stream if _shuffled(each.id)[-1] % _PUZZLES_PER_DAILY else daily).append(each)
    return (daily, stream) if daily and stream else (puzzles[:1], puzzles[1:] or puzzles)


def _rank(puzzle: Exercise) -> tuple[int, bytes]:
    return puzzle.difficulty, _shuffled(puzzle.id)


def _shuffled(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
