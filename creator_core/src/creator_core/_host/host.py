"""The host: the one object through which every frontend runs a match of any game."""

from __future__ import annotations

import contextlib
import functools
import logging
import math
import secrets
import time
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, TypedDict

import attrs

from creator_core._errors import (
    CreatorError,
    DamagedError,
    MissingPluginError,
    NoMatchError,
    NoSeatError,
    OutOfTurnError,
    StaleError,
    UnavailableError,
    describe_exception,
)
from creator_core._host import actions
from creator_core._host.computers import Computers
from creator_core._host.declarations import HOST_ACTIONS
from creator_core._host.game import AnyMatch, Game, HostedMatch
from creator_core._host.keeper import Keeper, Listener, OvertakenError, forced_state
from creator_core._host.loading import load_game
from creator_core._host.notes import Notes
from creator_core._host.progress import Progress
from creator_core._host.records import game_of_record
from creator_core._host.store import Store, StoredMatch
from creator_core._host.terms import Terms
from creator_core._match.dice import Dice
from creator_core._message import tr
from creator_core._plugins.registry import Registry
from creator_core._runner.runner import AgentRunner

_MATCH_ID_BYTES = 9

_log = logging.getLogger("creator")


class _Revision(TypedDict):
    revision: int


def _unguessable_id() -> str:
    """Whoever knows a match's id can watch it."""
    return secrets.token_urlsafe(_MATCH_ID_BYTES)


