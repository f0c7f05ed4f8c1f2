"""A game in progress: who plays, the choices made in secret, and all that went before."""

from __future__ import annotations

import random
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

import creator_core as cc
from creator_core import tr
from creator_game_creation import engine
from creator_game_creation.computer import LEVELS
from creator_game_creation.engine import Box, Choice, CreationError, Event, State
from creator_game_creation.step import Step, typed

HUMAN = "human"
SEAT_KINDS = (HUMAN, *LEVELS)
TUTOR = "tutor"
GUIDED_SEATS = (HUMAN, TUTOR)
MOST_LIFE = 10**15  # A browser and the computer both count in floats.

FORMAT = "creation-game"
_VERSION = 2


@attrs.frozen
class Game:
    """Immutable: each choice gives a new game."""

    state: State
    seats: tuple[str, ...]
    """For each seat, `human`, a computer's level, or the `tutor` of a guided game."""
    seed: int
    """What the computers' choices derive from. Whoever knows it can foresee them."""
    history: cc.History[Step] = attrs.Factory(cc.History)
    pending: Mapping[int, Choice] = attrs.field(factory=dict, repr=False)
    """The secret choices of this phase."""
    phase_number: int = 0
    """How many phases are resolved, which names the one being played."""

    @classmethod
    def new(cls, box: Box, seats: Sequence[str], seed: int | None = None) -> Game:
        """A game before its first choice."""
        if box.life > MOST_LIFE:
            raise CreationError(tr("players start with at most {most:,} life", most=MOST_LIFE))
        return cls._begin(box, seats, secrets.randbits(48) if seed is None else seed)

    @classmethod
    def _begin(cls, box: Box, seats: Sequence[str], seed: int) -> Game:
        if len(seats) != box.players:
            raise CreationError(f"{box.players} players need {box.players} seats, not {len(seats)}")
        if TUTOR in seats and (tuple(seats), box) != (GUIDED_SEATS, Box()):
            raise CreationError(
                tr("the tutor plays only North, against a person, on 5x5 with 5 life")
            )
        for kind in seats:
            if kind not in (*SEAT_KINDS, TUTOR):
                raise CreationError(
                    tr(
                        "a seat is {kinds}; not {kind}",
                        kinds=", ".join(SEAT_KINDS),
                        kind=f"{kind!r:.30}",
                    )
                )
        return cls(engine.start(box), tuple(seats), seed)

    @property
    def guided(self) -> bool:
        """Whether South is told what to do, and why."""
        return self.seats == GUIDED_SEATS

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have yet to choose."""
        living = () if self.state.outcome else self.state.living
        return tuple(seat for seat in living if seat not in self.pending)

    @property
    def passing(self) -> list[int]:
        """The people who have nothing in reach, and so are not asked in this phase."""
        people = [seat for seat, kind in enumerate(self.seats) if kind == HUMAN]
        return [seat for seat in people if engine.must_pass(self.state, seat)]

    def choose(self, seat: int, choice: Choice) -> Game:
        """Take one seat's choice. The last of a phase reveals them all."""
        engine.check_choice(self.state, seat, choice)
        if seat in self.pending:
            raise CreationError(tr("you have already chosen in this phase"))
        return attrs.evolve(self, pending={**self.pending, seat: choice})._revealed_if_complete()

    def resign(self, seat: int, *, on_time: bool = False) -> Game:
        """Take a player off the board at once. Any choice of theirs is forgotten."""
        state, events = engine.resign(self.state, seat, on_time=on_time)
        step = attrs.evolve(Step.telling(self.state, {}, events, resigned=seat), on_time=on_time)
        pending = {} if state.outcome else {s: c for s, c in self.pending.items() if s != seat}
        game = attrs.evolve(self, state=state, history=self.history.extended(step), pending=pending)
        return game._revealed_if_complete()

    def rng_for(self, seat: int) -> random.Random:
        """What a computer draws on in this phase."""
        return random.Random(f"{self.seed}:{self.phase_number}:{seat}")

    def replay(self) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """The start, then the state and events after each step."""
        state = engine.start(self.state.box)
        yield state, ()
        for step in self.history:
            state, events = step.applied_to(state)
            yield state, events

    def to_json(self) -> dict[str, Any]:
        """The whole game, secrets included."""
        box, steps = self.state.box, self.history[:]
        return {
            "format": FORMAT,
            "version": _VERSION,
            "size": list(box.size),
            "life": box.life,
            "seats": list(self.seats),
            "seed": self.seed,
            "phases": [step.saved() for step in steps],
            "pending": typed(self.pending, box.players),
        }

    @classmethod
    def from_json(cls, data: object) -> Game:
        """Replay what `to_json` wrote, or raise `CreationError` with the turn at fault."""
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise CreationError(tr("this is not a saved game of Creation"))
        for key, kind in (
            ("version", int),
            ("seed", int),
            ("size", list),
            ("seats", list),
            ("phases", list),
        ):
            if type(data.get(key)) is not kind:
                raise CreationError(tr('"{key}" is missing or damaged', key=key))
        if data["version"] not in range(1, _VERSION + 1):
            raise CreationError(
                tr(
                    "it has format version {version}, and this Creator reads up to version "
                    "{latest}; a newer one may open it",
                    version=data["version"],
                    latest=_VERSION,
                )
            )
        box = Box(data["size"], len(data["seats"]), data.get("life", ""))
        game = cls._begin(box, data["seats"], data["seed"])
        for texts in data["phases"]:
            game = game.with_typed(texts, whole=True)
        return game.with_typed(data.get("pending"), whole=False)

    def with_typed(self, texts: object, *, whole: bool) -> Game:
        """Take the choices that `typed` wrote; if `whole`, all of a phase, or a resignation."""
        game, state = self, self.state
        try:
            if whole and isinstance(texts, dict) and type(texts.get("resigns")) is int:
                return self.resign(texts["resigns"], on_time=texts.get("on_time") is True)
            if not isinstance(texts, list) or len(texts) != len(self.seats):
                raise CreationError(tr("there must be one entry for each seat"))
            for seat, text in enumerate(texts):
                if text is not None:
                    game = game.choose(seat, engine.parse_choice(str(text), state, seat))
            if whole and game.phase_number == self.phase_number:
                raise CreationError(tr("a choice is missing"))
        except CreationError as error:
            fault = {"turn": state.turn, "reason": error}
            if state.phase is engine.Phase.MOVEMENT:
                raise CreationError(tr("turn {turn}, movement phase: {reason}", **fault)) from None
            raise CreationError(tr("turn {turn}, action phase: {reason}", **fault)) from None
        return game

    def _revealed_if_complete(self) -> Game:
        if self.waiting_for or self.state.outcome:
            return self
        state, events = engine.resolve(self.state, self.pending)
        history = self.history.extended(Step.telling(self.state, self.pending, events))
        return Game(state, self.seats, self.seed, history, {}, self.phase_number + 1)
