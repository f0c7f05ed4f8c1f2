"""What the host asks of a game, and the match that it hands to one. Each refers to the other."""

from __future__ import annotations

import abc
import contextlib
import json
import random
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import OutOfTurnError
from creator_core._host import declarations
from creator_core._host.bots import label
from creator_core._host.clock import Clock
from creator_core._host.notes import ENTERED_TEXT, Notes
from creator_core._host.store import Store
from creator_core._match.dice import Dice
from creator_core._match.history import History
from creator_core._message import as_sentence, joined, tr
from creator_core._plugins.registry import Registry
from creator_core._runner.runner import AgentRunner
from creator_core._table.agent import Memory

S = TypeVar("S")
T = TypeVar("T")

NO_TURNS = History[Any]()
"""The turns of a game that keeps none."""
_IN_PLAY = tr("In play")


class Seat(NamedTuple):
    """A place in a match, as it stands now."""

    name: str
    agent: str | None
    """The id of the computer that plays it; None for a person."""
    owes: bool
    """Whether the match waits for its choice."""
    playing: bool = True
    """False once it is out of a match that goes on."""


class Contest(NamedTuple):
    """A person against a computer, as a player's progress keeps it."""

    subject: str
    """What it is played on."""
    opponent: str


class Game(abc.ABC, Generic[S]):
    """The rules of a game, for the host. It holds no state: `S` is the state of one match.

    A refusal is a `CreatorError`: `OutOfTurnError` for the wrong moment, `NoSeatError` for
    another's seat. Whatever was changed before it is thrown away.
    """

    settings: ClassVar[type] = dict
    """The `TypedDict` that `start` takes. A frontend checks what it is sent against it."""
    actions: ClassVar[Mapping[str, type]] = {}
    """The `TypedDict` of each action's details, by name. Without `resign`, the host has one."""
    view_type: ClassVar[type] = dict
    turn_type: ClassVar[type] = dict
    summary_type: ClassVar[type] = dict
    """The `TypedDict`s that `view`, `view_turn` and `summary` give."""
    simultaneous: ClassVar[bool] = False
    """Whether seats choose at once. An action then names its own moment, and needs no revision."""
    has_secrets: ClassVar[bool] = True
    """Whether a seat's view may hold what a watcher must not learn."""
    has_clocks: ClassVar[bool] = False
    has_ratings: ClassVar[bool] = False
    has_rematches: ClassVar[bool] = False
    has_tournaments: ClassVar[bool] = False
    offers: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """By kind, what can be offered during play: as told to its maker, and to the others.

    The second is a message with `{name}` for the maker, or plain words that follow their name.
    """
    seat_labels: ClassVar[Mapping[str, str]] = {}
    """By a seat's name, which is its id, the message that players read in its place."""
    record_format: ClassVar[str] = ""
    """The `format` in the JSON files that `read_record` takes."""
    aids: ClassVar[Collection[str]] = ()
    """The actions after which a win no longer counts as unaided."""
    reserved_names: ClassVar[Collection[str]] = ()
    """What it calls its seats and computers, beyond the seats of `start({})`. No player may."""
    most_turns: ClassVar[int] = 100_000
    """As many as a database keeps of one match."""
    first_revision: ClassVar[int] = 0

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        declarations.add_implied(cls, cls._own_members())

    @classmethod
    def _own_members(cls) -> set[str]:
        return {name for each in cls.__mro__ if each is not Game for name in vars(each)}

    @classmethod
    def declaration_fault(cls) -> str:
        """Why no host can run this game; else nothing. It is asked when the game loads."""
        return ", and ".join(declarations.faults(cls, cls._own_members()))

    def __init__(self, registry: Registry, dice: Dice | None, seed: int | None) -> None:
        """`dice` and `seed` are None but in tests, which want every match to repeat."""
        self.registry, self.dice, self.seed = registry, dice, seed

    @abc.abstractmethod
    def start(self, settings: Any) -> tuple[S, Collection[str]]:
        """A new match, and the names of the seats to leave open for friends."""

    def settings_for(self, settings: Any, player: str, store: Store) -> Any:
        """What `start` is given: the settings, with anything of the player's own looked up."""
        return settings

    def deal(self, match: HostedMatch[S]) -> None:
        """Change the state of a new match or a rematch by what `match.chance` decides first."""
        return

    @abc.abstractmethod
    def seats(self, state: S) -> Sequence[Seat]:
        """Every seat, always in the same order. None owes a choice after the end."""

    @abc.abstractmethod
    def outcome(self, state: S) -> str | None:
        """How the match ended, in words; None while it goes on."""

    @abc.abstractmethod
    def act(self, match: HostedMatch[S], player: str, action: str, details: Any) -> None:
        """Change `match.state` by one of `actions`, for a player with a seat."""

    def forced(self, state: S) -> S:
        """A new state in which all who have only one choice have made it; else `state` itself."""
        return state

    @abc.abstractmethod
    def view(self, match: HostedMatch[S], player: str | None) -> Any:
        """The JSON object that a player may see, less the host's keys. One with no seat watches."""

    def view_at(self, match: HostedMatch[S], player: str | None, at: int) -> Any:
        """The view as it was after `at` turns, if the game can look back; else as it is."""
        return self.view(match, player)

    def view_turn(self, turn: Any) -> Any:
        """What anyone may see of one of its `turns`."""
        raise OutOfTurnError("This game does not show its turns.")

    def summary(self, match: HostedMatch[S], player: str) -> Mapping[str, Any]:
        """A `title` and a `status` for a list. An `opponent`, a `result` and more may follow."""
        title = self.registry.games[match.game_id].name
        return {"title": title, "status": match.outcome or _IN_PLAY}

    def outline(self, snapshot: Mapping[str, Any]) -> Mapping[str, Any]:
        """As much of `summary` as can be told of a match that lacks a plugin to resume."""
        return {}

    def rematch(self, state: S) -> tuple[S, Mapping[str, str]]:
        """The match that follows, and the seat to which each seat's holder moves."""
        raise NotImplementedError

    def seats_to_hold(self, state: S) -> list[str]:
        """The seats of whoever starts a match. Among computers alone, someone must drive it."""
        seats = self.seats(state)
        return [seat.name for seat in seats if seat.agent is None] or [s.name for s in seats]

    # Between people. A game needs only those that it has a use for.

    def time_out(self, match: HostedMatch[S], seat: str) -> None:
        """Change `match.state` for a seat whose flag has fallen, or call `match.concede`."""
        raise NotImplementedError

    def offer_refusal(self, match: HostedMatch[S], kind: str, seat: str) -> str:
        """Why a seat may not make one of the `offers` now; else nothing."""
        return ""

    def grant(self, match: HostedMatch[S], kind: str, seat: str) -> None:
        """Change `match.state` by an offer to which all have agreed."""
        raise NotImplementedError

    def rating_refusal(self, state: S) -> str:
        """Why a new match cannot be rated; else nothing."""
        return ""

    def scores(self, state: S) -> Mapping[str, float]:
        """For each of the two seats of a finished match: 1 for a win, 0.5 for a draw, else 0."""
        raise NotImplementedError

    def stamp(self, match: HostedMatch[S]) -> None:
        """Before each store, copy into `match.state` what its `record` should say of the terms."""
        return

    def stamped_clock(self, state: S) -> Clock | None:
        """The clocks that `stamp` left in a state, standing still."""
        return None

    def was_aborted(self, state: S) -> bool:
        """Whether the `download` that a state was read from says so. It is then aborted again."""
        return False

    # For tournaments, beside `scores`. Their rules are those that have no `rating_refusal`.

    def seating(self, computers: Sequence[str | None]) -> Mapping[str, Any]:
        """The settings that make two seats, each one of `fillers` or, for None, a person's."""
        return {}

    def fillers(self) -> Mapping[str, str]:
        """The names of the computers that can fill an odd place, by id."""
        return {}

    def pinned(self, state: S) -> Mapping[str, Any]:
        """Settings that give this start weeks later too, whoever plays and whatever is edited."""
        return {}

    # A player's progress. A game without any needs none of this.

    def contest(self, state: S) -> Contest | None:
        """What a win would show, if this is one person against a computer from the usual start."""
        return None

    def is_won(self, state: S) -> bool:
        """Whether the person has won the `contest` by play."""
        return False

    # What is stored.

    @abc.abstractmethod
    def snapshot(self, state: S) -> Mapping[str, Any]:
        """All but the turns, as JSON that carries its version and does not grow with the match."""

    def turns(self, state: S) -> History[Any]:
        """The history that `resume` was handed, extended by turns that each have a `to_json`.

        A game in which turns can be taken back needs it. Of any other, the host counts the turns.
        """
        return NO_TURNS

    def read_turn(self, snapshot: Mapping[str, Any], data: Any) -> Any:
        """Undo a turn's `to_json`. Only a game that has `turns` needs it."""
        raise NotImplementedError

    @abc.abstractmethod
    def resume(self, snapshot: Mapping[str, Any], turns: Sequence[Any]) -> S:
        """The state that gave `snapshot`. Nothing is replayed: `turns` load lazily."""

    def from_file(self, path: Path) -> S:
        """The state in a `record` of the player's own. Only a game with old files needs it."""
        raise NotImplementedError

    def record(self, state: S) -> str:
        """The whole match as a file, secrets included. Only a `LocalStore` asks for it."""
        turns = [turn.to_json() for turn in self.turns(state)]
        return json.dumps({"snapshot": self.snapshot(state), "turns": turns}) + "\n"

    def download(self, match: HostedMatch[S], player: str | None) -> str | None:
        """A JSON file of the match, with no secret. With None, the host writes what is shown."""
        return None

    def read_record(self, content: bytes) -> S:
        """The state in a file from anybody, or a `CreatorError` that says what is wrong with it."""
        raise NotImplementedError

    # How its computers are asked. A game without any needs none of this.

    def agent_refusal(self, agent_id: str) -> str:
        """Why this process cannot run a computer, though another may; else nothing."""
        return ""

    def prepare(self, state: S) -> bool:
        """Take, in place, a computer's step that is no choice, such as a roll; say if it did."""
        return False

    def ask(self, runner: AgentRunner, state: S, seat: Seat, memory: Memory) -> Future[Any]:
        """Have a computer choose, in a worker."""
        raise NotImplementedError

    def play(self, match: HostedMatch[S], seat: Seat, answer: Any) -> Memory | None:
        """Change `match.state` by what `ask` gave, and return the computer's memory after it."""
        raise NotImplementedError

    def remembers(self, agent_id: str) -> bool:
        """Whether a computer keeps a memory, and is told the ending."""
        return False

    def tell(self, runner: AgentRunner, state: S, seat: Seat, memory: Memory) -> Future[Memory]:
        """Tell a computer that `remembers` how the match ended."""
        raise NotImplementedError


