"""A real `creator web` on 127.0.0.1 and a client for it, for the benchmarks and tests."""

import http.client
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeAlias

MATCHES = "/api/v1/matches"
CREATION = {"game": "creation", "auto": True, "size": [5, 5], "life": 5}

Json: TypeAlias = dict[str, Any]


@contextmanager
def serving(
    *options: str, python: str = sys.executable, **environment: str
) -> Iterator[tuple[subprocess.Popen[str], int]]:
    """Run a server on a free port; give its process and the port."""
    command = [python, "-m", "creator_core", "web", "--port", "0", "--no-browser", *options]
    settings = {**os.environ, **environment}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
        try:
            yield server, announced_port(server.stdout.readline() if server.stdout else "")
        finally:
            server.terminate()
            try:
                server.wait(30)
            finally:
                server.kill()


def announced_port(line: str) -> int:
    """The port in a server's first line of output."""
    address = re.search(r"127\.0\.0\.1:(\d+)", line)
    if not address:
        raise RuntimeError("the server did not start")
    return int(address[1])


class Visitor:
    """One connection with one cookie."""

    def __init__(self, port: int, cookie: str = "", timeout: float = 40) -> None:
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
        self.cookie = cookie

    def ask(self, path: str, body: Json | bytes | None = None) -> tuple[int, Json]:
        """GET, or POST a body; return the status and the reply."""
        status, content = self.fetch(path, body)
        return status, json.loads(content or "{}")

    def fetch(self, path: str, body: Json | bytes | None = None) -> tuple[int, bytes]:
        """As `ask`, leaving the reply unparsed."""
        # An idle connection is readable only if the server has closed it.
        if self.link.sock and wait([self.link.sock], 0):
            self.link.close()
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Cookie": self.cookie, "Content-Type": "application/json"}
        self.link.request("GET" if body is None else "POST", path, content, headers)
        reply = self.link.getresponse()
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return reply.status, reply.read()

    def expect(self, path: str, body: Json | bytes | None = None) -> Json:
        """As `ask`, for a request that must succeed."""
        status, reply = self.ask(path, body)
        if status >= http.client.BAD_REQUEST:
            raise RuntimeError(f"{status} {reply.get('error')} ({path})")
        return reply


def next_action(match: Json, rng: random.Random) -> tuple[str, Json]:
    """The path and body of the roll, or of a random move, that the match awaits."""
    body = {"revision": match["revision"]}
    if match["next"] == "move":
        moves = [f"{pawn}-{to}" for pawn, ends in match["destinations"].items() for to in ends]
        body["move"] = rng.choice(moves)
    return f"{MATCHES}/{match['id']}/{match['next']}", body
