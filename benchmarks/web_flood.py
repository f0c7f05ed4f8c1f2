"""What floods of costly requests do to a web server, and to a bystander who is playing on it.

It starts its own server on 127.0.0.1. It needs Linux.
"""

import json
import random
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPException

from web_measure import Server, argument_parser, centile_ms, conclude, fresh_server, give_up_after
from web_records import compact, lengthened, random_record
from web_session import CREATION, MATCHES, Json, Visitor, next_action

MOST_MEGABYTES = 350
MOST_REFUSAL_SECONDS = 0.5
MOST_STORED_BYTES = 1_000_000
MOST_MEDIAN_MS = 50
MOST_WORST_MS = 250

_PAUSE_SECONDS = 0.02
_PATIENCE_SECONDS = 120
# On their porches, the computers have little to think about.
_COSTLY_PHASE = 8


class Bystander:
    """Someone with another cookie, playing both sides of a match."""

    def __init__(self, port: int) -> None:
        self._visitor, self._rng = Visitor(port), random.Random(1)
        self._match = self._visitor.expect(MATCHES, {"opponent": "human", "variant": "classic"})
        self.idle = [self.act()[0] for _ in range(100)]

    def act(self) -> tuple[float, bool]:
        """Roll or move, and pause; return the seconds that it took, and whether it was accepted."""
        start = time.perf_counter()
        status, reply = self._visitor.ask(*next_action(self._match, self._rng))
        seconds = time.perf_counter() - start
        self._match = reply if status == 200 else reply.get("match", self._match)
        time.sleep(_PAUSE_SECONDS)
        return seconds, status == 200


@dataclass
class Flood:
    """What came of one flood."""

    answers: Counter[str]
    seconds: float
    megabytes: float


class Trial:
    """A server, the visitor who floods it, a bystander, and the targets met so far."""

    def __init__(self, server: Server) -> None:
        self.server, self.bystander = server, Bystander(server.port)
        self.visitor = Visitor(server.port)
        self.visitor.expect(MATCHES, {"opponent": "human"})  # For a cookie.
        self.targets: dict[str, bool] = {}

    def flood(self, title: str, copies: int, path: str, body: Json | bytes | None = None) -> Flood:
        """Send copies of a request at once, while the bystander plays; print what came of it."""
        ready, megabytes = threading.Barrier(copies), 0.0
        actions: list[tuple[float, bool]] = []

        def send() -> tuple[str, float]:
            copy = Visitor(self.server.port, self.visitor.cookie, _PATIENCE_SECONDS)
            ready.wait(_PATIENCE_SECONDS)
            start = time.perf_counter()
            return _answer(copy, path, body), time.perf_counter() - start

        with ThreadPoolExecutor(copies) as pool:
            sent = [pool.submit(send) for _ in range(copies)]
            while not actions or wait(sent, timeout=0).not_done:
                actions.append(self.bystander.act())
                megabytes = max(megabytes, self.server.peak_megabytes())
        answers, durations = zip(*(each.result() for each in sent), strict=True)
        flood = Flood(Counter(answers), max(durations), megabytes)
        print(f"{title}: {dict(flood.answers)} in {flood.seconds:.2f} s")
        print(f"  the server's peak so far: {megabytes:.0f} MB")
        self._judge_bystander(title, actions)
        return flood

    def _judge_bystander(self, title: str, actions: list[tuple[float, bool]]) -> None:
        times, idle = [seconds for seconds, _ in actions], self.bystander.idle
        median, worst = centile_ms(times, 50), centile_ms(times, 100)
        refused = sum(not accepted for _, accepted in actions)
        print(
            f"  the bystander's {len(times)} rolls and moves: {refused} refused, "
            f"median {median:.1f} ms (idle {centile_ms(idle, 50):.1f}), "
            f"worst {worst:.0f} ms (idle {centile_ms(idle, 100):.0f})",
            flush=True,
        )
        unfelt = not refused and median < MOST_MEDIAN_MS and worst < MOST_WORST_MS
        self.targets[f"the bystander does not feel {title}"] = unfelt


def _answer(visitor: Visitor, path: str, body: Json | bytes | None) -> str:
    try:
        with closing(visitor.link):
            status, content = visitor.fetch(path, body)
    except (OSError, HTTPException) as error:
        return type(error).__name__
    # Parsing a download here would hold up the bystander's thread.
    code = json.loads(content).get("code", "") if status >= 400 and content[:1] == b"{" else ""
    return f"{status} {code}".strip()


def database_bytes(url: str) -> int:
    """The size of a database, not counting its write-ahead log twice."""
    if url.startswith("sqlite:///"):
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file:
            return int(file.execute(query).fetchone()[0])
    import psycopg

    with psycopg.connect(url) as connection:
        rows = connection.execute("SELECT pg_database_size(current_database())").fetchall()
        return int(rows[0][0])


def import_and_download(trial: Trial) -> None:
    """Import the longest record that is allowed, and download it 60 times at once."""
    record, before = compact(random_record(20_000)), database_bytes(trial.server.database)
    flood = trial.flood("an import of 20,000 turns", 1, f"{MATCHES}/import", record)
    grown = database_bytes(trial.server.database) - before
    print(f"  its {len(record):,} bytes grew the database by {grown:,}")
    if "201" not in flood.answers:
        raise RuntimeError("the record was not imported")
    trial.targets[f"it stores under {MOST_STORED_BYTES:,} bytes"] = grown < MOST_STORED_BYTES

    match = max(trial.visitor.expect(MATCHES)["matches"], key=lambda each: each["ply"])
    flood = trial.flood("60 downloads", 60, f"{MATCHES}/{match['id']}/record")
    trial.targets["some downloads served, the rest busy"] = set(flood.answers) == {
        "200",
        "503 busy",
    }
    trial.targets[f"under {MOST_MEGABYTES} MB"] = flood.megabytes < MOST_MEGABYTES


def import_too_long(trial: Trial) -> None:
    """Import a legal record that fits in a request, but has too many turns."""
    record = compact(lengthened(random_record(0), 180_000))
    flood = trial.flood("an import of 180,000 turns", 1, f"{MATCHES}/import", record)
    refused = "400 invalid" in flood.answers and flood.seconds < MOST_REFUSAL_SECONDS
    trial.targets[f"it is refused within {MOST_REFUSAL_SECONDS} s"] = refused


def advance_twenty_times(trial: Trial) -> None:
    """Ask twenty times at once for the same phase of the largest game of Creation."""
    view = trial.visitor.expect(MATCHES, {**CREATION, "size": [25, 25, 25], "seats": ["hard"] * 8})
    path = f"{MATCHES}/{view['id']}"
    for _ in range(_COSTLY_PHASE):
        view = trial.visitor.expect(f"{path}/computer", {"revision": view["revision"]})
    body = {"revision": view["revision"]}
    flood = trial.flood("20 requests for one phase", 20, f"{path}/computer", body)
    statuses = {answer.split()[0] for answer in flood.answers}
    played_once = trial.visitor.expect(path)["phase_number"] == _COSTLY_PHASE + 1
    trial.targets["they play one phase"] = played_once and statuses <= {"200", "409", "429", "503"}


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    args = argument_parser(__doc__).parse_args()
    give_up_after(600)
    with fresh_server(args.database) as server:
        trial = Trial(server)
        for flood in import_and_download, import_too_long, advance_twenty_times:
            flood(trial)
    conclude(trial.targets)


if __name__ == "__main__":
    main()
