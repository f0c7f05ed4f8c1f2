"""What a request costs late in a long game, against the same request at turn 50.

The long and the short game have the same position, dice and latest turns, and take turns at being
timed. It starts its own server on 127.0.0.1.
"""

import json
import random
import statistics
import time
from abc import ABC, abstractmethod
from collections import defaultdict

from web_measure import argument_parser, conclude, fresh_server, give_up_after
from web_records import lengthened, random_record
from web_session import CREATION, MATCHES, Json, Visitor, next_action

EARLY_TURN = 50
MOST_LATE_TO_EARLY = 1.5


class Game(ABC):
    """A game with a visitor of its own, and the seconds that each kind of request took in it."""

    def __init__(self, port: int, path: str, body: Json | bytes) -> None:
        self.visitor = Visitor(port)
        self.view = self.visitor.expect(path, body)
        self.times: dict[str, list[float]] = defaultdict(list)

    def timed(self, name: str, path: str, body: Json | None = None) -> Json:
        """Make a request, and keep its time."""
        start = time.perf_counter()
        reply = self.visitor.expect(path, body)
        self.times[name].append(time.perf_counter() - start)
        return reply

    @abstractmethod
    def round(self) -> object:
        """Time each kind of request; return the positions in which they were made."""


class Creator(Game):
    """A match against a computer, which is taken back after each round."""

    def __init__(self, port: int, turns: int, agent: str) -> None:
        record = lengthened(random_record(EARLY_TURN), turns)
        record["players"]["RED"] = {"agent": agent, "name": agent}
        record |= {"roll": 4, "undone_rolls": [3]}  # These fix the dice of both sides.
        super().__init__(port, f"{MATCHES}/import", json.dumps(record).encode())
        self._agent = agent

    def round(self) -> object:
        """Move, have the computer answer, undo, and ask for a hint."""
        path, rng = f"{MATCHES}/{self.view['id']}", random.Random(0)
        mine = self.view
        moved = self.timed("a person's move", *next_action(mine, rng))
        its = self.visitor.expect(*next_action(moved, rng))
        answered = self.timed(f"a move by {self._agent}", *next_action(its, rng))
        self.view = self.visitor.expect(f"{path}/undo", {"revision": answered["revision"]})
        if self.view["next"] == "roll":
            self.view = self.visitor.expect(*next_action(self.view, rng))
        self.timed("a hint", f"{path}/hint")
        return [
            (view["next"], view["roll"], [side["pawns"] for side in view["sides"].values()])
            for view in (mine, its)
        ]


class Creation(Game):
    """A game of two people who always pass, so that only its length changes."""

    def __init__(self, port: int, turns: int) -> None:
        super().__init__(port, MATCHES, {**CREATION, "seats": ["here"] * 2})
        self._path = f"{MATCHES}/{self.view['id']}"
        while self.view["turn"] < turns:
            self.view = self.visitor.expect(*self._passing())

    def round(self) -> object:
        """Play a turn, and poll for it."""
        turn, revision = self.view["turn"], self.view["revision"]
        while self.view["turn"] == turn:
            # Apart, since a median of both could hide the cost of the dearer kind.
            is_last = sum(seat["choosing"] for seat in self.view["seats"]) == 1
            name = "a Creation choice that ends a phase" if is_last else "a Creation choice"
            self.view = self.timed(name, *self._passing())
        self.timed("a Creation poll", f"{self._path}?after={revision}")
        return [self.view[key] for key in ("seats", "blocks", "sphere", "options")]

    def _passing(self) -> tuple[str, Json]:
        seat, phase_number = self.view["chooser"], self.view["phase_number"]
        return f"{self._path}/choose", {
            "seat": seat,
            "phase_number": phase_number,
            "choice": "pass",
        }


def compare(
    early: Game, late: Game, rounds: int, names: list[str] | None = None
) -> dict[str, bool]:
    """Print the medians of the requests in `names`, or of all; return their targets."""
    for number in range(rounds):
        first, second = (early, late) if number % 2 else (late, early)
        if first.round() != second.round():
            raise RuntimeError("the two games are not in the same position")
    targets = {}
    for name in names or early.times:
        short, long = (1000 * statistics.median(game.times[name]) for game in (early, late))
        print(f"{name}: {short:.2f} ms, {long:.2f} ms, {long / short:.2f} times", flush=True)
        targets[name] = long <= MOST_LATE_TO_EARLY * short
    return targets


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    parser = argument_parser(__doc__)
    parser.add_argument("--turns", type=int, default=5000, help="the long games' length")
    parser.add_argument("--rounds", type=int, default=30)
    args = parser.parse_args()
    give_up_after(900)
    targets: dict[str, bool] = {}
    # Making the long game of Creation takes more requests than a visitor has in a minute.
    with fresh_server(args.database, CREATOR_MAX_REQUESTS_PER_MINUTE="1000000") as server:
        port = server.port
        print(f"CREATOR at turn {EARLY_TURN} and at turn {args.turns:,}")
        for agent, names in ("basic", None), ("learning", ["a move by learning"]):
            early, late = (Creator(port, turns, agent) for turns in (EARLY_TURN, args.turns))
            targets |= compare(early, late, args.rounds, names)
        print(f"Creation around turn {EARLY_TURN} and around turn {args.turns:,}", flush=True)
        short, long = (Creation(port, n - args.rounds // 2) for n in (EARLY_TURN, args.turns))
        targets |= compare(short, long, args.rounds)
    conclude(targets)


if __name__ == "__main__":
    main()
