"""Everything that is a player's: moved to another player, or deleted."""

import contextlib
import json
import secrets
import time
from typing import TypedDict

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_core.store import Profile
from creator_store import accounts, devices, owner, schema, sign_in, topics
from creator_store.database import Database
from creator_store.deletion import delete_matches, is_shared, listed_by
from creator_store.errors import RefusedError
from creator_store.schema import (
    formations,
    gallery,
    listings,
    matches,
    memories,
    page_entries,
    players,
    profiles,
    results,
    tournaments,
)
from creator_store.usage import count


class Holdings(TypedDict):
    """How many matches and formations a player has, and whether any progress."""

    matches: int
    formations: int
    progress: int


def holdings(connection: sa.Connection, player: str) -> Holdings:
    """Count what is a player's."""
    matches, drawn, progress = (
        count(connection, table, table.c.player == player)
        for table in (listings, formations, profiles)
    )
    return {"matches": matches, "formations": drawn, "progress": progress}


def has_any(connection: sa.Connection, player: str) -> bool:
    """Whether a player has any `holdings`, or an entry of a page's."""
    entries = count(connection, page_entries, page_entries.c.visitor == player)
    return entries > 0 or any(holdings(connection, player).values())


def merge(connection: sa.Connection, giver: str, taker: str) -> None:
    """Give all of a nameless player's to another."""
    theirs = sa.select(matches.c.id, matches.c.revision, matches.c.owners, matches.c.visitor)
    theirs = theirs.where(listed_by(giver)).order_by(matches.c.id)
    for id, revision, owners, starter in connection.execute(theirs.with_for_update()).all():
        # A new revision, so that a change which was begun before cannot put the old owner back.
        row = {"revision": revision + 1, "visitor": taker if starter == giver else starter}
        row["owners"] = owners.replace(f'"{giver}"', f'"{taker}"')
        connection.execute(matches.update().filter_by(id=id), row)
        topics.announce(connection, matches, id, revision + 1)
    _move(connection, listings.c.player, listings.c.match_id, giver, taker)
    _merge_memories(connection, giver, taker)
    _merge_formations(connection, giver, taker)
    _merge_progress(connection, giver, taker)
    connection.execute(gallery.update().filter_by(maker=giver).values(maker=taker))
    connection.execute(tournaments.update().filter_by(organiser=giver).values(organiser=taker))
    connection.execute(players.update().filter_by(maker=giver).values(maker=taker))
    topics.touch(connection, topics.LOBBY, topics.LEADERBOARD, topics.inbox(taker))


def make_owner(database: Database, heir: str) -> str:
    """Gives who it was. The named heir gets all of a nameless one's, and none of a named one's."""
    accounts.require_people(database, [heir])
    with database.writing(alone=True) as connection:
        if not accounts.is_named(connection, heir):
            raise RefusedError(tr("That player has just been removed."))
        before: str = connection.execute(owner.QUERY).scalar_one()
        if not accounts.is_named(connection, before):
            merge(connection, before, heir)
            connection.execute(page_entries.update().filter_by(visitor=before).values(visitor=heir))
            moved = schema.devices.update().filter_by(player=before)
            connection.execute(moved.values(player=heir, since=time.time()))
        elif before != heir:
            sign_in.cancel_owners_links(connection)
        owner.change(connection, heir)
    return before


def unfinished_matches(database: Database, player: str) -> list[str]:
    """The ids of a player's, those that they have taken off their list too."""
    query = sa.select(matches.c.id).where(listed_by(player), ~matches.c.finished)
    return [id for (id,) in database.fetch(query)]


def all_of(database: Database, player: str) -> tuple[dict[str, int], list[str]]:
    """The number of turns in each of a player's matches, and the agents that remember them."""
    lengths = sa.select(matches.c.id, matches.c.plies).where(listed_by(player))
    kept = sa.select(memories.c.agent_id).filter_by(visitor=player)
    with database.reading() as connection:
        return dict(connection.execute(lengths).all()), list(connection.execute(kept).scalars())


