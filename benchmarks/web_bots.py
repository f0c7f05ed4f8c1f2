"""Twelve bots play a round robin by `creator connect`, while their server is killed twice.

It starts its own server on 127.0.0.1. It needs Linux.
"""

import collections
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from web_measure import argument_parser, conclude, give_up_after
from web_session import MATCHES, Json, Visitor, serving

BOTS, KILLED_IN_ROUNDS, SECONDS_DOWN = 12, (3, 8), 3
AGENTS = "basic", "learning", "published-basic", "published-learning"
TERMS = {"formation": "shape_LINE", "variant": "momentum", "clock": {"initial": 60, "increment": 1}}


def connect(stack: ExitStack, port: int, token: str, agent: str, log: Path) -> None:
    """Run a bot until the stack closes."""
    command = [sys.executable, "-m", "creator_core", "connect", f"127.0.0.1:{port}", agent]
    settings = {**os.environ, "CREATOR_TOKEN": token}
    file = stack.enter_context(log.open("w"))
    bot = stack.enter_context(subprocess.Popen(command, stdout=file, stderr=file, env=settings))
    stack.callback(bot.terminate)


def is_playing(tournament: Json) -> int:
    """How many of its matches go on."""
    return sum(each["playing"] for each in tournament["pairings"])


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    args = argument_parser(__doc__).parse_args()
    give_up_after(1800)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        settings = {"CREATOR_DATA_DIR": folder, "CREATOR_DATABASE_URL": args.database}
        server, port = stack.enter_context(serving(python=sys.executable, **settings))
        (teacher := Visitor(port)).expect("/api/v1/profile", {"name": "Teacher"})
        terms = {"name": "Class", "system": "round-robin", "rated": True, **TERMS}
        path = f"/api/v1/tournaments/{teacher.expect('/api/v1/tournaments', terms)['id']}"
        logs = [Path(folder, f"{number}.log") for number in range(BOTS)]
        for number, log in enumerate(logs):
            (student := Visitor(port)).expect("/api/v1/profile", {"name": f"Student {number}"})
            bot = student.expect("/api/v1/profile/bots", {"name": f"Bot {number}"})
            student.expect(f"{path}/join", {"bot": bot["name"]})
            connect(stack, port, bot["token"], AGENTS[number % len(AGENTS)], log)
        while len(teacher.expect("/api/v1/lobby")["bots"]) < BOTS:
            time.sleep(0.5)
        began, interrupted = time.monotonic(), 0
        while not (tournament := teacher.expect(path))["finished"]:
            if is_playing(tournament):
                time.sleep(0.2)
            elif (tournament := teacher.expect(f"{path}/next", {}))["round"] in KILLED_IN_ROUNDS:
                watched = f"{MATCHES}/{tournament['pairings'][-1]['match']}"
                while teacher.expect(watched)["plies"] < 6:
                    time.sleep(0.02)
                interrupted += is_playing(teacher.expect(path))
                server.kill()
                time.sleep(SECONDS_DOWN)
                again = serving("--port", str(port), python=sys.executable, **settings)
                server, _ = stack.enter_context(again)
        seconds = time.monotonic() - began
        matches = [teacher.expect(f"{MATCHES}/{it['match']}") for it in tournament["pairings"]]
        leaders = teacher.expect("/api/v1/leaderboard?bots=true")["players"]
        time.sleep(2)
        told = re.findall(r"/match/(\S+)", "".join(log.read_text() for log in logs))
    endings = collections.Counter(each["outcome"]["reason"] for each in matches)
    turns, games = sum(each["plies"] for each in matches), BOTS * (BOTS - 1) // 2
    print(f"{len(matches)} matches of {turns:,} turns in {seconds:.0f} s, ended by {dict(endings)}")
    print(f"{interrupted} were under way at the {len(KILLED_IN_ROUNDS)} kills")
    results = [each["outcome"]["winner"] or "draw" for each in matches]
    conclude(
        {
            "each result in the table": results == [it["result"] for it in tournament["pairings"]],
            "a point a match": sum(it["points"] for it in tournament["standings"]) == games,
            "each rated once": [each["games"] for each in leaders] == [BOTS - 1] * BOTS,
            "each printed once by both": sorted(told) == sorted(2 * [it["id"] for it in matches]),
            "none lost to the connection": not endings.keys() & {"time", "resignation", "aborted"},
            "killed during play": interrupted > 0,
        }
    )


if __name__ == "__main__":
    main()
