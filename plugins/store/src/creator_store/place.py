"""Where the database is. This needs no SQLAlchemy."""

from pathlib import Path

from creator_core.store import data_dir

URL_VARIABLE = "CREATOR_DATABASE_URL"


def usual_file() -> Path:
    """The database, unless the variable names another."""
    return data_dir() / "web.sqlite3"
