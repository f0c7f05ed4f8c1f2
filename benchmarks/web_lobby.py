"""Whether the lobby and the leaderboard cost more with 100,000 stored matches than with 100.

It calls the application directly, before and after it fills the database.
"""

import functools
import statistics
import tempfile
import time
from contextlib import closing

import sqlalchemy as sa
from web_measure import argument_parser, conclude
from web_session import MATCHES, Visitor, serving

from creator_store.schema import matches, results
from creator_store.store import SqlStore

MOST_RATIO = 1.3
PATHS = "lobby", "leaderboard", "players?name=Player+0"
_PLAYERS, _AT_ONCE = 20, 5000


def populate(port: int) -> None:
    """Through the API: 100 matches, of which 20 are challenges, 20 live and 60 rated."""
    visitors = [Visitor(port) for _ in range(_PLAYERS)]
    for number, visitor in enumerate(visitors):
        visitor.expect("/api/v1/profile", {"name": f"Player {number}"})
    terms = {"formation": "shape_LINE", "opponent": "link", "public": True, "rated": True}
    for number in range(100):
        host, guest = visitors[number % _PLAYERS], visitors[(number + 1) % _PLAYERS]
        path = f"{MATCHES}/{host.expect(MATCHES, terms)['id']}"
        for revision, action in enumerate(["join", "resign"][: number // _PLAYERS]):
            guest.expect(f"{path}/{action}", {"revision": revision})


def multiply(store: SqlStore, total: int) -> None:
    """Add copies of a finished match, each with its two results."""
    with store.database.reading() as connection:
        match = connection.execute(matches.select().where(matches.c.finished).limit(1)).one()
        result = connection.execute(results.select().limit(1)).one()
    for first in range(100, total, _AT_ONCE):
        numbers = range(first, min(first + _AT_ONCE, total))
        copies = [{**match._mapping, "id": f"copy{n}"} for n in numbers]
        ends = [
            {**result._mapping, "player": side, "number": n, "match_id": f"copy{n}"}
            for n in numbers
            for side in ("one", "other")
        ]
        with store.database.writing() as connection:
            connection.execute(matches.insert(), copies)
            connection.execute(results.insert(), ends)
    with store.database.writing() as connection:
        assert connection.execute(sa.select(sa.func.count()).select_from(matches)).scalar() == total


def median_ms(visitor: Visitor, path: str) -> float:
    """Of 200 requests."""
    seconds = []
    for _ in range(200):
        started = time.perf_counter()
        visitor.expect(f"/api/v1/{path}")
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def main() -> None:
    """Print the times and their ratios, and fail if one has grown."""
    args = argument_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = args.database or f"sqlite:///{folder}/web.sqlite3"
        with serving(CREATOR_DATABASE_URL=url, CREATOR_DATA_DIR=folder) as (_, port):
            populate(port)
            measure = functools.partial(median_ms, Visitor(port))
            few = list(map(measure, PATHS))
            with closing(SqlStore(url)) as store:
                multiply(store, 100_000)
            many = list(map(measure, PATHS))
    targets = {}
    for path, before, after in zip(PATHS, few, many, strict=True):
        print(f"{path}: {before:.1f} ms, then {after:.1f} ms: {after / before:.2f}")
        targets[path] = after / before < MOST_RATIO
    conclude(targets)


if __name__ == "__main__":
    main()
