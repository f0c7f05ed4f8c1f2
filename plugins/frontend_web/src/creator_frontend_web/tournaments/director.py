"""Everything that changes a tournament. Each change is judged and stored in one transaction."""

import contextlib
import functools
import secrets
from collections.abc import Callable, Iterator, Sequence

import msgspec
import sqlalchemy as sa

import creator_core as cc
from creator_core import tr, trn
from creator_core.store import is_bot
from creator_core.tournament import System, round_robin_round, swiss_round
from creator_core.workers import JobError
from creator_frontend_web.matches.match_json import AnyMatch
from creator_frontend_web.serving.errors import BusyError, ForbiddenError
from creator_frontend_web.tournaments import pairing_job
from creator_frontend_web.tournaments.seating import match_for
from creator_store import topics, tournaments
from creator_store.errors import RefusedError
from creator_store.store import SqlStore
from creator_store.tournaments import COMPUTER, Board, Plan, Tournament

MOST_PLAYERS = {System.SWISS: 256, System.ROUND_ROBIN: 64}

_ID_BYTES = 6
_ATTEMPTS = 3
_SECONDS_TO_PAIR = 60
_CANNOT_BE_ENDED = cc.OutOfTurnError, cc.NoMatchError, cc.DamagedError, cc.MissingPluginError


def create(store: SqlStore, organiser: str, name: str, plan: Plan, players: Sequence[str]) -> str:
    """Gives its id. Refusing a name that is in use keeps a second press from making a second."""
    id, room = secrets.token_hex(_ID_BYTES), store.room
    _require_room(plan, len(players))
    with store.database.writing(alone=True) as connection:
        namesakes = tournaments.of_the_organiser(connection, organiser, name)
        if not all(tournaments.read(connection, each).finished for each in namesakes):
            raise cc.NameTakenError(tr("You have a tournament of that name, which is not over."))
        room.require_for_tournament(connection, organiser)
        row = {"organiser": organiser, "created": room.now(), "source": room.source(organiser)}
        tournaments.add(connection, id, plan, name=name, **row)
        tournaments.enter(connection, id, players)
        topics.touch(connection, tournaments.topic(id))
    return id


