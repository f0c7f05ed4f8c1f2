"""What the host stores of a match beside the game's own snapshot."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import attrs

from creator_core._errors import RecordError
from creator_core._host.clock import Clock
from creator_core._language.stored import message_json, read_message
from creator_core._message import tr

ENTERED_TEXT = tr("The organiser entered the result, which is on the tournament's page")

_VERSION = 3
# Before version 3, `failure` is plain English.
# Version 1 does not say that it is, and has the `extra` keys among these.
_FIRST_KEYS = frozenset(
    ("auto", "link", "public", "rated", "aborted", "turns", "failure", "rematch", "clock", "offers")
)


class Offer(NamedTuple):
    """An offer that waits for an answer."""

    kind: str
    by: str
    agreed: Sequence[str]


@attrs.frozen
class Offers:
    """Those since the last turn, and a draw that has outlasted its maker's own."""

    made: Sequence[str] = ()
    """Each as `SEAT KIND`."""
    open: Offer | None = None
    declined: str | None = None
    """The seat whose offer was turned down."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_json` wrote."""
        standing = data.get("open")
        return cls(data["made"], Offer(**standing) if standing else None, data.get("declined"))

    def to_json(self) -> dict[str, Any]:
        """The fields, by name."""
        standing = self.open._asdict() if self.open else None
        return {"made": self.made, "open": standing, "declined": self.declined}


@attrs.define(kw_only=True, on_setattr=attrs.setters.NO_OP)
class Notes:
    """A game reads the host's notes through `HostedMatch`, and writes only `extra`."""

    auto: bool = False
    link: bool = False
    public: bool = False
    rated: bool = False
    aborted: bool = False
    cause: str = ""
    """Why it was aborted, if it was `declined` or `unbegun`, or an organiser `entered` a result."""
    invitee: str = ""
    """The one player who may take its open seat."""
    begin_by: float | None = None
    """When it is aborted for want of a first move, in the time that clocks run by."""
    conceded: str = ""
    """The seat that gave the match up, where the game has left that to the host."""
    on_time: bool = False
    """Whether that seat's flag fell."""
    turns: int | None = None
    """How many have been played, if the game keeps none."""
    failure: str = ""
    rematch: str | None = None
    tournament: str = ""
    """The id of the tournament that paired its players."""
    screen: str = ""
    """The player at whose screen all of its people play, under their own names."""
    clock: Clock | None = None
    offers: Offers | None = None
    secret: str = attrs.field(factory=lambda: secrets.token_urlsafe(16), repr=False)
    """What the match's chance follows from."""
    draws: int = 0
    """How many stored changes have drawn on it."""
    extra: dict[str, Any] = attrs.Factory(dict)
    """Small JSON values of a game's or a frontend's."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read any version of what `to_json` wrote."""
        fields = dict(data)
        version = fields.pop("version", 1)
        if version > _VERSION:
            raise RecordError(tr("It was stored by a newer Creator."))
        if version == 1:
            fields["extra"] = {key: fields.pop(key) for key in fields.keys() - _FIRST_KEYS}
        notes = cls(**fields)
        notes.extra = dict(notes.extra)
        notes.failure = read_message(notes.failure)
        if "clock" in fields:
            notes.clock = Clock.from_json(fields["clock"])
        if "offers" in fields:
            notes.offers = Offers.from_json(fields["offers"])
        return notes

    def to_json(self) -> dict[str, Any]:
        """The version, and whatever is set."""
        data = {name: value for name in _NAMES if (value := getattr(self, name))}
        data["version"] = _VERSION
        if self.turns is not None:
            data["turns"] = self.turns
        if self.failure:
            data["failure"] = message_json(self.failure)
        if self.clock:
            data["clock"] = self.clock.to_json()
        if self.offers:
            data["offers"] = self.offers.to_json()
        return data


_NAMES = tuple(attrs.fields_dict(Notes))
