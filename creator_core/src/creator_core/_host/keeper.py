"""Matches on their way into a store and out of it."""

import contextlib
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from creator_core._errors import (
    DamagedError,
    MissingPluginError,
    NoMatchError,
    RecordError,
    StaleError,
    UnknownIdError,
    describe_exception,
)
from creator_core._host import actions, bots, offers
from creator_core._host.game import NO_TURNS, AnyMatch, Game, HostedMatch, Seat, Venue
from creator_core._host.notes import Notes
from creator_core._host.store import Store, StoredMatch, StoredMemory
from creator_core._host.terms import needs_presence
from creator_core._host.uptime import Uptime
from creator_core._match.history import LazyTurns
from creator_core._message import as_sentence, joined, tr

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_SECONDS_TO_BEGIN = 60

Listener = Callable[[AnyMatch], None]


class OvertakenError(StaleError):
    """A match that was to change along with this one has moved on; this one may not have."""


class Keeper:
    """Opens matches, and stores what was done to them. Listeners are told only after that."""

    def __init__(
        self,
        store: Store,
        game_of: Callable[[str], Game[Any]],
        clock: Callable[[], float],
        *,
        serves: bool,
    ) -> None:
        self.store, self._game_of, self.clock, self._serves = store, game_of, clock, serves
        uptime = Uptime(store, clock, serves=serves)
        self.venue = Venue(
            *(store.names_of, uptime, uptime.glimpse, store.formations.of, store.has_left),
            lambda player: store.profiles.get(player).data,
        )
        self.listeners: list[Listener] = []
        self.timed_here: set[str] = set()
        """Unless it serves: the ids of the matches in which it has set a clock running."""

    def open(self, match_id: str) -> AnyMatch:
        """A copy of the latest revision."""
        stored = self.store.get(match_id)
        if stored is None:
            raise NoMatchError(tr("There is no such match."))
        return self.resume(stored)

    def reopen(self, match: AnyMatch) -> AnyMatch:
        """A copy of `match` to change, unless it has moved on."""
        copy = self.open(match.id)
        if copy.revision != match.revision:
            raise StaleError
        return copy

    def resume(self, stored: StoredMatch) -> AnyMatch:
        """A stored match, ready to play."""
        return resumed(stored, self._game_of, self.venue)

    def add(self, match: AnyMatch, replacing: str | None, turns: Sequence[Any] | None) -> None:
        """Store a new match."""
        stored = self.as_new(match)
        stored.turns = stored.turns if turns is None else turns
        self.store.add(stored, replacing=replacing)
        self._announce(match)

    def as_new(self, match: AnyMatch) -> StoredMatch:
        """A match as it is first stored. Nobody is told of an ending that it comes with."""
        match.due = self.clock() if plays_unasked(match) else None
        self._attend(match)
        _await_first_moves(match, afresh=True)
        match.game.stamp(match)
        stored = stored_form(match)
        stored.kept = 0
        if match.owners or match.by_link:
            stored.players = {match.starter, *match.owners.values()}
        return stored

    def change(
        self,
        match: AnyMatch,
        edit: Callable[[], AnyMatch | None],
        memories: Sequence[StoredMemory] = (),
        *,
        mover: str | None = None,
    ) -> AnyMatch:
        """Store what `edit` does to `match` and to `memories`, and a new match that it returns.

        `mover` is the player, if the edit may be a move of theirs.
        """
        was_open = bool(match.open_seats)
        stored, sequel = self._next(match, edit, mover)
        others = self._in_the_way(match) if was_open and not match.unowned_seats else []
        withdrawn = [self._next(each, functools.partial(actions.abort, each))[0] for each in others]
        added = self.as_new(sequel) if sequel else None
        if not self.store.swap(stored, memories=memories, sequel=added, withdrawn=withdrawn):
            raise OvertakenError if others else StaleError
        for each in filter(None, (match, sequel, *others)):
            self._announce(each)
        return match

    def _in_the_way(self, begun: AnyMatch) -> list[AnyMatch]:
        """Its players' other challenges, whose takers would be left waiting."""
        players = set(begun.owners.values()) if needs_presence(begun) else ()
        others = []
        for other in {id for each in players for id in self.store.challenges_of(each)} - {begun.id}:
            with contextlib.suppress(DamagedError, MissingPluginError, NoMatchError):
                others.append(self.open(other))
        return [m for m in others if m.open_seats and m.seats_of(m.starter) and needs_presence(m)]

    def _next(
        self, match: AnyMatch, edit: Callable[[], AnyMatch | None], mover: str | None = None
    ) -> tuple[StoredMatch, AnyMatch | None]:
        """Make `match` its next revision. Gives that as it is stored, and what `edit` returned."""
        was_over, seated = match.outcome is not None, set(match.owners.values())
        turns, timed = match.turn_count, _thinking(match, match.seats) if match.clock else []
        offering = match.owing.intersection(match.seats_of(mover)) if match.notes.offers else ()
        match.notes.failure = ""
        owing = _owing_if_counted(match)
        with match.changing():
            sequel = edit()
        _count_turn(match, turns, owing, is_move=mover is not None)
        if (state := forced_state(match)) is not match.state:
            owing, match.state = _owing_if_counted(match), state
            _count_turn(match, match.turn_count, owing, is_move=False)
        if match.turn_count >= bots.MOST_TURNS and _has_only_bots(match) and not match.outcome:
            match.notes.aborted, match.notes.cause = True, "endless"
        match.revision += 1
        is_ending = not was_over and match.outcome is not None
        if match.turn_count != turns or is_ending:
            offers.play_on(match, offering)
        if not was_over:
            is_due = _has_aftermath(match) if is_ending else plays_unasked(match)
            match.due = self.clock() if is_due else None
            self._press_clock(match, [s for s in timed if s in match.seats_of(mover)], turns)
            match.game.stamp(match)
        stored = stored_form(match)
        if is_ending and match.rated and not match.aborted:
            stored.result = {match.owners[seat]: score for seat, score in match.scores.items()}
        if is_ending and match.notes.tournament:
            score = None if match.aborted else match.scores[match.seats[0].name]
            stored.pairing = match.notes.tournament, score
        stored.players = set(match.owners.values()) - seated - {match.starter}
        stored.is_turning_point = is_ending or bool(set(match.owners.values()) - seated)
        return stored, sequel

    def _press_clock(self, match: AnyMatch, owed: list[str], before: int) -> None:
        self._attend(match)
        if clock := match.clock:
            seats, played = match.seats, match.turn_count - before
            owing, turns = _thinking(match, seats), (before, before + played)
            moved = [seat for seat in owed if played > 0 or (played == 0 and seat not in owing)]
            playing = [seat.name for seat in seats if seat.playing]
            match.notes.clock = clock.pressed(match.now(), moved, owing, playing, turns)
            _await_first_moves(match, afresh=bool(moved or played))

    def _attend(self, match: AnyMatch) -> None:
        """Once played at this computer, a clock at one screen no longer runs by a server's time."""
        if (clock := match.clock) and not (self._serves or clock.attended or match.by_link):
            # Its own time has yet to begin.
            left = match.seconds_left
            match.notes.clock = attrs.evolve(clock, left=left, since=0.0, attended=True)

    def _announce(self, match: AnyMatch) -> None:
        if not self._serves and match.clock and match.clock.running:
            self.timed_here.add(match.id)
        else:
            self.timed_here.discard(match.id)
        for listener in self.listeners:
            listener(match)


