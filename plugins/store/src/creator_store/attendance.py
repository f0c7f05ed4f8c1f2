"""What each process says of who follows matches through it. A row lapses unless it is renewed."""

from collections.abc import Collection

import sqlalchemy as sa

from creator_store.database import Database
from creator_store.schema import attendance

_ELSEWHERE = sa.select(attendance.c.present).where(
    attendance.c.process != sa.bindparam("own"), attendance.c.until > sa.bindparam("now")
)


def put(
    database: Database, process: str, present: Collection[str], now: float, until: float
) -> None:
    """Replace a process's row, and clear away those of processes that have died."""
    lapsed = (attendance.c.process == process) | (attendance.c.until < now)
    row = {"process": process, "until": until, "present": "\n".join(present)}

    def work(connection: sa.Connection) -> None:
        connection.execute(attendance.delete().where(lapsed))
        if present:
            connection.execute(attendance.insert(), row)

    database.write(work)


def elsewhere(database: Database, process: str, now: float) -> set[str]:
    """What all the other processes have put."""
    rows = database.fetch(_ELSEWHERE, own=process, now=now)
    return {key for (present,) in rows for key in present.split("\n")}
