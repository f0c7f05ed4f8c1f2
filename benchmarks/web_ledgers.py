"""Games that note all that they sent and were told, and hold a restarted server to it."""

import random
import secrets
from abc import ABC, abstractmethod
from collections import Counter
from typing import TypeAlias

from web_session import CREATION, MATCHES, Json, Visitor, next_action

from creator_game_creation import engine

# Random play may never end a game.
_MOST_TURNS = 20
_MOST_PHASES = 20

Request: TypeAlias = tuple[int, str, Json]
"""The seat that sends it, the path and the body."""


class BrokenPromiseError(Exception):
    """The server has lost, changed or doubled something."""


class Line:
    """One client's connection to one life of the server, and a tally of what it did."""

    def __init__(self, port: int, tally: Counter[str]) -> None:
        self.visitor, self.tally = Visitor(port), tally

    def using(self, cookie: str) -> Visitor:
        """The connection, sending this cookie."""
        self.visitor.cookie = cookie
        return self.visitor


class Ledger(ABC):
    """One game. A request that a kill cut off is sent again, so each must count exactly once."""

    def __init__(self, line: Line, rng: random.Random, setup: Json) -> None:
        self._rng = rng
        # Made here, so that a seat is not lost with the reply that would have set its cookie.
        self._cookies = [f"creator_visitor={secrets.token_urlsafe(24)}" for _ in range(2)]
        self._view = line.using(self._cookies[0]).expect(MATCHES, setup)
        self._path = f"{MATCHES}/{self._view['id']}"
        self._unanswered: Request | None = None
        self._told: dict[object, object] = {}

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether it is time for another game."""

    def step(self, line: Line) -> None:
        """Act once, first waiting for the computer if it is thinking."""
        while not (request := self._decide(line)):
            revision = self._view["revision"]
            news = line.using(self._cookies[0]).expect(f"{self._path}?after={revision}")
            self._require(news.get("revision", revision) != revision, "the computer never moved")
            self._see(news)
            line.tally["waits for a computer that plays by itself"] += 1
            if self.over:
                return
        seat, path, body = self._unanswered = request
        reply = line.using(self._cookies[seat]).expect(path, body)
        self._unanswered = None
        self._see(reply)
        line.tally["acknowledged actions"] += 1

    def audit(self, line: Line) -> None:
        """Settle the request that was cut off, and check the game as the server now has it."""
        if self._unanswered:
            seat, path, body = self._unanswered
            status, reply = line.using(self._cookies[seat]).ask(path, body)
            self._require(status in (200, 409), f"sent again, {path} gave {status} {reply}")
            line.tally[f"requests cut off {'before' if status == 200 else 'after'} storing"] += 1
            self._unanswered = None
        status, view = line.using(self._cookies[0]).ask(self._path)
        self._require(status == 200, f"it gives {status} {view}")
        self._see(view)

    @abstractmethod
    def _decide(self, line: Line) -> Request | None:
        """Note and return the next request; None if the computer is thinking."""

    def _see(self, view: Json) -> None:
        was, now = self._view["revision"], view["revision"]
        self._require(now >= was, f"revision {was} was acknowledged, and it is back at {now}")
        self._view = view

    def _hold(self, fact: object, value: object) -> None:
        told = self._told.setdefault(fact, value)
        self._require(told == value, f"{fact} was {told}, and is now {value}")

    def _require(self, holds: object, complaint: str) -> None:
        if not holds:
            raise BrokenPromiseError(f"{self._path}: {complaint}")


class CreatorLedger(Ledger):
    """CREATOR against `link` or an agent. The client drives an agent that the server does not."""

    def __init__(self, line: Line, rng: random.Random, opponent: str) -> None:
        self._by_link = opponent == "link"
        super().__init__(line, rng, {"opponent": opponent, "auto": not self._by_link})
        self._first_revision = self._least_revision = self._view["revision"]
        self._moves: dict[int, str] = {}

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return bool(self._view["outcome"])

    def audit(self, line: Line) -> None:
        """Also check every turn, and that the revisions are those of these turns and no more."""
        super().audit(line)
        view, people = self._view, ("BLUE", "RED") if self._by_link else ("BLUE",)
        # The computer may have moved since.
        turns = line.visitor.expect(f"{self._path}/turns")["turns"][: view["plies"]]
        self._require(len(turns) == view["plies"], f"{len(turns)} of {view['plies']} turns")
        for ply, turn in enumerate(turns):
            self._hold_turn(ply, turn)
            self._hold(f"roll {ply}", turn["roll"])
        moves = {
            ply: "{origin}-{destination}".format(**turn["move"])
            for ply, turn in enumerate(turns)
            if turn["move"] and turn["team"] in people
        }
        self._require(moves == self._moves, f"the moves sent were {self._moves}, not {moves}")
        joined = self._by_link and not view["waiting"]
        resigned = self.over and view["outcome"]["reason"] == "resignation"
        actions = sum(2 if turn["move"] else 1 for turn in turns) + bool(view["roll"])
        expected = self._first_revision + joined + actions + resigned
        self._require(view["revision"] == expected, f"revision {view['revision']}, not {expected}")

    def _decide(self, line: Line) -> Request | None:
        if self._view["waiting"]:
            return self._noted(1, f"{self._path}/join", {"revision": self._view["revision"]})
        seat = int(self._by_link and self._view["to_move"] == "RED")
        if self._by_link and not self._view["next"]:
            self._see(line.using(self._cookies[seat]).expect(self._path))
        view = self._view
        if not view["next"]:
            return None
        if view["next"] == "roll" and view["plies"] >= _MOST_TURNS:
            return self._noted(seat, f"{self._path}/resign", {"revision": view["revision"]})
        path, body = next_action(view, self._rng)
        if view["next"] == "move":
            self._moves[view["plies"]] = body["move"]
        if view["next"] == "computer":
            line.tally["computer's moves that had to be asked for"] += 1
        return self._noted(seat, path, body)

    def _noted(self, seat: int, path: str, body: Json) -> Request:
        self._least_revision = body["revision"] + 1
        return seat, path, body

    def _see(self, view: Json) -> None:
        super()._see(view)
        self._require(view["revision"] >= self._least_revision, "the last action is missing")
        pawns = [side["pawns"] for side in view["sides"].values()]
        self._hold(f"revision {view['revision']}", (view["roll"], view["outcome"], pawns))
        if view["roll"]:
            self._hold(f"roll {view['plies']}", view["roll"])
        if view["last"]:
            self._hold_turn(view["plies"] - 1, view["last"])

    def _hold_turn(self, ply: int, turn: Json) -> None:
        # Each player is told of a turn in other words.
        self._hold(f"turn {ply}", turn | {"description": ""})


class CreationLedger(Ledger):
    """Creation against `link` or a computer. Choices are secret, so the rules are run here."""

    def __init__(self, line: Line, rng: random.Random, opponent: str) -> None:
        super().__init__(line, rng, {**CREATION, "seats": ["here", opponent]})
        self._people = {0, 1} if opponent == "link" else {0}
        self._state = engine.start(engine.Box(size=(5, 5), players=2, life=5))
        self._phases = 0
        self._chosen: dict[int, engine.Choice] = {}
        self._seated = opponent != "link"

    @property
    def over(self) -> bool:
        """Whether the game has ended, or has gone on long enough to be left."""
        return bool(self._view["outcome"]) or self._phases >= _MOST_PHASES

    def _decide(self, line: Line) -> Request | None:
        if not self._seated:
            self._seated = True
            return 1, f"{self._path}/join", {}
        if not (seats := sorted(self._people - set(self._chosen))):
            return None
        seat = self._rng.choice(seats)
        choice = self._chosen[seat] = self._rng.choice(engine.legal_choices(self._state, seat))
        body = {"seat": seat, "phase_number": self._phases, "choice": str(choice)}
        return seat, f"{self._path}/choose", body

    def _see(self, view: Json) -> None:
        super()._see(view)
        states = [self._state]
        while view["phase_number"] > self._phases:
            states = [after for state in states for after in self._next_states(state)]
            self._phases, self._chosen = self._phases + 1, {}
        phases = view["phase_number"]
        self._require(phases == self._phases, f"{phases} phases are played, not {self._phases}")
        states = [state for state in states if _shows(view, state)]
        self._require(states, "the board is not what the choices lead to")
        self._state = states[0]
        self._chosen = self._with_forced_passes(self._state)
        for entry in view["log"]:
            self._hold(entry["title"], entry["text"])
        if not view["outcome"]:
            made = {seat for seat in self._people if not view["seats"][seat]["choosing"]}
            self._require(made == set(self._chosen), f"{set(self._chosen)} chose, not {made}")
            self._require(view["seats"][1]["open"] != self._seated, "the second seat has changed")

    def _with_forced_passes(self, state: engine.State) -> dict[int, engine.Choice]:
        passing = [seat for seat in self._people if engine.must_pass(state, seat)]
        return {**dict.fromkeys(passing, engine.Pass()), **self._chosen}

    def _next_states(self, state: engine.State) -> list[engine.State]:
        """Where a phase may lead; nowhere, while a person has yet to choose."""
        chosen = self._with_forced_passes(state)
        if state.outcome or set(chosen) != self._people:
            return []
        others = [chosen[1]] if 1 in self._people else engine.legal_choices(state, 1)
        return [engine.resolve(state, {**chosen, 1: each})[0] for each in others]


def _shows(view: Json, state: engine.State) -> bool:
    shown = [*view["seats"], view["sphere"]]
    pieces = [(each.square, each.velocity) for each in state.players]
    pieces.append((state.sphere.square, state.sphere.velocity))
    return (
        [(tuple(each["square"]), tuple(each["velocity"])) for each in shown] == pieces
        and [seat["life"] for seat in view["seats"]] == [each.life for each in state.players]
        and set(map(tuple, view["blocks"])) == set(state.blocks)
    )
