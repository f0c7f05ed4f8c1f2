"""What a move costs on an idle web server, and how one copes with many live matches.

It starts its own server on 127.0.0.1, on SQLite in a temporary folder. It needs Linux.
"""

import argparse
import json
import os
import random
import re
import statistics
import tempfile
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path

from web_session import MATCHES, Json, Visitor, next_action, serving

import creator_core as cc

TURN_SECONDS = 2
MOST_MEGABYTES = 300
MOST_TIMES_HEALTH = 5
MOST_LATE_TO_EARLY = 1.25  # The same, within the noise of a median of 200.


def record_of(turns: int) -> Json:
    """The record of a match of random moves, between two people."""
    registry, rng = cc.discover(), random.Random(turns)
    sides = cc.Player(), cc.Player()
    variant, dice = registry.variants["classic"], cc.SeededDice(turns)
    table = cc.Table(registry.formations["letter_A"], variant, *sides, dice=dice)
    while len(table.history) < turns:
        table.roll()
        if table.pending_roll:
            table.play(rng.choice(table.turn().moves))
    return dict(json.loads(table.record().dumps()))


def idle_costs(port: int) -> dict[str, float]:
    """Median seconds of /health and of a move from turn 20 and from turn 2,000, interleaved."""
    visitor, rng = Visitor(port), random.Random(1)
    records = {"turn 20": record_of(20), "turn 2,000": record_of(2000)}
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, path: str, body: Json | None = None) -> Json:
        start = time.perf_counter()
        reply = visitor.expect(path, body)
        times[name].append(time.perf_counter() - start)
        return reply

    for _ in range(5):
        games = {name: visitor.expect(f"{MATCHES}/import", each) for name, each in records.items()}
        for _ in range(40):
            for name, match in games.items():
                while match["next"] == "roll":
                    match = visitor.expect(*next_action(match, rng))
                games[name] = timed(name, *next_action(match, rng))
                timed("/health", "/health")
    return {name: statistics.median(each) for name, each in times.items()}


@dataclass
class Load:
    """Players who each move when their turn is due, and long-poll until then."""

    start: float
    seconds: float
    processor_seconds: float = 0
    errors: list[str] = field(default_factory=list)
    move_seconds: list[float] = field(default_factory=list)

    def play(self, visitor: Visitor, match_id: str, offset: float) -> None:
        """Play one seat until the time is up, and then resign, which frees the opponent."""
        rng, path = random.Random(offset), f"{MATCHES}/{match_id}"
        try:
            match = visitor.expect(path)
            while not match["outcome"]:
                if not match["next"]:
                    match = visitor.expect(f"{path}?after={match['revision']}") or match
                    continue
                due = self.start + offset + match["plies"] * TURN_SECONDS
                time.sleep(max(due - time.monotonic(), 0))
                began, action = time.monotonic(), match["next"]
                if began > self.start + self.seconds:
                    match = visitor.expect(f"{path}/resign", {"revision": match["revision"]})
                    continue
                route, body = next_action(match, rng)
                match = visitor.expect(route, {**body, "auto_roll": True})  # As the page does.
                if action == "move":
                    self.move_seconds.append(time.monotonic() - began)
        except (OSError, HTTPException, RuntimeError) as error:
            self.errors.append(str(error))


def live_load(pid: int, port: int, count: int, seconds: float) -> Load:
    """Play `count` matches by link, their turns spread evenly in time."""
    seats = []
    for number in range(count):
        host, friend = Visitor(port), Visitor(port)
        match = host.expect(MATCHES, {"opponent": "link"})
        friend.expect(f"{MATCHES}/{match['id']}/join", {"revision": match["revision"]})
        seats += [(each, match["id"], TURN_SECONDS * number / count) for each in (host, friend)]
    load = Load(time.monotonic() + 3, seconds)
    players = [threading.Thread(target=load.play, args=seat, daemon=True) for seat in seats]
    for player in players:
        player.start()
    time.sleep(max(load.start - time.monotonic(), 0))
    before = processor_seconds(pid)
    time.sleep(seconds)
    load.processor_seconds = processor_seconds(pid) - before
    for player in players:
        player.join(max(load.start + seconds + 20 - time.monotonic(), 0))
    load.errors += ["never finished" for player in players if player.is_alive()]
    return load


def peak_megabytes(pid: int) -> float:
    """The most memory that a process has had resident."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def processor_seconds(pid: int) -> float:
    """The processor time that a process has used, which other programs disturb little."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=20)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(CREATOR_DATA_DIR=folder, CREATOR_DATABASE_URL="") as (server, port),
    ):
        costs = idle_costs(port)
        for name, cost in costs.items():
            print(f"{name}: {cost * 1000:.2f} ms, {cost / costs['/health']:.1f} times /health")
        load = live_load(server.pid, port, args.matches, args.seconds)
        megabytes = peak_megabytes(server.pid)
    made, due = len(load.move_seconds), args.matches * args.seconds // TURN_SECONDS
    centiles = [1000 * each for each in statistics.quantiles(load.move_seconds, n=100)]
    print(f"{args.matches} matches for {args.seconds} s: {made} of {due} moves, {megabytes:.0f} MB")
    print(f"a move: median {centiles[49]:.0f} ms, 99th percentile {centiles[98]:.0f} ms")
    print(f"the server's processor time: {1000 * load.processor_seconds / made:.1f} ms a turn")
    print(f"errors: {dict(Counter(load.errors)) or 'none'}")
    targets = {
        "errors": not load.errors,
        "pace": made >= 0.95 * due,
        "memory": megabytes < MOST_MEGABYTES,
        "move against /health": costs["turn 20"] <= MOST_TIMES_HEALTH * costs["/health"],
        "late against early": costs["turn 2,000"] <= MOST_LATE_TO_EARLY * costs["turn 20"],
    }
    if missed := [name for name, met in targets.items() if not met]:
        raise SystemExit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
