"""The turns in which an analyst stood in for the person. A tag holds them, so the record does."""

import re
from collections.abc import MutableMapping

from creator_core._message import joined, tr

_TAG = "quick_finish"
_SPAN = re.compile(r"([0-9]{1,9})-([0-9]{0,9})")


class QuickFinish:
    """Reads and writes a tag such as `61-70, 75-`. An open span runs to the end of the match."""

    def __init__(self, tags: MutableMapping[str, str | float]) -> None:
        self._tags = tags

    @property
    def is_on(self) -> bool:
        """Whether one was begun and not stopped."""
        return _TAG in self._tags and any(last is None for _, last in self._spans())

    def begin(self, played: int) -> None:
        """Start one after so many turns, or go on with one that stopped there."""
        self.stop(played)
        spans = self._spans()
        first = spans.pop()[0] if spans and spans[-1][1] == played else played + 1
        self._write([*spans, (first, None)])

    def stop(self, played: int) -> None:
        """End it after so many turns, and forget any later ones: they were taken back."""
        if spans := self._spans():
            ended = [(first, min(last or played, played)) for first, last in spans]
            self._write([(first, last) for first, last in ended if first <= last])

    def describe(self) -> str:
        """A sentence for each; nothing if there was none."""
        return joined(
            tr("Quick finish from turn {first} to {last}.", first=first, last=last)
            if last
            else tr("Quick finish from turn {first}.", first=first)
            for first, last in self._spans()
        )

    def _spans(self) -> list[tuple[int, int | None]]:
        found = _SPAN.findall(str(self._tags.get(_TAG, "")))
        return [(int(first), int(last) if last else None) for first, last in found]

    def _write(self, spans: list[tuple[int, int | None]]) -> None:
        self._tags[_TAG] = ", ".join(f"{first}-{last or ''}" for first, last in spans)
        if not spans:
            del self._tags[_TAG]
