"""Whether the lobby and the leaderboard cost more with 100,000 stored matches than with 100.

It calls the application directly, before and after it fills the database.
"""

import functools
import statistics
import tempfile
import time
from typing import Any

import sqlalchemy as sa
from web_measure import argument_parser, conclude

import creator_core as cc
from creator_frontend_web.app import create_app
from creator_store.schema import matches, results
from creator_store.store import SqlStore

MOST_RATIO = 1.3
PATHS = "lobby", "leaderboard", "players?name=Player+0"
_PLAYERS, _AT_ONCE = 20, 5000


def populate(app: Any) -> None:
    """Through the API: 100 matches, of which 20 are challenges, 20 live and 60 rated."""
    clients = [app.test_client() for _ in range(_PLAYERS)]
    for number, client in enumerate(clients):
        client.post("/api/v1/profile", json={"name": f"Player {number}"})
    terms = {"formation": "shape_LINE", "opponent": "link", "public": True, "rated": True}
    for number in range(100):
        host, guest = clients[number % _PLAYERS], clients[(number + 1) % _PLAYERS]
        path = f"/api/v1/matches/{host.post('/api/v1/matches', json=terms).json['id']}"
        for revision, action in enumerate(["join", "resign"][: number // _PLAYERS]):
            assert guest.post(f"{path}/{action}", json={"revision": revision}).status_code == 200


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


def median_ms(client: Any, path: str) -> float:
    """Of 200 requests."""
    seconds = []
    for _ in range(200):
        started = time.perf_counter()
        assert client.get(f"/api/v1/{path}").status_code == 200
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def main() -> None:
    """Print the times and their ratios, and fail if one has grown."""
    args = argument_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, cc.AgentRunner(1) as runner:
        store = SqlStore(args.database or f"sqlite:///{folder}/web.sqlite3")
        populate(app := create_app(cc.discover(), runner, store=store))
        measure = functools.partial(median_ms, app.test_client())
        few = list(map(measure, PATHS))
        multiply(store, 100_000)
        many = list(map(measure, PATHS))
        app.extensions["creator"].close()
    targets = {}
    for path, before, after in zip(PATHS, few, many, strict=True):
        print(f"{path}: {before:.1f} ms, then {after:.1f} ms: {after / before:.2f}")
        targets[path] = after / before < MOST_RATIO
    conclude(targets)


if __name__ == "__main__":
    main()
