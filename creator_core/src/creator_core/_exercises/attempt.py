"""One try at an exercise, played through the rules."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

from creator_core._board.move import Move
from creator_core._board.square import Square
from creator_core._errors import CreatorError, IllegalMoveError, OutOfTurnError
from creator_core._exercises.exercise import LESSON, PUZZLE, Exercise, Task, fits
from creator_core._exercises.shortfall import shortfall, wins
from creator_core._match.dice import ScriptedDice
from creator_core._message import joined, tr
from creator_core._rules.variant import Variant
from creator_core._table.analysis import Hint
from creator_core._table.names import Names
from creator_core._table.reasons import advice_for
from creator_core._table.table import Table
from creator_core._table.view import View

AS_GOOD = tr("That is a good move too.")
NOT_THAT = tr("Not that one.")


@attrs.frozen
class Verdict:
    """What came of a move."""

    correct: bool
    text: str
    """Praise, or what was wrong."""
    frames: tuple[View, ...] = ()
    """To show one after another: the move, then any reply. A wrong move is not played."""
    squares: tuple[Square, ...] = attrs.field(default=(), kw_only=True)
    rival: Move | None = attrs.field(default=None, kw_only=True)
    """Both as a `Hint` has them."""
    tried: Move | None = attrs.field(default=None, kw_only=True)
    """A legal move that was not played, to draw, since the text speaks of what would follow."""


@attrs.frozen
class Opinion:
    """What an analyst makes of a move that its task does not list."""

    is_as_good: bool
    text: str
    drawback: Hint | None = None


class Attempt:
    """Holds the learner to an exercise's tasks. `moves` are those that have solved some so far."""

    def __init__(
        self, exercise: Exercise, variants: Mapping[str, Variant], moves: Iterable[Move] = ()
    ) -> None:
        self.exercise, self._variant = exercise, variants[exercise.variant]
        self.team = exercise.start.to_move
        """The learner's side."""
        self.slipped = False
        """Whether a legal move has been wrong, or the solution has been shown."""
        self.moves: list[Move] = []
        dice = ScriptedDice(roll for task in exercise.tasks for roll in task.rolls)
        start = exercise.start
        self._table = Table(start.formation, self._variant, dice=dice, start=start)
        self.names = Names.of(self._table, [self.team])
        """What the sides are called."""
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
        view = self.names.shown(self._table.view())
        return attrs.evolve(view, target=view.sides[self.team].target)

    @property
    def ringed(self) -> tuple[Square, ...]:
        """The squares that the task points at."""
        return tuple(map(Square.parse, self.task.ringed)) if self.task else ()

    def solutions(self) -> list[Move]:
        """The legal moves that solve the task, best first."""
        legal, found = self._legal(), []
        for pattern in self.task.solutions if self.task else ():
            named = legal if "*" in pattern else [Move.parse(pattern)]
            found += [move for move in named if fits(move, pattern) and move in legal]
        return list(dict.fromkeys(found))

    def explanation(self) -> Hint:
        """The best solution, and why. A lesson's has no reason: its task has said it all."""
        task, best = self._open_task(), self.solutions()[0]
        if self.exercise.kind == LESSON:
            return Hint(best, "")
        return self.names.advised(self._merit(task, best))

    def needs_analyst(self, move: Move) -> bool:
        """Whether only an analyst can say what a move costs."""
        if self.exercise.kind == LESSON or move not in self._legal() or move in self.solutions():
            return False
        position = self._table.position
        return not any(wins(self._variant, position, m) for m in (move, *self.solutions()[:1]))

    def play(self, move: Move, opinion: Opinion | None = None) -> Verdict:
        """Judge a move. If it solves the task, play it and the reply, and roll for the next."""
        task, position = self._open_task(), self._table.position
        is_legal = move in self._legal()
        if is_legal and any(fits(move, pattern) for pattern in task.solutions):
            return self._accepted(task, self._merit(task, move))
        if not is_legal:
            # A pattern with a `*` speaks of what a move does, and this one cannot be played.
            reason = self._variant.refusal(position, task.roll, move)
            parts = tr("Not allowed: {reason}.", reason=reason), task.mistakes.get(str(move), "")
            return Verdict(False, self.names.retold(joined(parts)))
        foreseen = next((text for each, text in task.mistakes.items() if fits(move, each)), None)
        if self.exercise.kind == PUZZLE and wins(self._variant, position, move):
            opinion = Opinion(True, AS_GOOD)
        if foreseen is None and opinion and opinion.is_as_good:
            return self._also_good(task, move, opinion)
        self.slipped = True
        if foreseen is not None and (not opinion or opinion.is_as_good):
            return Verdict(False, self.names.retold(foreseen))
        if self.exercise.kind == LESSON:
            return Verdict(False, tr("That move is allowed, but it is not the one to find."))
        return self._rejected(task, move, foreseen, opinion)

    def _legal(self) -> Sequence[Move]:
        task = self.task
        return self._variant.legal_moves(self._table.position, task.roll) if task else ()

    def _open_task(self) -> Task:
        if self.task is None:
            raise OutOfTurnError(tr("the exercise is solved"))
        return self.task

    def _merit(self, task: Task, move: Move) -> Hint:
        """The author's words, or else what the rules show."""
        if task.praise or self.exercise.kind == LESSON:
            return Hint(move, task.praise)
        return advice_for(self._variant, self._table.position, move)

    def _also_good(self, task: Task, move: Move, opinion: Opinion) -> Verdict:
        if task.reply:  # It was written for the solution.
            return Verdict(False, joined([opinion.text, tr("But this puzzle goes another way.")]))
        merit = advice_for(self._variant, self._table.position, move)
        return self._accepted(
            task, attrs.evolve(merit, reason=joined([opinion.text, merit.reason]))
        )

    def _rejected(
        self, task: Task, move: Move, foreseen: str | None, opinion: Opinion | None
    ) -> Verdict:
        position, best = self._table.position, self.solutions()[0]
        why = opinion.drawback if opinion else None
        why = why or shortfall(self._variant, position, task.roll, move, best)
        if not (why or foreseen):
            why = Hint(move, tr("Another move places your pawns better."))
        opening = foreseen or (NOT_THAT if self.exercise.kind == PUZZLE else "")
        text = joined([opening, opinion.text if opinion else "", why.reason if why else ""])
        squares, rival = (why.squares, why.rival) if why else ((), None)
        return Verdict(False, self.names.retold(text), squares=squares, rival=rival, tried=move)

    def _accepted(self, task: Task, merit: Hint) -> Verdict:
        table = self._table
        table.play(merit.move)
        self.moves.append(merit.move)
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
        text = self.names.retold(merit.reason)
        if task.reply:
            return Verdict(True, text, tuple(frames))
        # The pawn that threatened may be the one that was captured.
        stands = merit.rival and table.position.team_at(merit.rival.origin) is self.team.opponent
        rival = merit.rival if stands else None
        return Verdict(True, text, tuple(frames), squares=merit.squares, rival=rival)
