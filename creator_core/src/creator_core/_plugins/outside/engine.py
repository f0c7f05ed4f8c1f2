"""An agent in any language: a program that is sent each turn as a line of JSON, and answers so."""

import functools
import json
import os
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square, squares_of
from creator_core._board.team import Team
from creator_core._errors import CreatorError, JobFailure, NotationError
from creator_core._plugins.outside.program import Program
from creator_core._plugins.specs import AgentSpec
from creator_core._rules.variant import Variant
from creator_core._table.agent import Ending, Turn

COMMAND_PREFIX = "cmd:"

# An agent is created anew for each move, and its program should not be.
_running: dict[tuple[str, Path], Program] = {}


def engine_spec(id: str, name: str, command: str, folder: Path) -> AgentSpec:
    """Without a `name`, it is named after its command's last word."""
    name = name or Path(_words(command)[-1]).stem or id
    create = functools.partial(Engine, command, folder)
    return AgentSpec(id, name, create, description="An engine: a program of its own.")


class Engine:
    """Runs `command` in `folder`, without a shell. The program lasts until its game ends."""

    def __init__(self, command: str, folder: Path) -> None:
        self._key = command, folder

    def choose(self, turn: Turn) -> Move:
        """What the program answers. After a fault it is stopped."""
        state = _state(turn.position, turn.variant)
        last = turn.history[-1] if turn.history else None
        question = {
            "type": "turn",
            "moves": list(map(str, turn.moves)),
            "roll": turn.roll,
            "seconds": turn.seconds,
            "seed": turn.rng.getrandbits(32),
            "team": turn.team,
            "protected": _names(squares_of(turn.variant.protected(turn.position, turn.roll))),
            "last": last and {"roll": last.roll, "move": last.move and str(last.move)},
            **state,
        }
        try:
            program = self._program()
            program.send(json.dumps(question))
            return _move_in(program.answer())
        except BaseException:
            self._stop()
            raise

    def finish(self, ending: Ending) -> None:
        """Say how the game ended, and stop the program."""
        if self._key in _running:
            outcome = ending.outcome
            result = outcome and {"winner": outcome.winner, "reason": outcome.reason}
            state = _state(ending.position, ending.variant)
            self._stop(json.dumps({"type": "end", "team": ending.team, "outcome": result, **state}))

    def _program(self) -> Program:
        command, folder = self._key
        if self._key not in _running:
            _running[self._key] = Program(checked_command(command, folder), folder)
        return _running[self._key]

    def _stop(self, farewell: str = "") -> None:
        if program := _running.pop(self._key, None):
            program.stop(farewell)


def _state(position: Position, variant: Variant) -> dict[str, Any]:
    formation = position.formation
    return {
        "variant": variant.id,
        "formation": formation.id,
        "turn_count": position.turn_count,
        "score_to_win": variant.score_to_win(formation),
        "pawns": {team: _names(position.pawns(team)) for team in Team},
        "targets": {team: _names(formation.targets(team)) for team in Team},
        "reserves": {team: position.reserve(team) for team in Team},
        "position": str(position),
    }


def _names(squares: Iterable[Square]) -> list[str]:
    return list(map(str, squares))


def _move_in(line: bytes) -> Move:
    try:
        return Move.parse(json.loads(line)["move"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, NotationError):
        said = line.decode(errors="replace").strip()
        raise JobFailure(
            f'answered {said!r:.60}, which is not like {{"move": "e2-e6"}}; '
            "anything else belongs on standard error"
        ) from None


def _words(command: str) -> list[str]:
    # A backslash is part of a Windows path, and no escape.
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if os.name == "nt" else lexer.escape
    try:
        words = list(lexer)
    except ValueError as error:
        raise CreatorError(f"The command {command!r} cannot be read: {error}.") from None
    if not words:
        raise CreatorError(f'Put a command after {COMMAND_PREFIX}, as in "cmd:node bot.js".')
    return words


def checked_command(command: str, folder: Path) -> list[str]:
    """The program's file and its arguments, or a `CreatorError`."""
    program, *rest = _words(command)
    beside = folder / program
    if found := shutil.which(beside if os.path.dirname(program) else program):  # noqa: PTH120
        return [found, *rest]
    if not beside.is_file():
        raise CreatorError(f"There is no program {program!r}, on the PATH or in {folder}.")
    advice = f"write ./{program}" if shutil.which(beside) else "make it executable"
    raise CreatorError(f"{beside} cannot be run: {advice}, or put its interpreter before it.")
