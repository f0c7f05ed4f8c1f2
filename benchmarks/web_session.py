"""A real `creator web` on 127.0.0.1 and a client for it, for the load benchmark and tests."""

import http.client
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

MATCHES = "/api/v1/matches"

Json: TypeAlias = dict[str, Any]


@contextmanager
def serving(**environment: str) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """Run a server on a free port; give its process and the port."""
    command = [sys.executable, "-m", "creator_core", "web", "--port", "0", "--no-browser"]
    settings = {**os.environ, **environment}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
        try:
            address = server.stdout and re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            if not address:
                raise RuntimeError("the server did not start")
            yield server, int(address[1])
        finally:
            server.terminate()


class Visitor:
    """One connection with one cookie."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=40)
        self.cookie = cookie

    def ask(self, path: str, body: Json | None = None) -> tuple[int, Json]:
        """GET, or POST a body; return the status and the reply."""
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.link.request(method, path, content, {"Cookie": self.cookie})
        reply = self.link.getresponse()
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return reply.status, json.loads(reply.read() or "{}")

    def expect(self, path: str, body: Json | None = None) -> Json:
        """As `ask`, for a request that must succeed."""
        status, reply = self.ask(path, body)
        if status >= http.client.BAD_REQUEST:
            raise RuntimeError(f"{status} {reply.get('error')}")
        return reply


def next_action(match: Json, rng: random.Random) -> tuple[str, Json]:
    """The path and body of the roll, or of a random move, that the match awaits."""
    body = {"revision": match["revision"]}
    if match["next"] == "move":
        moves = [f"{pawn}-{to}" for pawn, ends in match["destinations"].items() for to in ends]
        body["move"] = rng.choice(moves)
    return f"{MATCHES}/{match['id']}/{match['next']}", body
