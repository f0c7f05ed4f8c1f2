"""The shape that both teams race to build."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from urllib.parse import quote, unquote

import attrs

from creator_core._board.square import BOARD_SIZE, Square, mask_of, squares_of
from creator_core._board.team import BLUE, PAWNS_PER_TEAM, RED, Team
from creator_core._errors import FormationError
from creator_core._message import Message, tr, trc, trn
from creator_core._text import clean_name, inert

Grid = tuple[tuple[int, ...], ...]

_CELL_VALUES: dict[object, int] = {0: 0, 1: 1, ".": 0, "#": 1}
CLUB = "club"
"""In place of a player's id: whose are the drawings that the owner has approved for everyone.

Their ids begin with this and a hyphen, which no id that a player makes can hold.
"""
CLUB_GALLERY = "club_gallery"
"""What provides them, in a catalogue."""

UNNAMED = trc("formation custom", "My formation").source
UNAPPROVED = trc("formation custom", "A player's drawing").source
"""The names that Creator gives to a drawing whose id is `custom`, for `title` to translate."""

_BUILT_IN_KINDS = ("letter", "number", "shape", "symbol")


_target_squares = functools.lru_cache(maxsize=512)(squares_of)


def _to_grid(rows: Iterable[Iterable[int | str]]) -> Grid:
    try:
        return tuple(tuple(_CELL_VALUES[cell] for cell in row) for row in rows)
    except KeyError as error:
        raise FormationError(
            tr("{mark} is neither a cell (1 or #) nor a gap (0 or .)", mark=error)
        ) from None
    except TypeError:
        raise FormationError(tr("a grid must be a list of rows of 0 and 1")) from None


def _blue_target(grid: Grid) -> list[Square]:
    cells = [(row, col) for row, line in enumerate(grid) for col, cell in enumerate(line) if cell]
    if not cells:
        raise FormationError(tr("the grid has no cells"))
    height, width = len(grid), len(grid[0])
    for number, line in enumerate(grid, 1):
        if len(line) != width:
            raise FormationError(
                tr(
                    "row {number} is {row_width} wide, but row 1 is {width} wide",
                    number=number,
                    row_width=len(line),
                    width=width,
                )
            )
    if len(cells) > PAWNS_PER_TEAM:
        raise FormationError(
            trn(
                "the grid has {count} cell; a team has only 32 pawns",
                "the grid has {count} cells; a team has only 32 pawns",
                len(cells),
            )
        )
    top, left = (BOARD_SIZE - height) // 2, (BOARD_SIZE - width) // 2
    placed = [(top + row, left + col) for row, col in cells]
    if not all(0 <= row < BOARD_SIZE and 0 <= col < BOARD_SIZE for row, col in placed):
        raise FormationError(
            tr(
                "centred on the board, this grid ({width} wide, {height} high) has a cell off the "
                "board, which is 16 by 16",
                width=width,
                height=height,
            )
        )
    if not all(2 <= row < BOARD_SIZE - 2 for row, _ in placed):
        raise FormationError(
            tr(
                "centred on the board, this grid ({width} wide, {height} high) touches a home "
                "row; 12 rows lie between the homes",
                width=width,
                height=height,
            )
        )
    return [Square(row, col) for row, col in placed]


@attrs.frozen(cache_hash=True, repr=False)
class Formation:
    """A grid of cells with a name. Creating one that cannot be played raises `FormationError`."""

    id: str = attrs.field(converter=inert)
    name: str = attrs.field(converter=inert)
    grid: Grid = attrs.field(converter=_to_grid)
    category: str = attrs.field(default="", eq=False, converter=inert)
    pack: str = attrs.field(default="", eq=False, kw_only=True)
    """The name of the player's pack that it is in, if any."""
    maker: str = attrs.field(default="", eq=False, kw_only=True)
    """Who drew it, as the club's gallery says."""
    cell_count: int = attrs.field(init=False, eq=False)
    """How many squares a team's target has."""
    _blue_mask: int = attrs.field(init=False, eq=False)
    _red_mask: int = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        for label, text in (("id", self.id), ("name", self.name)):
            if not isinstance(text, str) or not text.strip():
                raise FormationError(f"a formation's {label} must be some text, not {text!r}")
        target = _blue_target(self.grid)
        object.__setattr__(self, "cell_count", len(target))
        object.__setattr__(self, "_blue_mask", mask_of(target))
        object.__setattr__(self, "_red_mask", mask_of(square.mirrored() for square in target))

    @classmethod
    def from_grid(
        cls, id: str, name: str, grid: Iterable[Iterable[int | str]], category: str = ""
    ) -> Formation:
        """Make a formation from rows of 0 and 1, or rows like `".#."`."""
        return cls(id, name, grid, category)

    @classmethod
    @functools.lru_cache(maxsize=256)  # A stored match names its formation again and again.
    def parse(cls, text: str) -> Formation:
        """Read the text form, `id:name:rows`, which is safe in a URL."""
        parts = text.strip().split(":")
        if len(parts) != 3:
            raise FormationError(
                tr("{text} is not a formation: write one as id:name:010-111", text=repr(text))
            )
        rows = parts[2].replace("0", ".").replace("1", "#").split("-")
        return cls(unquote(parts[0]), unquote(parts[1]), rows)

    def cleaned(self) -> Formation:
        """For a new one: its names without what does not show, and with no pile of accents."""
        id, name, category, pack = map(clean_name, (self.id, self.name, self.category, self.pack))
        id = id or "formation"
        return Formation(id, name or id, self.grid, category, pack=pack)

    @functools.cached_property
    def title(self) -> str:
        """The name as menus show it: `Letter A` or `L shape` for a built-in's `A` or `L_SHAPE`.

        A catalogue translates it for this id alone, so a name that a player gave stays as typed.
        """
        kind, _, name = self.id.partition("_")
        if name != self.name or kind not in _BUILT_IN_KINDS:
            name = self.name
        elif len(name) > 1:
            name = name.replace("_", " ").capitalize()
        elif kind == "letter":
            return tr("Letter {letter}", letter=name)
        elif kind == "number":
            return tr("Number {digit}", digit=name)
        else:
            name = f"{kind.title()} {name}"
        return Message(name, {}, context=f"formation {self.id}")

    @property
    def credit(self) -> str:
        """The `title`, and its `maker` if it has one."""
        if not self.maker:
            return self.title
        return tr("{formation}, by {maker}", formation=self.title, maker=self.maker)

    @property
    def group(self) -> str:
        """The heading that a gallery shows it under: its pack, or else its category."""
        if self.pack or isinstance(self.category, Message):
            return self.pack or self.category
        return Message(self.category, {}, context="group of formations")

    @property
    def rows(self) -> tuple[str, ...]:
        """The grid as text: `#` for a cell and `.` for a gap."""
        return tuple("".join(".#"[cell] for cell in row) for row in self.grid)

    @property
    def size(self) -> int:
        """The grid's longer side."""
        return max(len(self.grid), len(self.grid[0]))

    @property
    def shared(self) -> tuple[Square, ...]:
        """The squares that belong to both targets."""
        return squares_of(self._blue_mask & self._red_mask)

    def targets(self, team: Team) -> tuple[Square, ...]:
        """The squares that `team` must hold, in reading order."""
        return _target_squares(self.target_mask(team))

    def target_mask(self, team: Team) -> int:
        """`targets` as a mask."""
        if team is BLUE:
            return self._blue_mask
        return self._red_mask if team is RED else self.target_mask(Team(team))

    def __str__(self) -> str:
        return self._text

    @functools.cached_property
    def _text(self) -> str:
        rows = "-".join("".join(map(str, row)) for row in self.grid)
        return f"{quote(self.id, safe='')}:{quote(self.name, safe='')}:{rows}"

    def __repr__(self) -> str:
        return f"Formation.parse('{self}')"
