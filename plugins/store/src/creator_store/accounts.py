"""Players who have a name."""

from collections.abc import Collection
from typing import NamedTuple, NotRequired, TypedDict

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_store import codes, owner, topics
from creator_store.database import Database
from creator_store.errors import RefusedError
from creator_store.names import key_of, place_of
from creator_store.room import Room
from creator_store.schema import barred_names, players
from creator_store.usage import count

FIRST_RATING, FIRST_DOUBT = 1500.0, 350.0
_PROVISIONAL_GAMES = 10


class Standing(TypedDict):
    """A rating is `provisional` for its first ten rated `games`. Only a `bot` has that key."""

    name: str
    rating: int
    games: int
    provisional: bool
    bot: NotRequired[bool]


class Account(NamedTuple):
    """A player who has a name."""

    id: str
    name: str
    created: float
    rating: float
    games: int
    """How many rated matches they have finished."""
    maker: str | None
    """Of a bot."""

    @property
    def standing(self) -> Standing:
        """What anyone may know."""
        standing: Standing = {
            "name": self.name,
            "rating": round(self.rating),
            "games": self.games,
            "provisional": self.games < _PROVISIONAL_GAMES,
        }
        return {**standing, "bot": True} if self.maker else standing


ACCOUNTS = sa.select(*(players.c[name] for name in Account._fields))
_AMONG = ACCOUNTS.where(players.c.id.in_(sa.bindparam("ids", expanding=True)))


def names_of(database: Database, wanted: Collection[str]) -> dict[str, str]:
    """The names of those who have one."""
    return {id: name for id, name, *_ in among(database, wanted)}


def found(database: Database, query: sa.Executable, **values: object) -> list[Account]:
    """The rows of `ACCOUNTS`, narrowed."""
    return [Account(*row) for row in database.fetch(query, **values)]


def of(database: Database, player: str | None) -> Account | None:
    """By id."""
    return next(iter(among(database, [player] if player else [])), None)


def among(database: Database, ids: Collection[str]) -> list[Account]:
    """Those of some players who have one."""
    return found(database, _AMONG, ids=list(ids)) if ids else []


def is_named(connection: sa.Connection, player: str) -> bool:
    """Whether a player has one."""
    return count(connection, players, players.c.id == player) > 0


def require_people(database: Database, ids: Collection[str]) -> None:
    """Refuse a bot, which has no code, is on no roster and owns no server."""
    if name := next((each.name for each in among(database, ids) if each.maker), None):
        raise RefusedError(
            tr("{name} is a bot. It has a token, and comes in with its maker.", name=name)
        )


def named(database: Database, name: str) -> Account | None:
    """By name, in any case and spacing."""
    return next(iter(found(database, ACCOUNTS.filter_by(key=key_of(name)))), None)


def everyone(database: Database) -> list[Account]:
    """In the order of their names."""
    return sorted(found(database, ACCOUNTS), key=lambda each: place_of(each.name))


def create(
    connection: sa.Connection,
    player: str,
    name: str,
    code: str,
    room: Room,
    maker: str | None = None,
) -> None:
    """Name a nameless player, or a `maker`'s new bot, in a transaction that is alone."""
    _require_free(connection, name, player)
    _require_unbarred(connection, name, asker := maker or player)
    room.require_for_name(connection, asker)
    row = new_row(player, name, code, now := room.now())
    insert(connection, [{**row, "source": room.source(asker), "seen": now, "maker": maker}])


def new_row(player: str, name: str, code: str, now: float) -> dict[str, object]:
    """A new player's, but for its `source`."""
    row = {"id": player, "name": name, "key": key_of(name), "recovery": codes.hashed(code)}
    return {**row, "rating": FIRST_RATING, "doubt": FIRST_DOUBT, "games": 0, "created": now}


def insert(connection: sa.Connection, rows: list[dict[str, object]]) -> None:
    """Add players whose names are free."""
    connection.execute(players.insert(), rows)
    topics.touch(connection, topics.LOBBY, topics.NAMES)


def rename(database: Database, player: str, name: str, *, locked: bool | None = None) -> None:
    """As the owner may; or `NameTakenError`. The name that a locked player loses is barred."""
    with database.writing(alone=True) as connection:
        if before := connection.execute(players.select().filter_by(id=player)).first():
            locked = before.name_locked if locked is None else locked
            _rename(connection, player, name, name_locked=locked)
            if locked and before.key != key_of(name):
                bar(connection, before.key)


def rename_self(database: Database, player: str, name: str) -> None:
    """As a player may: not from a locked name, nor to a barred one."""
    with database.writing(alone=True) as connection:
        if is_locked(connection, player):
            raise RefusedError(
                tr("This server's owner has locked your name. Ask them to change it.")
            )
        _require_unbarred(connection, name, player)
        _rename(connection, player, name)


def is_locked(connection: sa.Connection, player: str) -> bool:
    """Whether only the owner can rename a player."""
    its = players.c.id == player, players.c.name_locked, players.c.id != owner.ID
    return count(connection, players, *its) > 0


def bar(connection: sa.Connection, key: str) -> None:
    """Let nobody take a name, unless the owner gives it."""
    connection.execute(barred_names.delete().filter_by(key=key))
    connection.execute(barred_names.insert(), {"key": key})


def drop_name(connection: sa.Connection, player: str) -> None:
    """Undo `create`."""
    connection.execute(players.delete().filter_by(id=player))
    topics.touch(connection, *topics.WITH_NAMES)


def _require_free(connection: sa.Connection, name: str, player: str) -> None:
    holder = connection.execute(sa.select(players.c.id).filter_by(key=key_of(name))).scalar()
    if holder not in (None, player):
        raise cc.NameTakenError(tr("Somebody has that name already."))


def _require_unbarred(connection: sa.Connection, name: str, player: str) -> None:
    key = key_of(name)
    if count(connection, barred_names, barred_names.c.key == key) and not (
        owner.is_owner(connection, player)
        or count(connection, players, players.c.id == player, players.c.key == key)
    ):
        raise cc.NameTakenError(tr("This server's owner does not allow that name. Choose another."))


def _rename(connection: sa.Connection, player: str, name: str, **more: object) -> None:
    _require_free(connection, name, player)
    row = {"name": name, "key": key_of(name), **more}
    connection.execute(players.update().filter_by(id=player), row)
    topics.touch(connection, *topics.WITH_NAMES)
