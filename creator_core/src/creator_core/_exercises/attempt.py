"""One try at an exercise, played through the rules."""

from collections.abc import Iterable, Mapping

import attrs

from creator_core._board.move import Move
from creator_core._board.square import Square
from creator_core._board.team import Team
from creator_core._errors import CreatorError, IllegalMoveError, OutOfTurnError
from creator_core._exercises.exercise import Exercise, Task, fits
from creator_core._match.dice import ScriptedDice
from creator_core._match.player import Player
from creator_core._rules.variant import Variant
from creator_core._table.table import Table
from creator_core._table.view import View

_NOT_ASKED = "That move is allowed, but it is not the one to find."


@attrs.frozen
class Verdict:
    """What came of a move."""

    correct: bool
    text: str
    """Praise, or what was wrong."""
    frames: tuple[View, ...] = ()
    """To show one after another: the move, then any reply. A wrong move is not played."""


class Attempt:
    """Holds the learner to an exercise's tasks. `moves` are those that have solved some so far."""

    def __init__(
        self, exercise: Exercise, variants: Mapping[str, Variant], moves: Iterable[Move] = ()
    ) -> None:
        self.exercise, start = exercise, exercise.start
        self.team = start.to_move
        """The learner's side."""
        self.moves: list[Move] = []
        self.slipped = False
        """Whether a legal move has been wrong, or the solution has been shown."""
        dice = ScriptedDice(roll for task in exercise.tasks for roll in task.rolls)
        blue, red = (Player(name="You" if team is self.team else "") for team in Team)
        variant = variants[exercise.variant]
        self._table = Table(start.formation, variant, blue, red, dice=dice, start=start)
        self._table.roll()
        for move in moves:
            if not self.play(move).correct:
                raise IllegalMoveError(f"{move} does not solve its step of {exercise.name}")

    @property
    def task(self) -> Task | None:
        """What is asked now; None once the exercise is solved."""
        tasks, done = self.exercise.tasks, len(self.moves)
        return tasks[done] if done < len(tasks) else None

    @property
    def solved(self) -> bool:
        """Whether every task is done."""
        return self.task is None

    @property
    def view(self) -> View:
        """What to draw. It outlines the learner's target, whoever is to move."""
        view = self._table.view()
        return attrs.evolve(view, target=view.sides[self.team].target)

    @property
    def ringed(self) -> tuple[Square, ...]:
        """The squares that the task points at."""
        return tuple(map(Square.parse, self.task.ringed)) if self.task else ()

    def solutions(self) -> list[Move]:
        """The legal moves that solve the task, best first."""
        patterns, legal = self.task.solutions if self.task else (), self._table.view().moves
        return list(dict.fromkeys(m for pattern in patterns for m in legal if fits(m, pattern)))

    def play(self, move: Move) -> Verdict:
        """Judge a move. If it solves the task, play it and the reply, and roll for the next."""
        table, task = self._table, self.task
        if task is None:
            raise OutOfTurnError("the exercise is solved")
        if move not in self.solutions():
            self.slipped |= move in table.view().moves
            return Verdict(False, self._explanation(task, move))
        table.play(move)
        self.moves.append(move)
        frames = [self.view]
        try:
            if task.reply:
                table.roll()
                table.play(Move.parse(task.reply[2:]))
                frames.append(self.view)
            if not self.solved:
                table.roll()
        except IllegalMoveError as error:
            raise CreatorError(f"The exercise {self.exercise.id} is faulty: {error}.") from error
        return Verdict(True, task.praise, tuple(frames))

    def _explanation(self, task: Task, move: Move) -> str:
        position, variant = self._table.position, self._table.variant
        if move in variant.legal_moves(position, task.roll):
            foreseen = (text for pattern, text in task.mistakes.items() if fits(move, pattern))
            return next(foreseen, _NOT_ASKED)
        # A pattern with a `*` speaks of what a move does, and this one cannot be played.
        refusal = f"Not allowed: {variant.refusal(position, task.roll, move)}."
        return f"{refusal} {task.mistakes.get(str(move), '')}".rstrip()
