"""Keeping what older releases kept elsewhere, each thing once and whatever the limits."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import sqlalchemy as sa

import creator_core as cc
from creator_core.store import Belongings, Profile, StoredMatch, StoredMemory, UnavailableError
from creator_store.page_store import SqlPageStore
from creator_store.schema import listings, memories, profiles, reviews, taken_in

KEYS = sa.select(taken_in.c.key)

Insertion = Callable[[sa.Connection], None]


def keep(
    connection: sa.Connection,
    key: str,
    given: Belongings,
    insert_match: Insertion | None,
    owner: str,
    now: float,
) -> None:
    """As `LastingStore.take_in`, in a transaction that is alone."""
    if connection.scalar(KEYS.where(taken_in.c.key == key)):
        return
    connection.execute(taken_in.insert().values(key=key, taken=now))
    if given.match and insert_match:
        insert_match(connection)
        its = {"match_id": given.match.id}
        connection.execute(listings.update().filter_by(**its).values(removed=given.removed))
        if given.review:
            connection.execute(reviews.insert().values(**its, review=given.review, updated=now))
    if given.memory:
        _keep_memory(connection, given.memory, now)
    if given.profile:
        _merge_profile(connection, owner, given.profile, now)


def adopt_entries(
    host: cc.Host,
    game_id: str,
    queue: SqlPageStore,
    insertion: Callable[[StoredMatch], Insertion],
    report: Callable[[str], None],
) -> None:
    """Make a match of each game that was a page's entry, which only that game can read."""
    for key, updated in queue.entries().items():
        try:
            game: Any = host.game(game_id)
            if entry := queue.get(key):
                match = game.from_page_entry(key.removeprefix("game-"), entry.value)
                match.revision, match.updated = entry.revision, updated
                insert = insertion(host.stored_form(match))
                with queue.database.writing(alone=True) as connection:
                    if queue.remove(connection, key, entry.revision):
                        insert(connection)
        except UnavailableError:
            raise
        except Exception as error:  # noqa: BLE001 - one entry must not keep the others out
            report(f"The entry {key} of {game_id} is damaged, and left as it is: {error!r}")


def _keep_memory(connection: sa.Connection, memory: StoredMemory, now: float) -> None:
    which = {"visitor": memory.player, "agent_id": memory.agent_id}
    row = {"memory": json.dumps(memory.memory), "updated": now}
    if connection.execute(memories.select().filter_by(**which)).first():
        empty = memories.update().filter_by(**which, memory="{}")
        connection.execute(empty.values(**row, revision=memories.c.revision + 1))
    else:
        connection.execute(memories.insert().values(**which, **row, revision=1))


def _merge_profile(
    connection: sa.Connection, owner: str, data: Mapping[str, Any], now: float
) -> None:
    row = connection.execute(profiles.select().filter_by(player=owner).with_for_update()).first()
    merged = Profile.from_json(json.loads(row.profile)) if row else Profile()
    merged.absorb(Profile.from_json(data))
    values = {"profile": json.dumps(merged.to_json()), "updated": now}
    if row:
        change = profiles.update().filter_by(player=owner)
        connection.execute(change.values(**values, revision=row.revision + 1))
    else:
        connection.execute(profiles.insert().values(**values, player=owner, revision=1, source=""))
