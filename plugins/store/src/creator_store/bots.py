"""Bots: players that another has made. A token stands for one, as a cookie does for a person."""

import secrets
from collections.abc import Collection

import sqlalchemy as sa

from creator_core import tr, trn
from creator_core.store import BOT_ENDING, is_bot
from creator_store import accounts, codes, devices, owner, schema, topics
from creator_store.database import Database
from creator_store.errors import RefusedError, TooManyError
from creator_store.room import Room
from creator_store.schema import players
from creator_store.usage import count

MOST_A_PLAYER = 10


def make(database: Database, maker: str, name: str, room: Room) -> str:
    """Gives the new bot's token."""
    bot = secrets.token_hex(30) + BOT_ENDING
    with database.writing(alone=True) as connection:
        if not owner.exempts(connection, maker):
            if not accounts.is_named(connection, maker):
                raise RefusedError(tr("Choose a name before you make a bot."))
            if count(connection, players, players.c.maker == maker) >= MOST_A_PLAYER:
                raise TooManyError(
                    trn(
                        "You are at the limit of {count} bot. Delete it.",
                        "You are at the limit of {count} bots. Delete one.",
                        MOST_A_PLAYER,
                    )
                )
        # Nobody is told its recovery code.
        accounts.create(connection, bot, name, codes.new_code(), room, maker)
        return _add_token(connection, bot, room)


def new_token(database: Database, bot: str, room: Room) -> str:
    """In place of the one before."""
    with database.writing(alone=True) as connection:
        if not accounts.is_named(connection, bot):
            raise RefusedError(tr("That bot has just been deleted."))
        devices.sign_out(connection, bot)
        return _add_token(connection, bot, room)


def revoke(database: Database, bot: str) -> None:
    """Leave it with no token."""
    with database.writing(alone=True) as connection:
        devices.sign_out(connection, bot)
        topics.touch(connection, topics.LOBBY)


def made_by(database: Database, maker: str) -> list[accounts.Account]:
    """In the order of their names."""
    return accounts.found(database, accounts.ACCOUNTS.filter_by(maker=maker).order_by("key"))


def with_tokens(database: Database, among: Collection[str]) -> set[str]:
    """Those of some bots that have one."""
    query = sa.select(schema.devices.c.player).where(schema.devices.c.player.in_(among))
    return {bot for (bot,) in database.fetch(query)} if among else set()


def device_of(token: str) -> str:
    """What is kept of a token. No cookie has such a fingerprint, so it cannot be sent as one."""
    return f"token-{codes.fingerprint(token)}"


def bot_of(database: Database, device: str) -> str | None:
    """Whom a token stands for, if anybody."""
    player = devices.player_of(database, device)
    return player if is_bot(player) else None


def _add_token(connection: sa.Connection, bot: str, room: Room) -> str:
    token = f"creator_{secrets.token_hex(20)}"
    devices.add(connection, device_of(token), bot, room.limits.max_profiles)
    return token
