"""A tournament's rows. It is watched as a topic, which every change to it touches."""

import collections
import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_core.tournament import Pairing, System, unmet
from creator_store import topics
from creator_store.database import Database
from creator_store.schema import entrants, matches, pairings, players, tournaments

COMPUTER = "computer"
"""The entrant who fills an odd place. No player has this id."""

_VERSION = 1


class NoTournamentError(cc.CreatorError):
    """None has the id."""

    def __init__(self) -> None:
        super().__init__(tr("There is no such tournament."))


class Plan(msgspec.Struct, frozen=True):
    """What the organiser chose."""

    system: System
    rounds: int | None
    """How many at most."""
    game: str
    settings: Sequence[Mapping[str, Any]]
    """The game's, for each round in turn, and then again from the first."""
    clock: str
    rated: bool
    computer: str
    """The one that fills an odd place, if any does."""
    version: int = _VERSION

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()


class Entrant(NamedTuple):
    """One who has been deleted has no `name`. The organiser withdrew one who is `excluded`."""

    player: str
    name: str | None
    rating: float | None
    maker: str | None
    withdrawn: bool
    excluded: bool

    @property
    def is_in(self) -> bool:
        """Whether they are to be paired."""
        return self.name is not None and not self.withdrawn


class Board(NamedTuple):
    """A row of `pairings`, and whether its match is over; None if it has none."""

    round: int
    board: int
    blue: str
    red: str | None
    match_id: str | None
    played: float | None
    entered: float | None
    is_over: bool | None

    @property
    def id(self) -> str:
        """Within its tournament."""
        return f"{self.round}-{self.board}"

    @property
    def score(self) -> float | None:
        """BLUE's. The organiser has the last word."""
        return self.played if self.entered is None else self.entered

    @property
    def is_open(self) -> bool:
        """Whether it waits for a result."""
        return self.red is not None and self.score is None


