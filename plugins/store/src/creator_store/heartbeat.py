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


_BEAT = _beating(heartbeat)
_ITS = match_heartbeats.c.match_id == sa.bindparam("match")
_ATTEND = _beating(match_heartbeats).where(_ITS)
_FIRST = match_heartbeats.insert().from_select(
    list(match_heartbeats.c),
    sa.select(matches.c.id, _NOW.label("beat"), _NOW.label("downtime")).where(
        matches.c.id == sa.bindparam("match"), ~sa.exists().where(_ITS)
    ),
)
_DOWNTIME = sa.select(match_heartbeats.c.downtime).where(_ITS)
_ATTENDED = sa.select(match_heartbeats.c.match_id).join(matches).where(~matches.c.finished)


def beat(database: Database, now: float, least_outage: float) -> float:
    """As `MatchStore.beat`."""

    def work(connection: sa.Connection) -> float:
        connection.execute(_BEAT, {"now": now, "least": least_outage})
        return float(connection.execute(sa.select(heartbeat.c.downtime)).scalar_one())

    return database.write(work)


def last_beat(database: Database) -> tuple[float | None, float]:
    """As `MatchStore.last_beat`."""
    ((latest, downtime),) = database.fetch(sa.select(heartbeat.c.beat, heartbeat.c.downtime))
    return latest, downtime


def attend(database: Database, match_id: str, now: float, least_outage: float) -> float:
    """As `MatchStore.attend`."""
    values = {"match": match_id, "now": now, "least": least_outage}

    def work(connection: sa.Connection) -> float | None:
        connection.execute(_ATTEND, values)
        downtime: float | None = connection.scalar(_DOWNTIME, values)
        return downtime

    if (downtime := database.write(work)) is None:
        with database.writing(alone=True) as connection:
            connection.execute(_FIRST, values)
            downtime = work(connection)
    return now if downtime is None else downtime  # The match has gone.


def attended(database: Database) -> set[str]:
    """The unfinished matches that have a heartbeat of their own."""
    return {id for (id,) in database.fetch(_ATTENDED)}
