"""What is kept of a player beyond their matches, and which of those matches count towards it."""

import copy
from collections.abc import Callable
from typing import Any

import attrs

from creator_core._errors import MissingPluginError
from creator_core._host.game import HostedMatch
from creator_core._host.store import ProfileStore, StoredProfile
from creator_core._json_fields import is_number

_VERSION = 1
# An abandoned match never ends, so its place here must at last give way.
_MOST_UNAIDED = 500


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
    told: dict[str, int] = attrs.Factory(dict)
    """By match, the turn after which the player was told that it is decided."""
    climbed: dict[str, str] = attrs.Factory(dict)
    """By won match, the one against the next opponent that it led to."""
    puzzles: dict[str, bool] = attrs.Factory(dict)
    """By puzzle, whether the first try was right. The one last tried comes last."""
    puzzle_level: float = 2.0
    mended: list[str] = attrs.Factory(list)
    """The missed puzzles that have since been solved without a slip."""
    streak: int = 0
    """The days in a row whose puzzle was solved, up to `streak_day`."""
    streak_day: int = 0
    """A date's ordinal."""
    retried: list[str] = attrs.Factory(list)
    """The mistakes that have been solved in a retry, the latest last."""

    @classmethod
    def from_json(cls, data: Any) -> "Profile":
        """Read what `to_json` wrote, or raise `ValueError`."""
        if not isinstance(data, dict) or not isinstance(data.get("version"), int):
            raise ValueError("it has no version")
        if data["version"] > _VERSION:
            raise MissingPluginError("Your progress was saved by a newer Creator. Update Creator.")
        if not all(isinstance(data.get(name), dict) for name in ("choices", "beaten")):
            raise ValueError("it lacks its choices or its wins")
        profile = cls(**{name: data[name] for name in attrs.fields_dict(cls) if name in data})
        for table in profile.told, profile.puzzles:
            if not (isinstance(table, dict) and all(isinstance(n, int) for n in table.values())):
                raise ValueError("a table of results is not one")
        if not isinstance(profile.climbed, dict):
            raise ValueError("a table of matches is not one")
        if not is_number(profile.puzzle_level):
            raise ValueError("its puzzle level is not a number")
        if not all(type(n) is int and n >= 0 for n in (profile.streak, profile.streak_day)):
            raise ValueError("its streak is not a number of days")
        ids = profile.solved, profile.unaided, profile.retried, list(profile.climbed.values())
        for names in *ids, profile.mended, *profile.beaten.values():
            if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
                raise ValueError("a list of names is not one")
        return profile

    def absorb(self, other: "Profile") -> None:
        """Add another's progress to this. Where the two differ, this one's stands."""
        self.choices = other.choices | self.choices
        self.solved = list(dict.fromkeys(self.solved + other.solved))
        self.unaided = list(dict.fromkeys(self.unaided + other.unaided))[-_MOST_UNAIDED:]
        for subject, opponents in other.beaten.items():
            self.beaten[subject] = sorted({*self.beaten.get(subject, ()), *opponents})
        self.puzzle_level = self.puzzle_level if self.puzzles else other.puzzle_level
        self.puzzles = other.puzzles | self.puzzles
        self.mended = list(dict.fromkeys(other.mended + self.mended))
        self.add_streak(other.streak_day, other.streak)
        self.told = other.told | self.told
        self.retried = list(dict.fromkeys(other.retried + self.retried))
        self.climbed = other.climbed | self.climbed

    def add_streak(self, last_day: int, days: int) -> None:
        """Join these days to the streak. If a gap parts the two, the later stands."""
        (earlier, its_days), (self.streak_day, self.streak) = sorted(
            [(self.streak_day, self.streak), (last_day, days)]
        )
        if (apart := self.streak_day - earlier) <= self.streak:
            self.streak = max(self.streak, its_days + apart)

    def to_json(self) -> dict[str, Any]:
        """The profile, with its version."""
        return {"version": _VERSION, **attrs.asdict(self)}


class Progress:
    """Each player's `Profile`. A match counts from `enter` until its first help, or its end."""

    def __init__(self, store: ProfileStore, report: Callable[[str], None]) -> None:
        self._store, self._report = store, report

    def of(self, player: str) -> Profile:
        """The latest profile; an empty one at first, and for nobody."""
        return self._read(player)[1] if player else Profile()

    def change(self, player: str, edit: Callable[[Profile], object]) -> None:
        """Store what `edit` does to a profile. It may be called again."""
        while True:
            revision, before = self._read(player)
            edit(profile := copy.deepcopy(before))
            changed = StoredProfile(player, revision + 1, profile.to_json())
            # As text, since the order of a table's entries says which are the oldest.
            if repr(profile) == repr(before) or self._store.swap(changed):
                return

    def note(self, player: str, edit: Callable[[Profile], object]) -> None:
        """As `change`, in the course of play, which a store that refuses must not stop."""
        try:
            if player:
                self.change(player, edit)
        except Exception as error:  # noqa: BLE001 - each store has refusals of its own
            self._report(f"A player's progress was not kept: {error}")

    def enter(self, match: HostedMatch[Any]) -> None:
        """Let a new match count, if its game says that it is a fair contest."""

        def edit(profile: Profile) -> None:
            profile.unaided = [*profile.unaided, match.id][-_MOST_UNAIDED:]

        if match.game.contest(match.state):
            self.note(match.starter, edit)

    def helped(self, match: HostedMatch[Any]) -> None:
        """Stop a match that goes on from counting."""
        if not match.outcome:
            self._leave(match, won=False)

    def ended(self, match: HostedMatch[Any]) -> None:
        """Keep the win, if it is one that counts. A second call changes nothing."""
        self._leave(match, won=match.game.is_won(match.state))

    def counts(self, match: HostedMatch[Any]) -> bool:
        """Whether the match goes on, and a win in it would be kept."""
        return not match.outcome and match.id in self.of(match.starter).unaided

    def leaves_out(self, match: HostedMatch[Any]) -> bool:
        """Whether help keeps a win over a computer out of the profile: this one, or one to come."""
        contest = match.game.contest(match.state)
        if not contest or (match.outcome and not match.game.is_won(match.state)):
            return False
        profile = self.of(match.starter)
        is_kept = match.outcome and contest.opponent in profile.beaten.get(contest.subject, ())
        return not is_kept and match.id not in profile.unaided

    def _leave(self, match: HostedMatch[Any], *, won: bool) -> None:
        contest = match.game.contest(match.state) if won else None

        def edit(profile: Profile) -> None:
            if match.id not in profile.unaided:
                return
            profile.unaided.remove(match.id)
            if contest:
                earlier = profile.beaten.get(contest.subject, [])
                profile.beaten[contest.subject] = sorted({*earlier, contest.opponent})

        self.change(match.starter, edit)

    def _read(self, player: str) -> tuple[int, Profile]:
        stored = self._store.get(player)
        return stored.revision, Profile.from_json(stored.data) if stored.data else Profile()
