"""How much time each seat has. Times here are an `Uptime`'s, in which no outage counts."""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import attrs

from creator_core._errors import CreatorError
from creator_core._message import tr, trn

_DAY = 24 * 3600
_ID = re.compile(r"([0-9]{1,6})\+([0-9]{1,6})|([0-9]{1,6})d")
_LIMITS = {"initial": (10, 14 * _DAY), "increment": (0, _DAY), "days": (1, 14)}


def _checked(name: str, number: object) -> int:
    least, most = _LIMITS[name]
    if type(number) is not int or not least <= number <= most:
        raise CreatorError(f'A clock\'s "{name}" is a whole number from {least} to {most:,}.')
    return number


@attrs.frozen
class TimeControl:
    """`initial` seconds and an `increment` for each move; or so many `days` for every move."""

    initial: int
    increment: int = 0
    days: int = 0

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> TimeControl:
        """From `initial` and `increment`, or from `days`; else a `CreatorError`."""
        if "days" not in fields:
            initial = _checked("initial", fields.get("initial"))
            return cls(initial, _checked("increment", fields.get("increment", 0)))
        if fields.keys() & {"initial", "increment"}:
            raise CreatorError('A clock has "days", or "initial" and "increment", but not both.')
        return cls(_checked("days", fields["days"]) * _DAY, days=fields["days"])

    @classmethod
    def parse(cls, text: str) -> TimeControl:
        """From its `id`."""
        if not (found := _ID.fullmatch(text)):
            raise CreatorError(f"A clock is written like 300+5 or 3d, not {text!r:.40}.")
        numbers = zip(_LIMITS, found.groups(), strict=True)
        return cls.of({name: int(number) for name, number in numbers if number})

    @property
    def fields(self) -> dict[str, int]:
        """What `of` takes."""
        live = {"initial": self.initial, "increment": self.increment}
        return {"days": self.days} if self.days else live

    @property
    def id(self) -> str:
        """Such as `300+5` or `3d`."""
        return f"{self.days}d" if self.days else f"{self.initial}+{self.increment}"

    @property
    def name(self) -> str:
        """Such as `5 min + 5 s a move`."""
        return _name(self.initial, self.increment, self.days)


@functools.lru_cache(maxsize=64)
def _name(seconds: int, increment: int, days: int) -> str:
    if days:
        return trn("{count} day a move", "{count} days a move", days)
    minutes, odd = divmod(seconds, 60)
    start = tr("{seconds} s", seconds=seconds) if odd else tr("{minutes} min", minutes=minutes)
    return tr("{time} + {seconds} s a move", time=start, seconds=increment) if increment else start


CLOCKS = tuple(map(TimeControl.parse, ("180+3", "300+5", "600+10", "900+20", "1d", "3d", "7d")))
"""What menus offer. Over 50 moves, the live ones give about 7, 11, 22 and 38 seconds a move."""


@attrs.frozen
class Clock:
    """A match's clocks, as they stood at `since`."""

    control: TimeControl
    left: Mapping[str, float]
    """The seconds of each person's seat."""
    unmoved: Sequence[str] = ()
    """No clock runs until each of these has moved."""
    running: Sequence[str] = ()
    since: float = 0.0
    furthest: int = 0
    """The most turns that the match has had. One that is played again earns no increment."""
    attended: bool = False
    """Whether it runs only while its match is shown, and so by that match's own time."""

    @classmethod
    def full(cls, control: TimeControl, seats: Sequence[str]) -> Clock:
        """Before the first move."""
        return cls(control, dict.fromkeys(seats, control.initial), list(seats))

    @property
    def deadline(self) -> float | None:
        """When the next flag falls."""
        return self.since + min(self.left[seat] for seat in self.running) if self.running else None

    @property
    def first_to_fall(self) -> list[str]:
        """The seats whose time ends at the `deadline`."""
        return [seat for seat in self.running if self.since + self.left[seat] == self.deadline]

    def left_at(self, now: float) -> dict[str, float]:
        """`left`, less what has run since."""
        spent = max(0.0, now - self.since)
        return {
            seat: round(max(0.0, left - spent), 3) if seat in self.running else left
            for seat, left in self.left.items()
        }

    def pressed(
        self,
        now: float,
        moved: Collection[str],
        owing: Sequence[str],
        playing: Collection[str],
        turns: tuple[int, int],
    ) -> Clock:
        """Once the seats in `moved` have, and the match waits for those in `owing`.

        `turns` are how many the match had before, and has now.
        """
        control, left, (before, after) = self.control, self.left_at(now), turns
        furthest = max(self.furthest, before)
        earned = control.increment if before == furthest else 0
        for seat in set(moved) & set(self.running):
            left[seat] = control.initial if control.days else left[seat] + earned
        unmoved = [seat for seat in self.unmoved if seat in playing and seat not in moved]
        running = [] if unmoved else [seat for seat in owing if seat in left]
        return Clock(control, left, unmoved, running, now, max(furthest, after), self.attended)

    def to_json(self) -> list[Any]:
        """The fields, in order."""
        times = self.left, self.unmoved, self.running, self.since
        return [self.control.id, *times, self.furthest, self.attended]

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> Clock:
        """Read what `to_json` wrote."""
        return cls(TimeControl.parse(data[0]), *data[1:])
