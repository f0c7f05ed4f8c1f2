"""Creation as a game for the host."""

import json
import random
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar, TypedDict

import attrs

import creator_core as cc
from creator_core import tr
from creator_core.frontend import match_json
from creator_core.workers import WorkerContext
from creator_game_creation import computer, engine, guide, snapshot
from creator_game_creation.engine.box import LABELS
from creator_game_creation.game import FORMAT, HUMAN, MOST_LIFE, TUTOR, Game
from creator_game_creation.step import Step
from creator_game_creation.web import views
from creator_game_creation.web.shapes import CreationView, LogEntry
from creator_game_creation.web.views import CreationMatch

_PEOPLE = ("here", "link")
_KINDS = (*_PEOPLE, *computer.LEVELS, TUTOR)
_COMPUTERS = {"easy": tr("Easy computer"), "hard": tr("Hard computer"), TUTOR: tr("Tutor")}
# The hard computer needs a few seconds in the largest box.
_SECONDS_TO_THINK = 30.0


class CreationSettings(TypedDict):
    """A new game of Creation. A `size` is such as [5, 5].

    Each of `seats` is `here`, `link`, `easy`, `hard` or `tutor`.
    """

    size: list[int]
    life: int
    seats: list[str]


class _Choose(TypedDict):
    """Makes the `choice` of one of the `options`, for the `chooser`, in this `phase_number`."""

    seat: int
    phase_number: int
    choice: str


class _Resign(TypedDict, total=False):
    """Takes a `seat` of yours off the board, by default your first."""

    seat: int