def resumed(stored: StoredMatch, game_of: Callable[[str], Game[Any]], venue: Venue) -> AnyMatch:
    """A stored match, ready to play; or `MissingPluginError` or `DamagedError`."""
    try:
        game = game_of(stored.game)
        read_turn = functools.partial(_read_turn, game, stored)
        state = game.resume(stored.snapshot, LazyTurns.converted(stored.turns, read_turn))
        owners, notes = dict(stored.owners), Notes.from_json(stored.notes)
    except (UnknownIdError, RecordError) as error:
        said = joined([tr("It cannot be opened."), as_sentence(error)])
        raise MissingPluginError(said) from error
    except _MALFORMED as error:
        raise DamagedError.of(stored.id, describe_exception(error)) from error
    if stored.names_of:
        venue = venue._replace(names_of=stored.names_of)
    return HostedMatch(
        *(stored.id, stored.game, game, state, stored.starter, owners, notes),
        *(stored.revision, stored.due, stored.updated, venue),
    )


def forced_state(match: AnyMatch) -> Any:
    """The state once the forced choices are made; if there are none, `match.state` itself."""
    return match.state if match.outcome or match.open_seats else match.game.forced(match.state)


def _has_only_bots(match: AnyMatch) -> bool:
    return bool(match.owners) and all(map(bots.is_bot, match.owners.values()))


