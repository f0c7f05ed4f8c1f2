"""A game in progress: who plays, the choices made in secret, and all that went before."""

from __future__ import annotations

import random
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from creator_game_creation import engine
from creator_game_creation.computer import LEVELS
from creator_game_creation.engine import Box, Choice, CreationError, Event, State

HUMAN = "human"
SEAT_KINDS = (HUMAN, *LEVELS)

_FORMAT = "creation-game"
_VERSION = 1


@attrs.frozen
class Game:
    """Immutable: each choice gives a new game."""

    state: State
    seats: tuple[str, ...]
    """For each seat, `human` or a computer's level."""
    seed: int
    """What the computers' choices derive from. Whoever knows it can foresee them."""
    history: tuple[Mapping[int, Choice], ...] = ()
    pending: Mapping[int, Choice] = attrs.field(factory=dict, repr=False)
    """The secret choices of this phase."""
    events: tuple[Event, ...] = ()
    """What happened in the last phase."""

    @classmethod
    def new(cls, box: Box, seats: Sequence[str], seed: int | None = None) -> Game:
        """A game before its first choice."""
        if len(seats) != box.players:
            raise CreationError(f"{box.players} players need {box.players} seats, not {len(seats)}")
        for kind in seats:
            if kind not in SEAT_KINDS:
                raise CreationError(f"a seat is {', '.join(SEAT_KINDS)}; not {kind!r:.30}")
        return cls(engine.start(box), tuple(seats), secrets.randbits(48) if seed is None else seed)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have yet to choose."""
        living = () if self.state.outcome else self.state.living
        return tuple(seat for seat in living if seat not in self.pending)

    def choose(self, seat: int, choice: Choice) -> Game:
        """Take one seat's choice. The last of a phase reveals them all."""
        engine.check_choice(self.state, seat, choice)
        if seat in self.pending:
            raise CreationError("you have already chosen in this phase")
        pending = {**self.pending, seat: choice}
        if len(pending) < len(self.state.living):
            return attrs.evolve(self, pending=pending)
        state, events = engine.resolve(self.state, pending)
        return Game(state, self.seats, self.seed, (*self.history, pending), {}, events)

    def with_computer_choices(self) -> Game:
        """Let every computer choose that has yet to in this phase. Each sees only the state."""
        from creator_game_creation import computer

        game = self
        for seat in self.waiting_for:
            if self.seats[seat] != HUMAN:
                rng = random.Random(f"{self.seed}:{len(self.history)}:{seat}")
                game = game.choose(seat, computer.choose(self.seats[seat], self.state, seat, rng))
        return game

    def replay(self) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """The start, then the state and events after each phase."""
        state = engine.start(self.state.box)
        yield state, ()
        for choices in self.history:
            state, events = engine.resolve(state, choices)
            yield state, events

    def to_json(self) -> dict[str, Any]:
        """The whole game, secrets included."""
        box = self.state.box

        def typed(choices: Mapping[int, Choice]) -> list[str | None]:
            return [str(choices[seat]) if seat in choices else None for seat in range(box.players)]

        return {
            "format": _FORMAT,
            "version": _VERSION,
            "size": list(box.size),
            "life": box.life,
            "seats": list(self.seats),
            "seed": self.seed,
            "phases": [typed(choices) for choices in self.history],
            "pending": typed(self.pending),
        }

    @classmethod
    def from_json(cls, data: object) -> Game:
        """Replay what `to_json` wrote, or raise `CreationError` with the turn at fault."""
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise CreationError("this is not a saved game of Creation")
        for key, kind in (
            ("version", int),
            ("seed", int),
            ("size", list),
            ("seats", list),
            ("phases", list),
        ):
            if type(data.get(key)) is not kind:
                raise CreationError(f'"{key}" is missing or damaged')
        if data["version"] != _VERSION:
            raise CreationError(
                f"it has format version {data['version']}, and this Creator reads version "
                f"{_VERSION}; a newer one may open it"
            )
        box = Box(data["size"], len(data["seats"]), data.get("life", ""))
        game = cls.new(box, data["seats"], data["seed"])
        for texts in data["phases"]:
            game = game._with_typed(texts, whole=True)
        return game._with_typed(data.get("pending"), whole=False)

    def _with_typed(self, texts: object, *, whole: bool) -> Game:
        game, state = self, self.state
        try:
            if not isinstance(texts, list) or len(texts) != len(self.seats):
                raise CreationError("there must be one entry for each seat")
            for seat, text in enumerate(texts):
                if text is not None:
                    game = game.choose(seat, engine.parse_choice(str(text), state, seat))
            if whole and len(game.history) == len(self.history):
                raise CreationError("a choice is missing")
        except CreationError as error:
            raise CreationError(f"turn {state.turn}, {state.phase} phase: {error}") from None
        return game