class Director:
    """One tournament, on behalf of whoever asks. The server's owner may do as its organiser."""

    def __init__(self, host: cc.Host, store: SqlStore, id: str, asker: str | None) -> None:
        self._host, self._store, self._id, self._asker = host, store, id, asker
        with store.database.reading() as connection:
            self._seen = tournaments.read(connection, id)
        self._organises = asker in (self._seen.organiser, store.owner())

    def enter(self, players: Sequence[str]) -> None:
        """Into the next round. One who comes late has no points for those before."""
        with self._changing() as (connection, now):
            if not (joining := [each for each in players if each not in now.field]):
                return
            if now.round == now.plan.rounds:
                raise RefusedError(tr("This tournament has no round left to join."))
            excluded = {each.player for each in now.entrants if each.excluded}
            if excluded.intersection(joining) and not self._organises:
                raise ForbiddenError(tr("Only the organiser can undo a withdrawal that they made."))
            # One more player would give a round robin more rounds.
            if now.finished and not self._organises:
                raise RefusedError(tr("This tournament is over."))
            paired = {player for each in now.boards for player in (each.blue, each.red)}
            _require_room(now.plan, len({*now.field, *paired, *joining} - {COMPUTER, None}))
            tournaments.enter(connection, self._id, joining)

    def readmit(self, players: Sequence[str]) -> None:
        """An organiser who does not own the server enters only those whom they withdrew."""
        self._require_organiser()
        theirs = {each.player for each in self._seen.entrants if each.excluded or each.is_in}
        if not theirs.issuperset(players):
            raise ForbiddenError(
                tr("You can enter only those whom you withdrew. Others must join.")
            )
        self.enter(players)

    def withdraw(self, player: str) -> None:
        """From the rounds to come. A pairing that they have stands."""
        makers = [
            each.maker for each in self._seen.entrants if each.player == player and each.maker
        ]
        if is_excluded := self._asker not in (player, *makers):
            self._require_organiser()
        with self._changing() as (connection, now):
            if now.finished:
                raise RefusedError(tr("This tournament is over."))
            tournaments.withdraw(connection, self._id, player, excluded=is_excluded)

    def pair_next_round(self, expected: int | None) -> None:
        """With all of its matches, or not at all. `expected` is the number that it is to have."""
        self._require_organiser()
        for _ in range(_ATTEMPTS):
            seen = self._seen
            _require_pairable(seen, expected)
            boards, matches = self._next_round(seen)
            insertions = list(map(self._insertion, matches))
            with self._changing() as (connection, self._seen):
                if _basis(self._seen) != _basis(seen):
                    expected = seen.round + 1
                    continue
                for insert in insertions:
                    insert(connection)
                tournaments.add_boards(connection, self._id, boards)
            return self._set_going(matches)
        raise BusyError(tr("People are still joining or leaving. Try again in a moment."))

    def enter_result(self, board_id: str, score: float) -> None:
        """A match that goes on is ended first, with no result of its own to change a rating."""
        self._require_organiser()
        board = _board(self._seen, board_id)
        self._abort(board, "entered")
        with self._changing() as (connection, now):
            if (kept := _board(now, board_id)).match_id != board.match_id:
                raise RefusedError(tr("That pairing has just been given a new match."))
            entered = None if score == kept.played else score
            tournaments.change_board(connection, self._id, board, entered=entered)

    def clear_result(self, board_id: str) -> None:
        """The result is as it was played. If there is none, the pair has a new match."""
        self._require_organiser()
        board = _board(self._seen, board_id)
        match = match_for(self._host, self._seen, board.round, (board.blue, board.red or ""))
        insert, named = self._insertion(match), self._store.names_of(match.owners.values())
        with self._changing() as (connection, now):
            board = _board(now, board_id)
            tournaments.change_board(connection, self._id, board, entered=None)
            if board.played is not None or board.is_over is False:
                return
            if len(named) < len(match.owners):
                raise RefusedError(tr("One of that pair has left the server, so they cannot play."))
            insert(connection)
            tournaments.change_board(connection, self._id, board, match_id=match.id)
        self._set_going([match])

    def play_at_own_screen(self, board_id: str, consenting: str) -> None:
        """The asker then moves for both. So they must be one of the pair, and the other consent."""
        board = _board(self._seen, board_id)
        if is_bot(board.blue) or is_bot(board.red):
            raise RefusedError(tr("A bot makes its own moves."))
        if self._asker not in (board.blue, board.red):
            raise ForbiddenError(tr("Only one of the pair may do that."))
        if {self._asker, consenting} != {board.blue, board.red}:
            raise ForbiddenError(tr("That is not your opponent's code."))

        def move_here(match: AnyMatch) -> None:
            match.require_playing()
            self._require_no_escape(match)
            match.notes.screen, match.notes.rated = self._asker or "", False

        self._host.edit(board.match_id or "", move_here)

    def finish(self) -> None:
        """Make the latest round the last."""
        self._require_organiser()
        with self._changing() as (connection, now):
            if not now.round:
                raise RefusedError(tr("No round has been played. Delete the tournament instead."))
            tournaments.replan(
                connection, self._id, msgspec.structs.replace(now.plan, rounds=now.round)
            )

    def delete(self) -> None:
        """Its matches stay their players'. Those that go on are ended."""
        self._require_organiser()
        for board in self._seen.boards:
            self._abort(board)
        with self._changing() as (connection, now):
            if any(each.is_over is False for each in now.boards[len(self._seen.boards) :]):
                raise RefusedError(tr("A round has just been paired."))
            tournaments.delete(connection, self._id)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[tuple[sa.Connection, Tournament]]:
        with self._store.database.writing(alone=True) as connection:
            yield connection, tournaments.read(connection, self._id)
            topics.touch(connection, tournaments.topic(self._id))

    def _next_round(self, seen: Tournament) -> tuple[list[Board], list[AnyMatch]]:
        runner = self._host.runner_for(self._asker or "")
        try:
            job = pairing_job.run, _pairing(seen)
            pairs = runner.submit(tr("The pairing"), *job, timeout=_SECONDS_TO_PAIR).result()
        except JobError as error:
            raise BusyError(str(error)) from error
        round, boards, matches = seen.round + 1, [], []
        for number, (blue, red) in enumerate(pairs, 1):
            match = match_for(self._host, seen, round, (blue, red)) if red else None
            boards.append(
                Board(round, number, blue, red, match.id if match else None, None, None, None)
            )
            matches += [match] if match else []
        return boards, matches

    def _insertion(self, match: AnyMatch) -> Callable[[sa.Connection], None]:
        stored = self._host.stored_form(match)
        stored.players = set(match.owners.values())
        return self._store.insertion(stored)

    def _set_going(self, matches: Sequence[AnyMatch]) -> None:
        for match in matches:
            if match.due is not None:
                self._host.catch_up(match.id)

    def _abort(self, board: Board, cause: str = "") -> None:
        def abort(match: AnyMatch) -> None:
            match.require_playing()
            self._require_no_escape(match)
            match.notes.aborted, match.notes.cause = True, cause

        if board.is_over is False:
            with contextlib.suppress(*_CANNOT_BE_ENDED):
                self._host.edit(board.match_id or "", abort)

    def _require_no_escape(self, match: AnyMatch) -> None:
        if match.rated and match.turn_count > 1 and self._asker in match.owners.values():
            raise RefusedError(
                tr("Your own match is rated and under way. Finish it or resign first.")
            )

    def _require_organiser(self) -> None:
        if not self._organises:
            raise ForbiddenError(tr("Only the tournament's organiser may do that."))


