"""What a host keeps, and the interface of a place to keep it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

import attrs

from creator_core._board.formation import Formation
from creator_core._table.agent import Memory


@attrs.define(kw_only=True)
class StoredMatch:
    """One revision of a match, as JSON values. All but `turns` is small."""

    id: str
    game: str
    revision: int
    snapshot: Mapping[str, Any]
    turns: Sequence[Any]
    """Read lazily. One that has been taken back since may raise `StaleError`."""
    kept: int = 0
    """How many of `turns` the revision before had too. A store replaces the rest."""
    most_turns: int = 100_000
    """How many turns a database is to keep, by the game's own measure."""
    finished: bool
    owners: Mapping[str, str]
    """The player who holds each seat, by its name."""
    starter: str
    """Who started it. Its computers use their memory of this player."""
    notes: Mapping[str, Any]
    players: Collection[str] = ()
    """Whose lists it joins with this revision."""
    due: float | None = None
    """From when the host has a step of its own to take. Once over, only `settle` changes it."""
    deadline: float | None = None
    """When its next flag falls, or its time to begin ends, in the time that clocks run by."""
    lobby: str | None = None
    """`open` for a challenge in the lobby, and `live` for a public match that goes on."""
    invitee: str | None = None
    """The player who was challenged by name, unless they have taken their seat."""
    is_turning_point: bool = False
    """Whether this revision seats a player or ends the match."""
    result: Mapping[str, float] = attrs.Factory(dict)
    """Each player's score, if this revision ends a rated match. The store rates it with `swap`."""
    pairing: tuple[str, float | None] | None = None
    """If this revision ends a tournament's match: that one's id, and the first seat's score."""
    updated: float = 0.0
    """When it last changed, in seconds since the epoch. The store sets it."""
    names_of: Callable[[Collection[str]], Mapping[str, str]] | None = attrs.field(
        default=None, eq=False, repr=False
    )
    """In place of the store's own, if it can tell sooner what names were when this was read."""
    record: Callable[[], str] = attrs.field(default=str, eq=False, repr=False)
    """Gives the whole match as the game's own file, for a store that keeps files."""


@attrs.frozen
class StoredMemory:
    """One revision of what an agent remembers of a player. Revision 0 is empty."""

    player: str
    agent_id: str
    revision: int = 0
    memory: Memory = attrs.Factory(dict)


@attrs.frozen
class StoredProfile:
    """One revision of a player's choices and progress, as JSON. Revision 0 is empty."""

    player: str
    revision: int = 0
    data: Mapping[str, Any] = attrs.Factory(dict)


