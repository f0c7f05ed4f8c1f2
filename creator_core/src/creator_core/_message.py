"""What a player reads: a whole sentence and its values, which is worded for the reader last of all.

A `Message` is its own English text, so whatever takes a string takes one. Anything that makes a
new string of it, such as an f-string, leaves plain English.
"""

from __future__ import annotations

import datetime
import enum
import functools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

# Not `str.format`, with which a translation or a stored message could reach into a value.
PLACEHOLDER = re.compile(r"\{(\w+)(?::(capital|day|moment|,?(?:\.\d[f%])?))?\}")


class Message(str):
    """Made by `tr`, `trn` or `trc`. `Language.word` gives it in another language."""

    source: str
    plural: str
    """The English for any `count` but 1; nothing if the message counts nothing."""
    context: str
    values: Mapping[str, Any]
    to: Mapping[str, Message]
    """By side, what is said instead to the player of that side."""

    def __new__(
        cls,
        source: str,
        values: Mapping[str, Any],
        plural: str = "",
        context: str = "",
        to: Mapping[str, Message] | None = None,
    ) -> Message:
        values = {name: it if isinstance(it, _KEPT) else str(it) for name, it in values.items()}
        form = plural if plural and values["count"] != 1 else source
        self = str.__new__(cls, filled(form, values, in_english))
        self.source, self.plural, self.context = source, plural, context
        self.values, self.to = values, to or {}
        return self

    def or_to(self, side: str, message: Message) -> Message:
        """This, with `message` in its place for the player of `side`, who is "you"."""
        to = {**self.to, str(side): message}
        return Message(self.source, self.values, self.plural, self.context, to)

    def with_values(self, values: Mapping[str, Any]) -> Message:
        """The same sentence about other things."""
        return Message(self.source, values, self.plural, self.context, self.to)

    def __str__(self) -> str:
        # So that `str(error)` can still be translated.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.source, self.values, self.plural, self.context, self.to)


# Only what can be stored, and sent to another process.
_KEPT = Message, int, enum.StrEnum, float, datetime.date


def tr(text: str, /, **values: object) -> Message:
    """A message, such as `tr("{name} has joined.", name=name)`."""
    return Message(text, values)


def trn(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message that counts, such as `trn("{count} move", "{count} moves", 3)`."""
    return Message(one, {**values, "count": count}, plural=many)


def trc(context: str, text: str, /, **values: object) -> Message:
    """A message whose English has several meanings, such as `trc("result", "Draw")`."""
    return Message(text, values, context=context)


def joined(parts: Iterable[str], between: str = " ") -> Message:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    values = {f"part{place}": part for place, part in enumerate(filter(None, parts))}
    return Message(between.join(f"{{{name}}}" for name in values), values)


def listed(items: Iterable[object], *, either: bool = False) -> Message:
    """Such as `a, b and c`; with `either`, `a, b or c`."""
    every = list(items)
    if len(every) < 2:
        return Message("{only}" * len(every), dict(zip(["only"], every, strict=False)))
    places = {f"part{place}": item for place, item in enumerate(every[:-1])}
    first = Message(", ".join(f"{{{name}}}" for name in places), places)
    if either:
        return tr("{first} or {last}", first=first, last=every[-1])
    return tr("{first} and {last}", first=first, last=every[-1])


def as_sentence(reason: object) -> Message:
    """A reason that was written to follow other words, such as an error, standing alone."""
    if str(reason).endswith((".", "?", "!")):
        return Message("{reason:capital}", {"reason": reason})
    return tr("{reason:capital}.", reason=reason)


def filled(form: str, values: Mapping[str, Any], show: Callable[[Any, str], str]) -> str:
    """A text with what `show` makes of each value and its style. Other braces stay."""
    if not values:
        return form
    text = ""
    for words, placeholder, name, style in pieces_of(form):
        text += words + (show(values[name], style) if name in values else placeholder)
    return text


@functools.lru_cache(maxsize=4096)
def pieces_of(form: str) -> list[tuple[str, str, str, str]]:
    """Each run of words, with the placeholder after it, its name and its style; last, with none."""
    pieces, end = [], 0
    for found in PLACEHOLDER.finditer(form):
        pieces.append((form[end : found.start()], found[0], found[1], found[2] or ""))
        end = found.end()
    return [*pieces, (form[end:], "", "", "")]


def in_english(value: Any, style: str) -> str:
    """A value as English shows it."""
    if isinstance(value, str):
        return value[:1].upper() + value[1:] if style == "capital" else value
    if isinstance(value, datetime.date):
        return f"{value.day} {value:%b %Y}" + (f", {value:%H:%M}" if style == "moment" else "")
    return format(value, "" if style.isalpha() else style)
