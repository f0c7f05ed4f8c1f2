"""An exercise: a start position, the rolls to come, a text, and what solves it."""

import functools
from collections.abc import Iterable, Mapping, Sequence

import attrs
from attrs.validators import deep_iterable, ge, in_, instance_of, matches_re, min_len

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._rules.values import ROLLS
from creator_core._rules.variant import Variant

LESSON, PUZZLE = "lesson", "puzzle"

_SQUARE = r"[a-p](1[0-6]|[1-9])"
_text = instance_of(str)
_patterns = deep_iterable(matches_re(rf"({_SQUARE}|\*)-({_SQUARE}|\*)"))


def _copied(texts: Mapping[str, str]) -> Mapping[str, str]:
    return dict(texts)


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def fits(move: Move, pattern: str) -> bool:
    """Whether a move is the one written, where `*` stands for any square."""
    origin, destination = pattern.split("-")
    return origin in ("*", str(move.origin)) and destination in ("*", str(move.destination))


@attrs.frozen
class Task:
    """One move for the learner to find. In a pattern such as `*-e6`, `*` is any square."""

    roll: int = attrs.field(validator=in_(ROLLS))
    text: str = attrs.field(validator=_text)
    solutions: Sequence[str] = attrs.field(converter=_texts, validator=[min_len(1), _patterns])
    """The patterns of the moves that solve it, best first."""
    praise: str = attrs.field(default="", validator=_text, kw_only=True)
    """What is said once it is solved."""
    mistakes: Mapping[str, str] = attrs.field(
        factory=dict, converter=_copied, validator=_patterns, kw_only=True, hash=False
    )
    """What is said of a wrong move, by pattern. The first that fits counts."""
    ringed: Sequence[str] = attrs.field(
        default=(), converter=_texts, validator=deep_iterable(matches_re(_SQUARE)), kw_only=True
    )
    """The squares that the text points at."""
    reply: str = attrs.field(
        default="", validator=matches_re(rf"([1-6] {_SQUARE}-{_SQUARE})?"), kw_only=True
    )
    """The opponent's roll and move, as `3 e15-e12`. Only the last task can do without."""

    @property
    def rolls(self) -> tuple[int, ...]:
        """The learner's roll, and then the reply's."""
        return self.roll, *map(int, self.reply[:1])


@attrs.frozen
class Exercise:
    """Something to solve on the real board. The learner plays the side to move."""

    id: str = attrs.field(validator=_text)
    name: str = attrs.field(validator=_text)
    position: str = attrs.field(converter=str)
    """A `Position`, or its text form."""
    tasks: Sequence[Task] = attrs.field(
        converter=tuple[Task, ...], validator=[min_len(1), deep_iterable(instance_of(Task))]
    )
    variant: str = attrs.field(default=Variant.id, validator=_text, kw_only=True)
    kind: str = attrs.field(default=LESSON, validator=_text, kw_only=True)
    both_targets: bool = attrs.field(default=False, kw_only=True)
    """Whether the opponent's target is outlined too."""
    theme: str = attrs.field(default="", validator=_text, kw_only=True)
    """What a puzzle is about, in players' words."""
    difficulty: int = attrs.field(default=1, validator=[instance_of(int), ge(1)], kw_only=True)
    """A puzzle's place among the others, from 1. The built-in ones go up to 8."""

    def __attrs_post_init__(self) -> None:
        if not all(task.reply for task in self.tasks[:-1]):
            raise ValueError(f"in the exercise {self.id}, every task but the last needs a reply")

    @functools.cached_property
    def start(self) -> Position:
        """`position`, read when it is first needed."""
        return Position.parse(self.position)
