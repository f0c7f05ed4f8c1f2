"""The types of what a browser is told. A square or a velocity is a list, with a number an axis."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from creator_core.frontend import SeatJson


class Piece(TypedDict):
    """A player or the sphere: `text` is in the notation, and `words` are plain."""

    square: Sequence[int]
    velocity: Sequence[int]
    text: str
    words: str


class CreationSeat(SeatJson, Piece):
    """A player and their gate. `kind` is `human` or a computer; only a person is `choosing`."""

    initials: str
    porch: Sequence[int]
    mouth: Sequence[int]
    gate_open: bool
    kind: str
    life: int
    alive: bool
    choosing: bool


class Preview(TypedDict):
    """A choice, and what it does if nobody else acts. Post its `text` as `choice`.

    `label` and `words` are plain; `note` is in the notation.
    """

    text: str
    kind: str
    label: str
    fatal: bool
    wins: bool
    square: NotRequired[Sequence[int]]
    change: NotRequired[Sequence[int]]
    path: NotRequired[Sequence[Sequence[int]]]
    words: NotRequired[str]
    note: NotRequired[str]
    crashed: NotRequired[bool]
    damage: NotRequired[int]


class Journey(TypedDict):
    """The squares that a player passed, or with no `seat` the sphere."""

    seat: int | None
    path: Sequence[Sequence[int]]


class LogEntry(TypedDict):
    """A resolved phase or a resignation: `text` is in the notation, and `words` are plain."""

    title: str
    text: str
    words: str


class Guidance(TypedDict):
    """What the guided game advises now, and why."""

    choice: str | None
    words: str


class CreationView(TypedDict):
    """A game of Creation. `winner`, `you`, `chooser` and `passing` are places in `seats`.

    `options` are those of the `chooser`, your seat that is to choose. `pending` is your secret
    choice, if you hold one seat. `passing` have nothing in reach. `log` has the latest `steps`.
    """

    phase_number: int
    phase: Literal["movement", "action"]
    turn: int
    size: Sequence[int]
    seats: Sequence[CreationSeat]
    blocks: Sequence[Sequence[int]]
    block_names: Sequence[str]
    sphere: Piece
    winner: int | None
    you: int | None
    goal: str
    guide: Guidance | None
    pending: Preview | None
    journeys: Sequence[Journey]
    earlier_journeys: Sequence[Journey]
    passing: Sequence[int]
    steps: int
    log: Sequence[LogEntry]
    chooser: int | None
    options: Sequence[Preview]
    may_accept: bool
    may_advance: bool
    may_resign: bool
    may_rematch: bool