class Creation(cc.Game[Game]):
    """Its seats are named after the gates. Everyone chooses at once, and in secret."""

    settings = CreationSettings
    actions: ClassVar = {"choose": _Choose, "resign": _Resign}
    view_type, turn_type = CreationView, LogEntry
    simultaneous = has_clocks = has_rematches = True
    record_format = FORMAT
    first_revision = 1
    seat_labels = LABELS
    reserved_names = frozenset({*LABELS, *computer.LEVELS, TUTOR})

    view = staticmethod(views.game_view)
    summary = staticmethod(views.summary)

    def start(self, settings: CreationSettings) -> tuple[Game, Collection[str]]:
        """Each of `seats` is `here`, `link`, a computer's level or `tutor`."""
        kinds = settings["seats"]
        if not set(kinds) <= set(_KINDS):
            raise engine.CreationError(f"each seat is one of: {', '.join(_KINDS)}")
        box = engine.Box(tuple(settings["size"]), len(kinds), settings["life"])
        game = Game.new(box, [HUMAN if k in _PEOPLE else k for k in kinds], self.seed)
        return game, [gate.name for gate, k in zip(box.gates, kinds, strict=True) if k == "link"]

    def seat_names(self, axes: int, players: int) -> list[tuple[str, str]]:
        """With their initials, for the page. They depend on how many share the walls."""
        return [(gate.name, gate.initials) for gate in engine.Box((5,) * axes, players).gates]

    def seats(self, state: Game) -> Sequence[cc.Seat]:
        """South first."""
        board, waiting = state.state, state.waiting_for
        return [
            cc.Seat(gate.name, None if kind == HUMAN else kind, seat in waiting, player.alive)
            for seat, (gate, kind, player) in enumerate(
                zip(board.box.gates, state.seats, board.players, strict=True)
            )
        ]

    def outcome(self, state: Game) -> str | None:
        """The engine's sentence."""
        return engine.outcome_text(state.state) or None

    def act(self, match: CreationMatch, player: str, action: str, details: Any) -> None:
        """Choose for a seat, or give it up; by default the player's first that is in play."""
        game, own = match.state, views.own_seats(match, player)
        alive = [seat for seat in own if seat in game.state.living]
        seat = details.get("seat", next(iter(alive or own), None))
        if seat not in own:
            raise cc.NoSeatError(tr("That seat is not yours."))
        if action == "resign":
            if seat not in alive:
                raise cc.OutOfTurnError(tr("That seat is out of the game already."))
            match.state = game.resign(seat)
        elif details["phase_number"] != game.phase_number:
            raise cc.OutOfTurnError(tr("That was meant for another phase of the game."))
        elif seat not in game.waiting_for:
            raise cc.OutOfTurnError(tr("That seat has nothing to choose now."))
        else:
            choice = engine.parse_choice(details["choice"], game.state, seat)
            match.state = game.choose(seat, choice)

    def forced(self, state: Game) -> Game:
        """Whoever has nothing in reach passes."""
        for seat in set(state.passing) - set(state.pending):
            state = state.choose(seat, engine.Pass())
        return state

    def time_out(self, match: CreationMatch, seat: str) -> None:
        """The player leaves the board, as one who resigns does."""
        game, index = match.state, [each.name for each in match.seats].index(seat)
        # An earlier flag may have set off the end of the phase.
        if not game.state.outcome and index in game.state.living:
            match.state = game.resign(index, on_time=True)

    def view_turn(self, turn: Step) -> dict[str, str]:
        """As in the view's `log`."""
        return turn.log_entry()

    def rematch(self, state: Game) -> tuple[Game, Mapping[str, str]]:
        """The same box and seats. Whoever has won the guided game meets the easy computer."""
        box = state.state.box
        seats = (HUMAN, "easy") if state.guided and guide.is_learnt(state.state) else state.seats
        return Game.new(box, seats, self.seed), {gate.name: gate.name for gate in box.gates}

    def scores(self, state: Game) -> Mapping[str, float]:
        """Where nobody survives, they draw."""
        winner = state.state.outcome.winner if state.state.outcome else None
        gates = enumerate(state.state.box.gates)
        return {gate.name: 0.5 if winner is None else float(seat == winner) for seat, gate in gates}

    def seating(self, computers: Sequence[str | None]) -> Mapping[str, Any]:
        """Two seats."""
        return {"seats": [each or "here" for each in computers]}

    def fillers(self) -> Mapping[str, str]:
        """Its levels."""
        return {level: _COMPUTERS[level] for level in computer.LEVELS}

    def snapshot(self, state: Game) -> Mapping[str, Any]:
        """The board, the seats and the pending choices."""
        return snapshot.snapshot(state)

    def turns(self, state: Game) -> cc.History[Step]:
        """The resolved phases and the resignations."""
        return state.history

    def read_turn(self, snapshot: Mapping[str, Any], data: Any) -> Step:
        """A `Step`."""
        return Step(*data)

    def resume(self, data: Mapping[str, Any], turns: Sequence[Step]) -> Game:
        """The game that gave a snapshot."""
        return snapshot.resume(data, turns)

    def record(self, state: Game) -> str:
        """The saved game."""
        return json.dumps(state.to_json()) + "\n"

    def download(self, match: CreationMatch, player: str | None) -> str:
        """The saved game, beside what is shown of it. Until the end it does not have the seed."""
        game = match.state
        told = attrs.evolve(game, pending={}, seed=game.seed if match.outcome else 0).to_json()
        shown = {
            "view": match_json(match, player),
            "turns": list(map(self.view_turn, game.history)),
        }
        return json.dumps({**told, "game": match.game_id, **shown}) + "\n"

    def read_record(self, content: bytes) -> Game:
        """A saved game."""
        try:
            data = json.loads(cc.decode_text(content))
        except (ValueError, RecursionError):
            data = None
        phases = data.get("phases") if isinstance(data, dict) else None
        if isinstance(phases, list) and len(phases) > self.most_turns:
            raise engine.CreationError(
                tr("The file has over {most:,} phases.", most=self.most_turns)
            )
        try:
            game = Game.from_json(data)
        except engine.CreationError as error:
            raise engine.CreationError(cc.as_sentence(error)) from None
        if max(game.state.box.life, abs(game.seed)) > MOST_LIFE:
            raise engine.CreationError(
                tr("The file's life or seed is over {most:,}.", most=MOST_LIFE)
            )
        return game

    def from_file(self, path: Path) -> Game:
        """A saved game of the player's own, of any size; or a refusal that names the file."""
        try:
            return Game.from_json(json.loads(cc.decode_text(path.read_bytes())))
        except OSError as error:
            problem = f"Cannot read {path}: {error.strerror}."
        except engine.CreationError as error:
            problem = f"Cannot use {path}: {error}."
        except (ValueError, RecursionError) as error:
            problem = f"{path} is damaged, or is not a saved game: {error}."
        raise engine.CreationError(problem)

    def from_page_entry(self, game_id: str, value: Any) -> CreationMatch:
        """A game as the page once kept it, for the web game's migration."""
        game = Game.from_json(value["game"])
        seats = zip(self.seats(game), value["owners"], strict=True)
        people = {seat.name: owner for seat, owner in seats if seat.agent is None}
        owners = {name: owner for name, owner in people.items() if owner}
        if not people:
            owners = {seat.name: value["host"] for seat in self.seats(game)}
        match = cc.HostedMatch(game_id, "creation", self, game, value["host"], owners)
        match.notes.auto, match.notes.link = True, bool(set(people.values()) - {value["host"]})
        return match

    def ask(
        self, runner: cc.AgentRunner, state: Game, seat: cc.Seat, memory: cc.Memory
    ) -> Future[engine.Choice]:
        """The computer is sent the board alone, so it cannot see a pending choice."""
        index = self._index(state, seat)
        question = seat.agent, state.state, index, state.rng_for(index)
        who = _COMPUTERS[state.seats[index]]
        return runner.submit(who, _think, *question, timeout=_SECONDS_TO_THINK)

    def play(self, match: CreationMatch, seat: cc.Seat, answer: engine.Choice) -> None:
        """Take the computer's choice."""
        match.state = match.state.choose(self._index(match.state, seat), answer)

    def _index(self, game: Game, seat: cc.Seat) -> int:
        return [gate.name for gate in game.state.box.gates].index(seat.name)


def _think(
    context: WorkerContext, level: str, state: engine.State, seat: int, rng: random.Random
) -> engine.Choice:
    return guide.reply(state) if level == TUTOR else computer.choose(level, state, seat, rng)