class Tournament(NamedTuple):
    """All of one. Whatever else is said of it follows from this."""

    id: str
    organiser: str
    organiser_name: str | None
    name: str
    created: float
    plan: Plan
    entrants: Sequence[Entrant]
    """In the order of joining."""
    boards: Sequence[Board]

    @property
    def round(self) -> int:
        """The latest that is paired; 0 before the first."""
        return self.boards[-1].round if self.boards else 0

    @property
    def pairings(self) -> list[Pairing]:
        """Its boards, as the core takes them."""
        return [Pairing(each.round, each.blue, each.red, each.score) for each in self.boards]

    @property
    def field(self) -> list[str]:
        """Who would be paired now."""
        people = [each.player for each in self.entrants if each.is_in]
        return [COMPUTER] * bool(self.plan.computer and len(people) % 2) + people

    @property
    def has_more_rounds(self) -> bool:
        """Whether one follows the latest."""
        if self.plan.rounds is not None and self.round >= self.plan.rounds:
            return False
        is_swiss = self.plan.system is System.SWISS
        return is_swiss or not self.boards or bool(unmet(self.field, self.pairings))

    @property
    def rounds(self) -> int | None:
        """In all, as far as can be told. Players who come and go change a round robin's."""
        if not self.has_more_rounds:
            return self.round
        if self.plan.rounds is not None:
            return self.plan.rounds
        if not (pairs := unmet(field := self.field, self.pairings)):
            return None
        busiest = max(collections.Counter(itertools.chain(*pairs)).values())
        return self.round + max(busiest, math.ceil(len(pairs) / (len(field) // 2)))

    @property
    def finished(self) -> bool:
        """Whether every result is in, and no round follows."""
        return not (any(each.is_open for each in self.boards) or self.has_more_rounds)


def topic(id: str) -> str:
    """The key under which it is watched."""
    return f"tournament {id}"


def read(connection: sa.Connection, id: str) -> Tournament:
    """Or raise `NoTournamentError`."""
    head = sa.select(tournaments, players.c.name.label("organiser_name"))
    head = head.outerjoin(players, players.c.id == tournaments.c.organiser)
    row = id.isprintable() and connection.execute(head.where(tournaments.c.id == id)).first()
    if not row:
        raise NoTournamentError
    try:
        plan = msgspec.json.decode(row.plan, type=Plan)
    except msgspec.DecodeError as error:
        raise cc.DamagedError(
            tr("The tournament {id} is damaged: {cause}.", id=id, cause=error)
        ) from None
    if plan.version > _VERSION:
        raise cc.MissingPluginError(tr("This tournament was made by a newer Creator."))
    # Boards first: whoever is in one has joined by the time that the entrants are read.
    paired = sa.select(*(pairings.c[name] for name in Board._fields[:-1]), matches.c.finished)
    paired = paired.outerjoin(matches).where(pairings.c.tournament == id)
    boards = [Board._make(each) for each in connection.execute(paired.order_by("round", "board"))]
    about_each = players.c["name", "rating", "maker"]
    joined = sa.select(entrants.c.player, *about_each, *entrants.c["withdrawn", "excluded"])
    joined = joined.outerjoin(players, players.c.id == entrants.c.player)
    joined = joined.where(entrants.c.tournament == id).order_by(entrants.c.number)
    people = [Entrant._make(each) for each in connection.execute(joined)]
    about = row.organiser, row.organiser_name, row.name, row.created
    return Tournament(id, *about, plan, people, boards)


def latest(database: Database, limit: int, offset: int) -> list[str]:
    """Their ids, the newest first."""
    query = sa.select(tournaments.c.id).order_by(tournaments.c.created.desc(), tournaments.c.id)
    return [id for (id,) in database.fetch(query.limit(limit).offset(offset))]


def games_of(database: Database, player: str) -> list[dict[str, Any]]:
    """A player's pairings, the oldest first. The `score` is theirs; None for a bye, or as yet."""
    is_blue = pairings.c.blue == player
    score = sa.func.coalesce(pairings.c.entered, pairings.c.played)
    opponent = sa.case((is_blue, pairings.c.red), else_=pairings.c.blue)
    query = sa.select(
        tournaments.c.name.label("tournament"),
        pairings.c.round,
        pairings.c.red.is_(None).label("bye"),
        players.c.name.label("opponent"),
        sa.case((is_blue, score), else_=1 - score).label("score"),
        pairings.c.match_id.label("match"),
    )
    query = query.join_from(pairings, tournaments).outerjoin(players, players.c.id == opponent)
    query = query.where(is_blue | (pairings.c.red == player))
    with database.reading() as connection:
        rows = connection.execute(query.order_by(tournaments.c.created, pairings.c.round))
        return [row._asdict() for row in rows]


def names_of(database: Database, ids: Collection[str]) -> dict[str, str]:
    """By id."""
    query = sa.select(*tournaments.c["id", "name"]).where(tournaments.c.id.in_(ids))
    return {row.id: row.name for row in database.fetch(query)} if ids else {}


def of_the_organiser(connection: sa.Connection, organiser: str, name: str) -> Sequence[str]:
    """The ids of those with a name."""
    query = sa.select(tournaments.c.id).filter_by(organiser=organiser, name=name)
    return connection.scalars(query).all()


def add(connection: sa.Connection, id: str, plan: Plan, **row: object) -> None:
    """With the other columns of `tournaments`."""
    connection.execute(tournaments.insert(), {"id": id, "plan": str(plan), **row})


def replan(connection: sa.Connection, id: str, plan: Plan) -> None:
    """In place of the plan before."""
    connection.execute(tournaments.update().filter_by(id=id).values(plan=str(plan)))


def delete(connection: sa.Connection, id: str) -> None:
    """With its entrants and pairings. The matches stay their players'."""
    connection.execute(tournaments.delete().filter_by(id=id))


def enter(connection: sa.Connection, id: str, joining: Sequence[str]) -> None:
    """Those who had withdrawn keep their numbers."""
    its = entrants.c.tournament == id
    numbers = dict(
        connection.execute(sa.select(entrants.c.player, entrants.c.number).where(its)).all()
    )
    back = entrants.update().where(its, entrants.c.player.in_(joining))
    connection.execute(back.values(withdrawn=False, excluded=False))
    new = enumerate(
        (it for it in joining if it not in numbers), max(numbers.values(), default=0) + 1
    )
    if rows := [{"tournament": id, "player": it, "number": n, "withdrawn": False} for n, it in new]:
        connection.execute(entrants.insert(), rows)


def withdraw(connection: sa.Connection, id: str, player: str, *, excluded: bool) -> None:
    """Their results stay."""
    leaving = entrants.update().filter_by(tournament=id, player=player, withdrawn=False)
    connection.execute(leaving.values(withdrawn=True, excluded=excluded))


def add_boards(connection: sa.Connection, id: str, boards: Sequence[Board]) -> None:
    """A round, whose matches have been inserted."""
    names = Board._fields[:-1]
    rows = [{"tournament": id, **dict(zip(names, each, strict=False))} for each in boards]
    connection.execute(pairings.insert(), rows)


def change_board(connection: sa.Connection, id: str, board: Board, **values: object) -> None:
    """Some of its columns."""
    its = pairings.update().filter_by(tournament=id, round=board.round, board=board.board)
    connection.execute(its.values(values))


def awaits(connection: sa.Connection, match_id: str, player: str) -> bool:
    """Whether a pairing of a player's waits for a match to end."""
    is_theirs = (pairings.c.blue == player) | (pairings.c.red == player)
    its = sa.select(matches.c.id).join_from(pairings, matches).where(matches.c.id == match_id)
    return bool(connection.scalar(its.where(is_theirs, ~matches.c.finished)))


def note_ending(connection: sa.Connection, match_id: str, id: str, score: float | None) -> None:
    """In the transaction that ends a match, so that its result counts exactly once."""
    connection.execute(pairings.update().filter_by(match_id=match_id).values(played=score))
    topics.touch(connection, topic(id))