def delete(database: Database, player: str) -> None:
    """A match that somebody else played in stays theirs, as do their results."""
    with database.writing(alone=True) as connection:
        delete_matches(connection, listed_by(player), ~is_shared(player))
        connection.execute(players.delete().filter_by(id=player))
        for table in listings, formations, profiles, results:
            connection.execute(table.delete().filter_by(player=player))
        connection.execute(gallery.delete().filter_by(maker=player, approved=False))
        connection.execute(gallery.update().filter_by(maker=player).values(maker=""))
        connection.execute(memories.delete().filter_by(visitor=player))
        connection.execute(page_entries.delete().filter_by(visitor=player))
        devices.sign_out(connection, player)
        if owner.is_owner(connection, player):
            owner.change(connection, owner.new_id())
            sign_in.cancel_owners_links(connection)
        topics.touch(connection, *topics.WITH_NAMES)


def _move(
    connection: sa.Connection,
    whose: sa.ColumnClause[str],
    key: sa.ColumnClause[str],
    giver: str,
    taker: str,
) -> None:
    """Where both have a row for one key, the taker's stands."""
    table = whose.table
    assert isinstance(table, sa.Table)
    taken = sa.select(key).where(whose == taker).correlate(None)
    connection.execute(table.delete().where(whose == giver, key.in_(taken)))
    connection.execute(table.update().where(whose == giver).values({whose: taker}))


def _merge_memories(connection: sa.Connection, giver: str, taker: str) -> None:
    """No two can be made one. The giver's is then set aside, where a download still has it."""
    agent = memories.c.agent_id
    taken = sa.select(agent).filter_by(visitor=taker).correlate(None)
    both = memories.update().filter_by(visitor=giver).where(agent.in_(taken))
    connection.execute(both.values(agent_id=agent + f".merged-{secrets.token_hex(4)}"))
    _move(connection, memories.c.visitor, agent, giver, taker)


def _merge_formations(connection: sa.Connection, giver: str, taker: str) -> None:
    """A different drawing under an id that is taken gets a number, so that none is lost."""
    rows = connection.execute(formations.select().where(formations.c.player.in_([giver, taker])))
    everything = rows.all()
    kept = {row.id: row.formation for row in everything if row.player == taker}
    ids = {row.id for row in everything}
    for row in everything:
        if row.player == giver and kept.get(row.id, row.formation) != row.formation:
            number = next(n for n in range(2, len(ids) + 3) if f"{row.id}_{n}" not in ids)
            ids.add(id := f"{row.id}_{number}")
            text = row.formation
            with contextlib.suppress(cc.FormationError):
                drawn = cc.Formation.parse(text)
                text = str(cc.Formation.from_grid(id, f"{drawn.name} {number}", drawn.grid))
            change = formations.update().filter_by(player=giver, id=row.id)
            connection.execute(change.values(id=id, formation=text))
    _move(connection, formations.c.player, formations.c.id, giver, taker)


def _merge_progress(connection: sa.Connection, giver: str, taker: str) -> None:
    query = profiles.select().where(profiles.c.player.in_([giver, taker])).with_for_update()
    rows = {row.player: row for row in connection.execute(query)}
    if len(rows) < 2:
        connection.execute(profiles.update().filter_by(player=giver).values(player=taker))
        return
    # A damaged one stays where it is, to be set aside when it is next read.
    with contextlib.suppress(ValueError, TypeError):
        kept, given = (Profile.from_json(json.loads(rows[id].profile)) for id in (taker, giver))
        kept.absorb(given)
        row = {"revision": rows[taker].revision + 1, "profile": json.dumps(kept.to_json())}
        connection.execute(profiles.update().filter_by(player=taker), row)
        connection.execute(profiles.delete().filter_by(player=giver))
