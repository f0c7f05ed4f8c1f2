"""A moment of a game, apart from the roll."""

from __future__ import annotations

import functools
import itertools
import re
import struct
from collections.abc import Iterable

import attrs

from creator_core._board.formation import Formation
from creator_core._board.square import BOARD_SIZE, SQUARES, WHOLE_BOARD, Square, mask_of, squares_of
from creator_core._board.team import BLUE, RED, Team
from creator_core._errors import FormationError, NotationError

_POSITION_TEXT = re.compile(
    r"([BR0-9/]+) (BLUE|RED) (\d{1,9}) (\d{1,9}),(\d{1,9}) (\d{1,9}),(\d{1,9}) (\S+)"
)


# Without slots, a frozen instance is several times quicker to create.
@attrs.frozen(repr=False, slots=False)
class Position:
    """Where the pawns stand and whose turn it is. Immutable: see `replace`."""

    formation: Formation
    blue_mask: int
    red_mask: int
    to_move: Team = BLUE
    turn_count: int = 0
    reserves: tuple[int, int] = (0, 0)
    """Pawns waiting off the board: BLUE's, then RED's."""
    losses: tuple[int, int] = (0, 0)
    """Captures suffered: BLUE's, then RED's."""

    @classmethod
    def from_rows(cls, formation: Formation, rows: Iterable[str], to_move: Team = BLUE) -> Position:
        """Set a position up from 16 rows of 16 marks: `B`, `R` or `.`."""
        rows = list(rows)
        marks = "".join(rows)
        if [len(row) for row in rows] != [BOARD_SIZE] * BOARD_SIZE or set(marks) - set("BR."):
            raise NotationError("a board is 16 rows of 16 squares, each B, R or empty")
        blue, red = (
            mask_of(square for square in SQUARES if marks[square.index] == letter)
            for letter in "BR"
        )
        return cls(formation, blue, red, Team(to_move))

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read the text form: board, side to move, turn count, reserves, losses, formation."""
        found = _POSITION_TEXT.fullmatch(text.strip())
        if not found:
            raise NotationError(f"{text!r} is not a position")
        try:
            formation = Formation.parse(found[8])
        except FormationError as error:
            raise NotationError(f"the position's formation is wrong: {error}") from None
        rows = re.sub(r"\d\d?", lambda gap: "." * int(gap[0]), found[1]).split("/")
        return cls.from_rows(formation, rows, Team(found[2])).replace(
            turn_count=int(found[3]),
            reserves=(int(found[4]), int(found[5])),
            losses=(int(found[6]), int(found[7])),
        )

    def replace(self, **changes: object) -> Position:
        """A copy with some fields changed."""
        return attrs.evolve(self, **changes)  # type: ignore[arg-type]

    def occupancy(self, team: Team) -> int:
        """The mask of the squares that `team` stands on."""
        return self.blue_mask if team == BLUE else self.red_mask

    def pawns(self, team: Team) -> tuple[Square, ...]:
        """The squares that `team` stands on, in reading order."""
        return squares_of(self.occupancy(team))

    def team_at(self, square: Square) -> Team | None:
        """Whose pawn is on `square`, if anyone's."""
        if self.blue_mask >> square.index & 1:
            return BLUE
        return RED if self.red_mask >> square.index & 1 else None

    def held_mask(self, team: Team) -> int:
        """The mask of its own target squares that `team` stands on."""
        return self.occupancy(team) & self.formation.target_mask(team)

    def score(self, team: Team) -> int:
        """How many of its own target squares `team` holds."""
        return self.held_mask(team).bit_count()

    def reserve(self, team: Team) -> int:
        """How many of `team`'s pawns wait for room at home."""
        return self.reserves[team != BLUE]

    def captures_suffered(self, team: Team) -> int:
        """How often a pawn of `team` has been taken."""
        return self.losses[team != BLUE]

    @property
    def rows(self) -> tuple[str, ...]:
        """The board as `from_rows` takes it."""
        return tuple(map(_row_marks, _row_masks(self.blue_mask), _row_masks(self.red_mask)))

    def __str__(self) -> str:
        board = "/".join(map(_shorten_gaps, self.rows))
        counts = " ".join(f"{blue},{red}" for blue, red in (self.reserves, self.losses))
        return f"{board} {self.to_move} {self.turn_count} {counts} {self.formation}"

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"


def _row_masks(mask: int) -> tuple[int, ...]:
    on_board = mask & WHOLE_BOARD  # The position of a broken variant must still be printable.
    return struct.unpack(f"<{BOARD_SIZE}H", on_board.to_bytes(BOARD_SIZE**2 // 8, "little"))


# Every view of a match has its position as text, and a move changes two rows at most.
@functools.lru_cache(maxsize=8192)
def _row_marks(blue: int, red: int) -> str:
    return "".join(
        "B" if blue >> at & 1 else "R" if red >> at & 1 else "." for at in range(BOARD_SIZE)
    )


@functools.lru_cache(maxsize=8192)
def _shorten_gaps(row: str) -> str:
    runs = ("".join(run) for _, run in itertools.groupby(row))
    return "".join(str(len(run)) if run[0] == "." else run for run in runs)