def _owing_if_counted(match: AnyMatch) -> set[str] | None:
    """Whom it waits for, if the host is to count its turns because the game keeps none."""
    return match.owing if match.game.turns(match.state) is NO_TURNS else None


def _count_turn(match: AnyMatch, turns: int, before: set[str] | None, *, is_move: bool) -> None:
    """One more, if play has passed on. Where it is never one seat's turn, each move is one."""
    if before is not None:
        after = match.owing
        is_turn = bool(after - before) or (is_move and len(after) != 1 and after == before)
        match.notes.turns = turns + is_turn


def _thinking(match: AnyMatch, seats: Sequence[Seat]) -> list[str]:
    """The timed seats that the match waits for. People at one screen choose one after another."""
    owing = [s.name for s in seats if s.owes and not s.agent and s.name in match.owners]
    screens = {match.notes.screen or match.owners[seat]: seat for seat in reversed(owing)}
    return list(screens.values())[::-1]


def _await_first_moves(match: AnyMatch, *, afresh: bool) -> None:
    """No clock runs until all have moved, so each has a minute for that, lest the rest wait on."""
    clock, notes = match.clock, match.notes
    unmoved = clock.unmoved if clock and match.by_link and not clock.control.days else ()
    if not unmoved or notes.tournament or match.open_seats or match.owing.isdisjoint(unmoved):
        notes.begin_by = None
    elif afresh or not notes.begin_by:
        notes.begin_by = match.now() + _SECONDS_TO_BEGIN


def plays_unasked(match: AnyMatch) -> bool:
    """Whether a computer is to play with nobody asking. Alone, computers might never stop."""
    return (
        match.auto
        and not match.notes.failure
        and bool(match.thinkers)
        and any(seat.playing and not seat.agent for seat in match.seats)
    )


def _has_aftermath(match: AnyMatch) -> bool:
    """Whether a match that has just ended has a computer to tell, or a win to keep."""
    return not match.is_cut_short and bool(learners(match) or match.game.contest(match.state))


def learners(match: AnyMatch) -> Mapping[str, Seat]:
    """The seat of each computer that is to be told the ending, by its id."""
    if not has_people(match):
        return {}
    return {s.agent: s for s in match.seats if s.agent and match.game.remembers(s.agent)}


def has_people(match: AnyMatch) -> bool:
    """Whether any seat is a person's."""
    return any(seat.agent is None for seat in match.seats)


def stored_form(match: AnyMatch) -> StoredMatch:
    """A match as a store is handed it."""
    game, state = match.game, match.state
    turns, clock, is_over = game.turns(state), match.clock, match.outcome is not None
    invitee = match.notes.invitee if match.notes.invitee and match.unowned_seats else None
    is_listed = match.public and not (is_over or invitee)
    return StoredMatch(
        id=match.id,
        game=match.game_id,
        revision=match.revision,
        snapshot=game.snapshot(state),
        turns=LazyTurns.converted(turns, lambda turn: turn.to_json()),
        kept=turns.kept,
        most_turns=game.most_turns,
        finished=is_over,
        owners=match.owners,
        starter=match.starter,
        notes=match.notes.to_json(),
        due=match.due,
        deadline=match.deadline if clock and not clock.attended else None,
        lobby=("open" if match.open_seats else "live") if is_listed else None,
        invitee=invitee,
        updated=match.updated,
        record=functools.partial(game.record, state),
    )


def _read_turn(game: Game[Any], stored: StoredMatch, data: Any) -> Any:
    try:
        return game.read_turn(stored.snapshot, data)
    except _MALFORMED as error:
        raise DamagedError.of(stored.id, tr("one of its turns cannot be read")) from error