class Host:
    """Seats players, takes their actions, plays the computers and tells listeners.

    It holds no rule and no match: each call reads the store, so any number of hosts can share
    one, and any thread may call. A player is an id of the frontend's choosing.
    """

    def __init__(
        self,
        registry: Registry,
        runner: AgentRunner,
        store: Store,
        *,
        report: Callable[[str], None] = _log.warning,
        group_of: Callable[[str], Hashable] = lambda player: player,
        clock: Callable[[], float] = time.time,
        dice: Dice | None = None,
        seed: int | None = None,
        new_id: Callable[[], str] = _unguessable_id,
        serves: bool = True,
    ) -> None:
        """`report` gets the problems that no caller is waiting to hear.

        When workers are scarce, the groups that `group_of` gives take turns, and within each its
        players. `clock`, `dice` and `seed` are for tests. Unless it `serves`, its running is no
        part of the servers' uptime, and its clocks at one screen run only while they are shown.
        """
        self.registry, self.store = registry, store
        self.progress = Progress(store.profiles, report, clock)
        self._runner, self._group_of, self._new_id, self._report = runner, group_of, new_id, report
        self.game: Callable[[str], Game[Any]] = functools.cache(
            lambda game_id: load_game(registry, game_id, dice, seed)
        )
        """The rules of an installed game; `MissingPluginError` if its plugin has them wrong."""
        self._seed = seed
        self._keeper = Keeper(store, self.game, clock, serves=serves)
        self._computers = Computers(self._keeper, self.progress, self.runner_for, report)
        self._keeper.listeners.append(self._computers.notice)

    @functools.cached_property
    def games(self) -> Mapping[str, Game[Any]]:
        """Every game that can be played, by id. Each other one is reported."""
        games = {}
        for game_id in self.registry.games:
            try:
                games[game_id] = self.game(game_id)
            except MissingPluginError as error:
                self._report(str(error))
        return games

    def runner_for(self, player: str) -> AgentRunner:
        """The workers, for jobs that take their turn as this player's."""
        return self._runner.on_behalf_of(("group", self._group_of(player)), player)

    def listen(self, listener: Listener) -> None:
        """Call `listener(match)` once this host has stored a change. It must not raise."""
        # Before the computers, so that a change is heard before the one that it leads to.
        self._keeper.listeners.insert(-1, listener)

    def start(
        self,
        game_id: str,
        settings: Any,
        player: str,
        *,
        auto: bool = False,
        terms: Terms | None = None,
    ) -> AnyMatch:
        """A new match from a game's settings. With `auto`, its computers play unasked."""
        game = self.game(game_id)
        state, invited = game.start(game.settings_for(settings, player, self.store))
        match = actions.deal(self.seat(game_id, state, player, invited=invited, auto=auto))
        (terms or Terms()).bind(match)
        self.progress.enter(self.add(match))
        return self._with_forced_choices(match)

    def open_record(self, content: bytes, player: str, *, auto: bool = False) -> AnyMatch:
        """A new match from a file of any game that reads its own, with the player in its seats."""
        game_id = game_of_record(self.registry, content)
        state = self.game(game_id).read_record(content)
        return self._with_forced_choices(self.add(self.seat(game_id, state, player, auto=auto)))

    def seat(
        self,
        game_id: str,
        state: Any,
        player: str,
        *,
        invited: Collection[str] = (),
        auto: bool = False,
    ) -> AnyMatch:
        """A match for `add`, with the player in every person's seat but the `invited` ones."""
        game = self.game(game_id)
        owners = {name: player for name in game.seats_to_hold(state) if name not in invited}
        notes = Notes(link=bool(invited), auto=auto, aborted=game.was_aborted(state))
        if self._seed is not None:
            notes.secret = str(self._seed)
        identity = self._new_id(), game_id, game
        revision, venue = game.first_revision, self._keeper.venue
        return HostedMatch(*identity, state, player, owners, notes, revision, venue=venue)

    def add(
        self, match: AnyMatch, *, replacing: str | None = None, turns: Sequence[Any] | None = None
    ) -> AnyMatch:
        """Store a new match in place of `replacing`. `turns` are its turns, if already as JSON."""
        self._keeper.add(match, replacing, turns)
        return match

    def stored_form(self, match: AnyMatch) -> StoredMatch:
        """What `add` would hand the store, for a store that takes a match in some other way."""
        return self._keeper.as_new(match)

    def open(self, match_id: str) -> AnyMatch:
        """The latest revision; or `NoMatchError`, `MissingPluginError` or `DamagedError`."""
        return self._with_forced_choices(self._keeper.open(match_id))

    def resume(self, stored: StoredMatch) -> AnyMatch:
        """As `open`, for a match that has been read from the store already."""
        return self._keeper.resume(stored)

    def act(
        self,
        match_id: str,
        player: str,
        action: str,
        details: Mapping[str, Any] | None = None,
        *,
        revision: int | None = None,
    ) -> AnyMatch:
        """Take a player's action: `resign`, one of `HOST_ACTIONS`, or one of the game's own.

        With a `revision` that is not the latest, it raises `StaleError`.
        """

        def checked(match: AnyMatch) -> Mapping[str, Any]:
            _require_revision(match, revision)
            return details or {}

        return self._act(match_id, player, action, checked)

    def submit(
        self,
        match_id: str,
        player: str,
        action: str,
        request: dict[str, Any],
        read: Callable[[dict[str, Any], type], Any],
        recalled: StoredMatch | None = None,
    ) -> AnyMatch:
        """As `act`, for a client's request, which holds the details and the `revision`.

        `read(request, schema)` gives what a `TypedDict` declares of it, or raises. `recalled`
        spares a read of the store. It may have been overtaken, and then does no harm.
        """

        def checked(match: AnyMatch) -> Any:
            if "revision" in request or not match.game.simultaneous:
                _require_revision(match, read(request, _Revision)["revision"])
            return read(request, actions.details_type(match, action))

        if recalled:
            match = self._keeper.resume(recalled)
            try:
                if (deadline := match.deadline) is None or match.now() < deadline:
                    return self._act(match_id, player, action, checked, match)
            except UnavailableError:
                raise
            except CreatorError:
                pass  # Only the latest revision can say what is refused, and why.
        return self._act(match_id, player, action, checked)

    def _act(
        self,
        match_id: str,
        player: str,
        action: str,
        checked: Callable[[AnyMatch], Any],
        guess: AnyMatch | None = None,
    ) -> AnyMatch:
        sequel: AnyMatch | None = None

        def edit(match: AnyMatch) -> AnyMatch | None:
            nonlocal sequel
            is_answer = action == "decline" and player == match.notes.invitee != ""
            if not (action == "join" or is_answer or match.seats_of(player)):
                raise NoSeatError(tr("You have no seat in this match."))
            try:
                given = checked(match)
            except StaleError:
                raise StaleError(actions.too_late(match, player, action)) from None
            if action in HOST_ACTIONS:
                seat = functools.partial(self.seat, match.game_id, player=player, auto=match.auto)
                sequel = actions.take(match, player, action, given, seat)
            elif action == "resign" and match.open_seats:
                actions.abort(match)  # It has not begun.
            elif action in match.game.actions:
                actions.play(match, player, action, given)
                if action in match.game.aids:
                    self.progress.helped(match)
            elif action == "resign":
                actions.resign(match, player)
            else:
                raise OutOfTurnError(f"This game has no action {action!r}.")
            return sequel

        is_move = action not in (*HOST_ACTIONS, "resign")
        latest = functools.partial(self.check_clock, shown_to=[player])
        match = self._change(match_id, edit, latest, player if is_move else None, guess)
        if sequel:
            self.progress.enter(sequel)
        return match

    def leave(self, match_id: str, player: str) -> AnyMatch:
        """Abort a match or resign it, so that nobody waits for a player who is gone for good."""
        return self._change(match_id, lambda match: actions.leave(match, player), self.check_clock)

    def edit(self, match_id: str, change: Callable[[AnyMatch], None]) -> AnyMatch:
        """Store what `change` does to a match, whoever holds its seats. It may be called again."""
        return self._change(match_id, change, self.open)

    def check_clock(self, match_id: str, shown_to: Collection[str] | None = None) -> AnyMatch:
        """The latest revision, once every flag has fallen whose time has come.

        Where it is `shown_to` none but watchers, no clock is looked at, which might make it run.
        """
        match = self.open(match_id)
        if shown_to is not None and not any(map(match.seats_of, shown_to)):
            return match
        while (deadline := match.deadline) is not None and match.now() >= deadline:
            with contextlib.suppress(StaleError):
                self._drop_flag(match)
            match = self.open(match_id)
        return match

    def resume_clock(self, match_id: str) -> AnyMatch:
        """Let a match's clocks run from now, for a frontend in which they stop while it is shut."""
        return self.edit(match_id, actions.stop_clocks)

    def watch_clocks(self) -> None:
        """`check_clock` for every match. A server calls this each second: it is its heartbeat."""
        watched = list(self._keeper.timed_here)
        if self.store.has_deadlines():
            watched += self.store.overdue(self._keeper.venue.now(None))
        for match_id in watched:
            try:
                self.check_clock(match_id)
            except (DamagedError, MissingPluginError, NoMatchError):
                pass
            except UnavailableError:
                raise
            except Exception as error:  # noqa: BLE001 - one game must not stop every other's flags
                self._report(
                    tr(
                        "The match {id} cannot go on: {reason}",
                        id=match_id,
                        reason=describe_exception(error),
                    )
                )

    def advance(
        self, match_id: str, player: str, *, revision: int | None = None
    ) -> Future[AnyMatch]:
        """Have the computers choose. If one fails, so does the future, with an `AgentError`.

        Cancelling the future withdraws a question that no worker has begun.
        """
        match = self.open(match_id)
        if not match.involves(player):
            raise NoSeatError(tr("You have no seat in this match."))
        _require_revision(match, revision)
        match.require_playing()
        if not match.thinkers:
            raise OutOfTurnError(tr("It is not the computer's turn."))
        return self._computers.advance(match)

    def due(self, grace: float = 0.0) -> list[str]:
        """The ids of the matches that have waited `grace` seconds for `catch_up`.

        One that is dated ahead is among them: the clock has stepped back since. One that
        `catch_up` has just left to another process is not.
        """
        due, now = self.store.due, self._keeper.clock()
        waiting = due(math.inf)
        recent = set(due(now + grace)) - set(due(now - grace)) if waiting else set()
        recent.update(self._computers.left_to_others(now))
        return [match_id for match_id in waiting if match_id not in recent]

    def catch_up(self, match_id: str) -> Future[AnyMatch]:
        """The match, once the host has nothing of its own to do in it.

        This also takes up what a host that stopped has left undone: see `due`.
        """
        return self._computers.catch_up(match_id)

    def forget(self, player: str, agent_id: str) -> None:
        """Empty an agent's memory of a player."""
        while (kept := self.store.get_memory(player, agent_id)).memory:
            self.store.swap_memory(attrs.evolve(kept, revision=kept.revision + 1, memory={}))

    def _change(
        self,
        match_id: str,
        edit: Callable[[AnyMatch], AnyMatch | None],
        latest: Callable[[str], AnyMatch],
        mover: str | None = None,
        guess: AnyMatch | None = None,
    ) -> AnyMatch:
        """The loser of a race is judged again, as if it had come second."""
        match = guess or latest(match_id)
        while True:
            tried = match.revision
            try:
                return self._keeper.change(match, functools.partial(edit, match), mover=mover)
            except OvertakenError:
                match = latest(match_id)
            except StaleError:
                match = latest(match_id)
                if match.revision == tried:
                    raise

    def _drop_flag(self, match: AnyMatch) -> None:
        try:
            self._keeper.change(match, functools.partial(actions.drop_flag, match))
        except (StaleError, UnavailableError):
            raise
        except Exception as error:  # noqa: BLE001 - the same flag would fall, and fail, for ever
            fault = f"its game {match.game_id!r} raised {describe_exception(error)}"
            self._report(f"The match {match.id} is aborted: at a fallen flag, {fault}")
            copy = self._keeper.reopen(match)
            self._keeper.change(copy, lambda: setattr(copy.notes, "aborted", True))

    def _with_forced_choices(self, match: AnyMatch) -> AnyMatch:
        """Each change makes those that it leads to, so only a match that came with one has any."""
        if forced_state(match) is match.state:
            return match
        with contextlib.suppress(StaleError):
            self._keeper.change(match, functools.partial(actions.stop_clocks, match))
        return self._keeper.open(match.id)


def _require_revision(match: AnyMatch, revision: int | None) -> None:
    if revision not in (None, match.revision):
        raise StaleError