def pairing_refusal(tournament: Tournament) -> str:
    """Why the next round cannot be paired now; else nothing."""
    if waiting := sum(each.is_open for each in tournament.boards):
        return trn(
            "One pairing has no result yet.", "{count} pairings have no result yet.", waiting
        )
    if not tournament.has_more_rounds:
        return tr("This tournament is over.")
    return tr("A round needs two players.") if len(tournament.field) < 2 else ""


def _require_pairable(tournament: Tournament, expected: int | None) -> None:
    if expected is not None and 0 < expected <= tournament.round:
        raise RefusedError(tr("Round {round} is already paired.", round=expected))
    if expected not in (None, tournament.round + 1):
        raise RefusedError(f"The round to pair is {tournament.round + 1}, not {expected}.")
    if refusal := pairing_refusal(tournament):
        raise RefusedError(refusal)


def _basis(tournament: Tournament) -> object:
    """What a round's pairing rests on."""
    return tournament.plan, tournament.field, tournament.pairings


def _pairing(tournament: Tournament) -> Callable[[], list[tuple[str, str | None]]]:
    plan, field, played = tournament.plan, tournament.field, tournament.pairings
    if plan.system is System.ROUND_ROBIN:
        everyone = [COMPUTER, *(each.player for each in tournament.entrants)]
        return functools.partial(round_robin_round, everyone, set(everyone) - set(field), played)
    ratings = {each.player: each.rating or 0 for each in tournament.entrants}
    seeded = sorted(field, key=lambda player: -ratings.get(player, 0))
    return functools.partial(swiss_round, seeded, played, (plan.rounds or 0) - tournament.round - 1)


def _board(tournament: Tournament, id: str) -> Board:
    if (board := next((each for each in tournament.boards if each.id == id), None)) is None:
        raise cc.CreatorError("This tournament has no such pairing.")
    if board.red is None:
        raise RefusedError(tr("That is a bye, which has no match and no result."))
    return board


def _require_room(plan: Plan, players: int) -> None:
    if players > (most := MOST_PLAYERS[plan.system]):
        raise RefusedError(
            trn(
                "A tournament of this kind has {count} player at most.",
                "A tournament of this kind has {count} players at most.",
                most,
            )
        )