class MatchStore(Protocol):
    """Keeps matches, and the memories that change with them. Any thread may call it.

    Each is stored atomically, and only over the revision before its own.
    """

    def add(self, match: StoredMatch, *, replacing: str | None = None) -> None:
        """Keep a new match, and drop the one with the id `replacing`."""

    def get(self, match_id: str) -> StoredMatch | None:
        """The latest revision of a match, if it is kept."""

    def swap(
        self,
        match: StoredMatch,
        *,
        memories: Sequence[StoredMemory] = (),
        sequel: StoredMatch | None = None,
        withdrawn: Sequence[StoredMatch] = (),
    ) -> bool:
        """Keep a match's next revision, and say whether it was.

        If so, `sequel` is added with it, and so are those `memories` that nothing has overtaken.
        `withdrawn` are the next revisions of other matches: all are kept with it, or nothing is.
        """

    def challenges_of(self, player: str) -> Sequence[str]:
        """The ids of the matches that a player started and whose `lobby` is `open`."""

    def settle(self, match_id: str, memories: Sequence[StoredMemory]) -> bool:
        """Clear a finished match's `due` and keep all of `memories`; or do nothing, and say so."""

    def due(self, before: float) -> Sequence[str]:
        """The ids of the matches that were due before a time."""

    def overdue(self, before: float) -> Sequence[str]:
        """The ids of the matches whose `deadline` has come."""

    def has_deadlines(self) -> bool:
        """Whether any clock runs."""

    def beat(self, now: float, least_outage: float) -> float:
        """Note that a host runs. Gives the sum of the gaps between beats of over `least_outage`.

        A gap backwards, where the clock was set back, counts as negative. A smaller one is only a
        beat that came late, and changes nothing.
        """

    def last_beat(self, match_id: str | None = None) -> tuple[float | None, float]:
        """The time of the latest `beat`, or of a match's `attend`, and what it gave."""

    def attend(self, match_id: str, now: float, least_outage: float) -> float:
        """As `beat`, for one match that is being shown. All before the first is an outage."""

    def names_of(self, players: Collection[str]) -> Mapping[str, str]:
        """The names of those who have one."""

    def has_left(self, match_id: str, players: Collection[str]) -> bool:
        """Whether any of a match's players has deleted it, or has been deleted."""

    def matches_of(
        self, player: str, games: Collection[str] | None, limit: int, offset: int = 0
    ) -> Mapping[str, Callable[[], StoredMatch]]:
        """What reads each of a player's matches, by id: unfinished first, then by last change."""

    def is_listed(self, player: str, match_id: str) -> bool:
        """Whether a match is in a player's list."""

    def set_listed(self, player: str, match_id: str, *, listed: bool) -> bool:
        """Show or hide a match in a player's list, and say whether it is theirs."""

    def delete(self, player: str, match_id: str) -> None:
        """Delete one of a player's matches for good, or raise `CreatorError`."""

    def get_memory(self, player: str, agent_id: str) -> StoredMemory:
        """The latest revision of a memory."""

    def swap_memory(self, memory: StoredMemory) -> bool:
        """Keep a memory's next revision, and say whether it was."""


class ProfileStore(Protocol):
    """Keeps each player's choices and progress."""

    def get(self, player: str) -> StoredProfile:
        """The latest revision. One that `Profile.from_json` refuses is set aside."""

    def swap(self, profile: StoredProfile) -> bool:
        """Keep a profile's next revision, and say whether it was."""


class FormationStore(Protocol):
    """Keeps what each player has drawn or imported."""

    def of(self, player: str) -> Sequence[Formation]:
        """A player's own formations."""

    def put(self, player: str, new: Sequence[Formation], *, replace: bool = False) -> bool:
        """Keep formations, and say whether they were: not if an id is taken, unless `replace`."""

    def drop(self, player: str, ids: Collection[str]) -> None:
        """Take away some of a player's formations."""


class ReviewStore(Protocol):
    """Keeps reviews for as long as there is room. They can be made again."""

    def get(self, match_id: str) -> str:
        """The text of a match's review; empty if none is kept."""

    def put(self, match_id: str, text: str) -> None:
        """Keep a match's review."""


class Store(MatchStore, Protocol):
    """All that a host is given: matches, and beside them what belongs to players."""

    @property
    def profiles(self) -> ProfileStore:
        """Choices and progress."""

    @property
    def formations(self) -> FormationStore:
        """Players' own formations."""

    @property
    def reviews(self) -> ReviewStore:
        """Reviews of its matches."""


@attrs.frozen(kw_only=True)
class Belongings:
    """What one of a data folder's files adds to the owner's."""

    match: StoredMatch | None = None
    removed: bool = False
    review: str = ""
    memory: StoredMemory | None = None
    """It gives way to one that is kept already, since two cannot be merged."""
    profile: Mapping[str, Any] | None = None
    """For the kept one to `absorb`."""


class LastingStore(Store, Protocol):
    """A store that outlasts the program, and keeps the player at this computer."""

    def owner(self) -> str:
        """The id of the player at this computer."""

    def taken_in(self) -> Collection[str]:
        """The keys that `take_in` has kept."""

    def take_in(self, key: str, belongings: Belongings) -> None:
        """Keep a new key and all of `belongings`, whatever the limits; or else nothing."""

    def take_in_entries(self, host: Any, report: Callable[[str], None]) -> None:
        """Turn into matches whatever it holds in an older form that only their game can read."""

    def close(self) -> None:
        """Let go of its files and connections."""
