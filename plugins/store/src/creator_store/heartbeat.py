"""When a process last ran, and for how long in all none has."""

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.schema import heartbeat

_NOW = sa.bindparam("now", type_=sa.Double)
_GAP = _NOW - heartbeat.c.beat
_IS_OUTAGE = sa.func.abs(_GAP) > sa.bindparam("least", type_=sa.Double)
_BEAT = heartbeat.update().values(
    # The row starts with no beat, so that the time before the first is no outage.
    beat=sa.case((~_IS_OUTAGE & (heartbeat.c.beat > _NOW), heartbeat.c.beat), else_=_NOW),
    downtime=heartbeat.c.downtime + sa.case((_IS_OUTAGE, _GAP), else_=0.0),
)


def beat(database: Database, now: float, least_outage: float) -> float:
    """As `MatchStore.beat`. In one statement, so that an outage is credited only once."""

    def work(connection: sa.Connection) -> float:
        connection.execute(_BEAT, {"now": now, "least": least_outage})
        return float(connection.execute(sa.select(heartbeat.c.downtime)).scalar_one())

    return database.write(work)