class Venue(NamedTuple):
    """What a match looks up in its host."""

    names_of: Callable[[Collection[str]], Mapping[str, str]] = lambda _: {}
    now: Callable[[str | None], float] = lambda _: 0.0
    """The time that the servers' clocks run by; or, given its id, an attended match's."""
    glimpse: Callable[[str], tuple[float, bool]] = lambda _: (0.0, False)
    """An attended match's time and whether it runs, without making it run."""
    formations_of: Callable[[str], Sequence[Formation]] = lambda _: ()
    """As `FormationStore.of`."""
    has_left: Callable[[str, Collection[str]], bool] = lambda *_: False
    """As `MatchStore.has_left`."""
    profile_of: Callable[[str], Mapping[str, Any] | None] = lambda _: None
    """What is stored of a player's `Profile`."""


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class HostedMatch(Generic[S]):
    """One revision of a match. Only the copy that the host hands to a `Game` may be changed."""

    id: str
    game_id: str
    game: Game[S]
    state: S
    starter: str
    owners: dict[str, str]
    """The player who holds each seat, by its name."""
    notes: Notes = attrs.Factory(Notes)
    revision: int = 0
    due: float | None = None
    """From when the host has a step of its own to take."""
    updated: float = 0.0
    venue: Venue = attrs.Factory(Venue)
    _names: tuple[dict[str, str], dict[str, str]] = attrs.field(default=({}, {}), init=False)
    _seat_count: int = attrs.field(default=-1, init=False)
    _is_changing: bool = attrs.field(default=False, init=False)
    _chance: random.Random | None = attrs.field(default=None, init=False)
    _made: dict[Hashable, Any] = attrs.field(factory=dict, init=False)

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """The host makes each change within this."""
        self._is_changing = True
        try:
            yield
        finally:
            self._is_changing, self._chance, self._made = False, None, {}

    @property
    def chance(self) -> random.Random:
        """What a change draws on. A refusal uses nothing up, so trying again gives the same."""
        if not self._is_changing:
            raise RuntimeError("only a change to a match can draw on its chance")
        if self._chance is None:
            self.notes.draws += 1
            self._chance = random.Random(f"{self.notes.secret}:{self.notes.draws}")
        return self._chance

    def concede(self, seat: str, *, on_time: bool = False) -> None:
        """End the match as lost for a seat. The game's own state is then unfinished."""
        self.notes.conceded, self.notes.on_time = seat, on_time

    def once(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(match, *arguments)`, made once for all who are shown this revision."""
        if self._is_changing:
            return make(self, *arguments)
        if (key := (make, arguments)) not in self._made:
            self._made[key] = make(self, *arguments)
        made: T = self._made[key]
        return made

    @property
    def seats(self) -> Sequence[Seat]:
        """Every seat."""
        seats = self.game.seats(self.state)
        return [seat._replace(owes=False) for seat in seats] if self.is_cut_short else seats

    @property
    def outcome(self) -> str | None:
        """How it ended, in words; None while it goes on."""
        if not self.is_cut_short:
            return self.game.outcome(self.state)
        if self.aborted:
            return ENTERED_TEXT if self.notes.cause == "entered" else tr("Aborted, with no result")
        loser, on_time = self.notes.conceded, self.notes.on_time
        others = [seat.name for seat in self.seats if seat.playing and seat.name != loser]
        if len(others) == 1:
            winner = self.seat_label(others[0])
            if on_time:
                return tr("{winner} wins on time", winner=winner)
            return tr("{winner} wins by resignation", winner=winner)
        if on_time:
            return tr("{name} ran out of time, and nobody wins", name=self.seat_label(loser))
        return tr("{name} resigned, and nobody wins", name=self.seat_label(loser))

    def seat_label(self, seat: str) -> str:
        """What a sentence calls a seat."""
        return self.game.seat_labels.get(seat) or seat.title()

    @property
    def aborted(self) -> bool:
        """Whether it was ended with no result."""
        return self.notes.aborted

    @property
    def is_cut_short(self) -> bool:
        """Whether it was aborted or conceded, so that the game's own state is unfinished."""
        return self.notes.aborted or bool(self.notes.conceded)

    @property
    def scores(self) -> Mapping[str, float]:
        """For each of the two seats of a match that has a result."""
        if loser := self.notes.conceded:
            return {seat.name: float(seat.name != loser) for seat in self.seats}
        return self.game.scores(self.state)

    @property
    def turn_count(self) -> int:
        """How many turns have been played."""
        if (turns := self.game.turns(self.state)) is not NO_TURNS:
            return len(turns)
        if self.notes.turns is not None:
            return self.notes.turns
        # No count is stored yet. Each revision but a friend's arrival may have been a turn.
        friends = set(self.owners.values()) - {self.starter}
        return max(0, self.revision - self.game.first_revision - len(friends))

    @property
    def may_abort(self) -> bool:
        """Whether it waits for a player, or has not had its second turn. A pairing never is."""
        is_early = bool(self.open_seats) or self.turn_count < 2
        return is_early and not (self.outcome or self.notes.tournament)

    @property
    def public(self) -> bool:
        """Whether the lobby lists it."""
        return self.notes.public

    @property
    def rated(self) -> bool:
        """Whether its result changes the players' ratings."""
        return self.notes.rated

    @property
    def clock(self) -> Clock | None:
        """Its clocks, if it has any."""
        return self.notes.clock

    @property
    def deadline(self) -> float | None:
        """When its next flag falls, or it is aborted for want of a first move."""
        return self.notes.begin_by or (self.clock.deadline if self.clock else None)

    def now(self) -> float:
        """The time that its clocks run by."""
        return self.venue.now(self.id if self.clock and self.clock.attended else None)

    @property
    def seconds_left(self) -> Mapping[str, float]:
        """On each seat's clock, just now. An attended one runs while this is read each second."""
        if (clock := self.clock) is None:
            return {}
        return clock.left_at(self.now()) if clock.running else clock.left

    @property
    def names(self) -> dict[str, str]:
        """By seat, the names of the players who have one. Only a match by link shows any."""
        if self.by_link and self._names[0] != self.owners:
            known = self.venue.names_of(set(self.owners.values()))
            names = {seat: known[owner] for seat, owner in self.owners.items() if owner in known}
            self._names = dict(self.owners), names
        return self._names[1]

    @property
    def labels(self) -> dict[str, str]:
        """`names` as they are shown: a bot's says that it is one."""
        return {seat: label(self.owners[seat], name) for seat, name in self.names.items()}

    @property
    def auto(self) -> bool:
        """Whether the host plays the computers unasked, while a person plays too."""
        return self.notes.auto

    @property
    def by_link(self) -> bool:
        """Whether it began with a seat left open."""
        return self.notes.link

    @property
    def mode(self) -> str:
        """`link`, `computer` or `local`, which is people at one screen."""
        if self.by_link:
            return "link"
        return "computer" if any(seat.agent for seat in self.seats) else "local"

    @property
    def failure(self) -> str:
        """Why a computer that was to play unasked has not, or cannot here; else nothing."""
        return self.notes.failure or self.refusal_to_ask(self.thinkers)

    def refusal_to_ask(self, computers: Collection[Seat]) -> str:
        """Why this process cannot run one of these; else nothing. It is never stored."""
        refusals = (self.game.agent_refusal(seat.agent or "") for seat in computers)
        reason = next(filter(None, refusals), "")
        return reason and tr("The computer could not move: {reason}", reason=reason)

    @property
    def sequel(self) -> str | None:
        """The id of its rematch."""
        return self.notes.rematch

    @property
    def unowned_seats(self) -> list[str]:
        """The seats for people that nobody has taken."""
        # Asked a dozen times a turn, so a match that is full does not go to the game for it.
        if not self.by_link or len(self.owners) == self._seat_count:
            return []
        self._seat_count = len(seats := self.seats)
        return [seat.name for seat in seats if seat.agent is None and seat.name not in self.owners]

    @property
    def open_seats(self) -> list[str]:
        """The seats that can still be taken."""
        unowned = self.unowned_seats
        return [] if unowned and self.outcome else unowned

    @property
    def owing(self) -> set[str]:
        """The names of the seats that it waits for."""
        return {seat.name for seat in self.seats if seat.owes}

    @property
    def thinkers(self) -> list[Seat]:
        """The computers that it waits for. They choose last, so none while a person has yet to."""
        owing = [seat for seat in self.seats if seat.owes]
        return owing if all(seat.agent for seat in owing) and not self.open_seats else []

    def seats_of(self, player: str | None) -> list[str]:
        """The names of the seats that a player holds, or that play at their screen."""
        hosts_all = player == self.notes.screen
        held = [
            name for name, owner in self.owners.items() if player and (owner == player or hosts_all)
        ]
        return held if len(held) < 2 else [seat.name for seat in self.seats if seat.name in held]

    def involves(self, player: str | None) -> bool:
        """Whether a player holds a seat, started it, or is challenged to it."""
        return player == self.starter or bool(self.seats_of(player)) or self.is_challenging(player)

    def may_rematch(self, player: str | None) -> bool:
        """Whether a player may ask for a rematch: it is over, and there is still an opponent."""
        if not (self.outcome and self.seats_of(player)):
            return False
        return not (self.unowned_seats or self.notes.tournament or self.is_deserted)

    @property
    def is_deserted(self) -> bool:
        """Whether it is over, and one of its players has gone for good."""
        if not (self.by_link and self.outcome):
            return False
        return self.venue.has_left(self.id, set(self.owners.values()))

    def may_join(self, player: str | None) -> bool:
        """Whether it has an open seat that a player may take."""
        is_welcome = self.notes.invitee in ("", player)
        return bool(self.open_seats) and is_welcome and not self.seats_of(player)

    def is_challenging(self, player: str | None) -> bool:
        """Whether it waits for this player, and for no other, to accept or decline."""
        return bool(player) and player == self.notes.invitee and bool(self.open_seats)

    def require_playing(self) -> None:
        """Raise `OutOfTurnError` if it is over."""
        if outcome := self.outcome:
            raise OutOfTurnError(joined([tr("The match is over."), as_sentence(outcome)]))


AnyMatch = HostedMatch[Any]
