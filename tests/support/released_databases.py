"""The databases that the releases wrote."""

import json
from pathlib import Path

import sqlalchemy as sa

from creator_store.opening import connect

RELEASED = Path(__file__).parent.parent / "data/released"


def restore(url, *script, samples=RELEASED / "e8ab2f2"):
    """Write the samples, as old as they are, and then run `script`."""
    database = connect(url)
    kind = "sqlite" if database.is_sqlite else "postgresql"
    with database.writing() as connection:
        for statement in (samples / f"schema-{kind}.sql").read_text().split(";")[:-1]:
            connection.exec_driver_sql(statement)
        for name, rows in json.loads((samples / "web.json").read_bytes()).items():
            table = sa.Table(name, sa.MetaData(), autoload_with=connection)
            connection.execute(table.insert(), rows)
        for statement in script:
            connection.exec_driver_sql(statement)
    database.close()
