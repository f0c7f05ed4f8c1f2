"""Kills a web server again and again during play: nothing acknowledged may be lost or doubled.

It starts its own servers on 127.0.0.1. It needs fork.
"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

from web_ledgers import BrokenPromiseError, CreationLedger, CreatorLedger, Ledger, Line
from web_measure import argument_parser, give_up_after
from web_nursery import nursery

# Starting a computer's process outlasts a short life, so every fourth waits for its answers.
_LONG_LIFE_EVERY = 4
_STEPS_OF_A_LONG_LIFE = 4
_MOST_SECONDS_TO_KILL = 0.15
_PATIENCE_SECONDS = 60


class Client:
    """Plays one kind of game, starting another whenever one is over."""

    def __init__(
        self, kind: Callable[[Line, random.Random, str], Ledger], opponent: str, seed: int
    ) -> None:
        self._kind, self._opponent, self._rng = kind, opponent, random.Random(seed)
        self._games: list[Ledger] = []
        self._audited = 0
        self.tally: Counter[str] = Counter()
        self.steps = 0

    def audit(self, port: int, *, everything: bool = False) -> None:
        """Check the games that were played since the last audit, or all."""
        line = Line(port, self.tally)
        with closing(line.visitor.link):
            for game in self._games[0 if everything else self._audited :]:
                game.audit(line)
        self._audited, self.steps = max(len(self._games) - 1, 0), 0

    def play(self, port: int, doomed: threading.Event) -> None:
        """Play until cut off, which is an error unless the server is `doomed`."""
        line = Line(port, self.tally)
        try:
            while True:
                if not self._games or self._games[-1].over:
                    self._games.append(self._kind(line, self._rng, self._opponent))
                    self.tally["games"] += 1
                self._games[-1].step(line)
                self.steps += 1
        except (OSError, HTTPException):
            if not doomed.is_set():
                raise
        finally:
            line.visitor.link.close()


def soak(kills: int, database: str = "", seed: int = 1) -> Counter[str]:
    """Return a tally of what was played and cut off, or raise `BrokenPromiseError`."""
    rng = random.Random(seed)
    clients = [
        Client(CreatorLedger, "link", rng.getrandbits(32)),
        Client(CreatorLedger, "basic", rng.getrandbits(32)),
        Client(CreationLedger, "link", rng.getrandbits(32)),
        Client(CreationLedger, "easy", rng.getrandbits(32)),
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        nursery(CREATOR_DATA_DIR=folder, CREATOR_DATABASE_URL=database) as life,
        ThreadPoolExecutor(len(clients)) as pool,
    ):
        for number in range(kills):
            doomed = threading.Event()
            with life() as port:
                for client in clients:
                    client.audit(port)
                playing = [pool.submit(client.play, port, doomed) for client in clients]
                if number % _LONG_LIFE_EVERY == 0:
                    _wait_for_steps(clients, playing)
                time.sleep(rng.uniform(0, _MOST_SECONDS_TO_KILL))
                doomed.set()
            for each in playing:
                each.result()
        with life() as port:
            for client in clients:
                client.audit(port, everything=True)
    return sum((client.tally for client in clients), Counter())


def _wait_for_steps(clients: list[Client], playing: list[Future[None]]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while any(client.steps < _STEPS_OF_A_LONG_LIFE for client in clients):
        if any(each.done() for each in playing):
            return  # It failed, and its result says why.
        if time.monotonic() > deadline:
            raise BrokenPromiseError("a game does not go on after the restart")
        time.sleep(0.005)


def main() -> None:
    """Print the tally, or fail with the first thing that was lost or doubled."""
    parser = argument_parser(__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="for the kills' moments and the moves")
    args = parser.parse_args()
    give_up_after(120 + 5 * args.kills)
    start = time.monotonic()
    try:
        tally = soak(args.kills, args.database, args.seed)
    except BrokenPromiseError as error:
        sys.exit(f"Missed: {error}")
    print(f"{args.kills:,} kills in {time.monotonic() - start:.0f} s: nothing lost or doubled")
    for name, count in sorted(tally.items()):
        print(f"  {name}: {count:,}")


if __name__ == "__main__":
    main()
