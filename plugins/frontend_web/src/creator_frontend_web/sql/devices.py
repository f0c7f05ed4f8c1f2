"""Which player each browser stands for. A cookie with no row is a player of its own."""

import secrets

import sqlalchemy as sa

from creator_frontend_web.limits import Limits
from creator_frontend_web.sql.database import Database
from creator_frontend_web.sql.schema import devices, players

MOST_A_PLAYER = 20

# A name's id is its first cookie's fingerprint. Without its row, that cookie would be signed in.
_IS_NEEDED = sa.exists().where(players.c.id == devices.c.fingerprint)
_SIGN_OUT = devices.update().values(player=devices.c.own)


def player_in(connection: sa.Connection, device: str) -> str:
    """The player whom a device stands for."""
    query = sa.select(devices.c.player).filter_by(fingerprint=device)
    return connection.execute(query).scalar() or device


def claim(connection: sa.Connection, device: str, player: str, now: float) -> None:
    """A device's nameless player has taken a name: once signed out, it is somebody new."""
    connection.execute(devices.delete().filter_by(fingerprint=device))
    _add(connection, device, player, _nobody(), now)
    if not connection.execute(devices.select().filter_by(fingerprint=player)).first():
        _add(connection, player, nobody := _nobody(), nobody, now)


def sign_in(
    connection: sa.Connection, old: str | None, new: str, player: str, limits: Limits, now: float
) -> None:
    """Have a browser's `new` cookie stand for `player`. Signed out, it is again who it was."""
    own = connection.execute(sa.select(devices.c.own).filter_by(fingerprint=old)).scalar()
    connection.execute(_SIGN_OUT.filter_by(fingerprint=old))
    _add(connection, new, player, own or old or _nobody(), now)
    latest_first = sa.select(devices.c.fingerprint).order_by(devices.c.since.desc())
    surplus = latest_first.filter_by(player=player).offset(MOST_A_PLAYER)
    connection.execute(_SIGN_OUT.where(devices.c.fingerprint.in_(surplus)))
    idle = latest_first.where(devices.c.player == devices.c.own, ~_IS_NEEDED)
    forgotten = idle.offset(limits.max_profiles)
    connection.execute(devices.delete().where(devices.c.fingerprint.in_(forgotten)))


def sign_out(database: Database, player: str, device: str, *, others: bool) -> None:
    """Sign one of a player's devices out; or all the `others`, and any link that is waiting."""
    which = devices.c.fingerprint != device if others else devices.c.fingerprint == device
    with database.writing(alone=True) as connection:
        connection.execute(_SIGN_OUT.where(devices.c.player == player, which))
        connection.execute(players.update().filter_by(id=player).values(link=None))


def sign_all_out(connection: sa.Connection, player: str) -> None:
    """Every device of a player's."""
    connection.execute(_SIGN_OUT.filter_by(player=player))


def count(database: Database, player: str) -> int:
    """How many devices are signed in."""
    query = sa.select(sa.func.count()).select_from(devices).filter_by(player=player)
    with database.reading() as connection:
        return connection.execute(query).scalar_one()


def _add(connection: sa.Connection, device: str, player: str, own: str, now: float) -> None:
    row = {"fingerprint": device, "player": player, "own": own, "since": now}
    connection.execute(devices.insert(), row)


def _nobody() -> str:
    return secrets.token_hex(32)
