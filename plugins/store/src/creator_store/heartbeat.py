"""When a server last ran, or a match was last shown; and for how long in all not."""

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.schema import heartbeat, match_heartbeats, matches

_NOW = sa.bindparam("now", type_=sa.Double)


def _beating(table: sa.Table) -> sa.Update:
    """In one statement, so that an outage is credited only once."""
    gap = _NOW - table.c.beat
    is_outage = sa.func.abs(gap) > sa.bindparam("least", type_=sa.Double)
    return table.update().values(
        # The servers' row starts with no beat, so that the time before the first is no outage.
        beat=sa.case((~is_outage & (table.c.beat > _NOW), table.c.beat), else_=_NOW),
        downtime=table.c.downtime + sa.case((is_outage, gap), else_=0.0),
    )


BEAT = _beating(heartbeat)
LAST = sa.select(heartbeat.c.beat, heartbeat.c.downtime)
_ITS = match_heartbeats.c.match_id == sa.bindparam("match")
ATTEND = _beating(match_heartbeats).where(_ITS)
FIRST = match_heartbeats.insert().from_select(
    list(match_heartbeats.c),
    sa.select(matches.c.id, _NOW.label("beat"), _NOW.label("downtime")).where(
        matches.c.id == sa.bindparam("match"), ~sa.exists().where(_ITS)
    ),
)
LAST_OF_A_MATCH = sa.select(match_heartbeats.c.downtime, match_heartbeats.c.beat).where(_ITS)
_ATTENDED = sa.select(match_heartbeats.c.match_id).join(matches).where(~matches.c.finished)


def attended(database: Database) -> set[str]:
    """The unfinished matches that have a heartbeat of their own."""
    return {id for (id,) in database.fetch(_ATTENDED)}
