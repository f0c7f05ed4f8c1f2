"""Drawings and records that anybody may send."""

from collections.abc import Iterable, Mapping

from creator_core._board.formation import UNNAMED, Formation
from creator_core._errors import FormationError, RecordError
from creator_core._match.dice import Dice
from creator_core._match.record import Record
from creator_core._message import tr
from creator_core._rules.variant import Variant
from creator_core._table.table import Table

_LONGEST_NAME = 60
_LONGEST_IN_A_RECORD = 200


def drawn_formation(text: str) -> Formation:
    """An unsaved drawing, from its text form. It cannot pass for an installed formation."""
    formation = Formation.parse(text)
    return drawing(formation.name, formation.grid)


def drawing(name: str, grid: Iterable[Iterable[int | str]]) -> Formation:
    """The same, from a name and rows."""
    if len(name) > _LONGEST_NAME:
        raise FormationError(
            tr("A formation's name has {most} characters at most.", most=_LONGEST_NAME)
        )
    return Formation.from_grid("custom", name.strip() or UNNAMED, grid).cleaned()


def read_table(
    content: bytes, variants: Mapping[str, Variant], dice: Dice | None, most_turns: int
) -> Table:
    """The table of a record, or `RecordError`."""
    record = Record.loads(content, variants, dice, max_turns=most_turns)
    table, grid = Table.from_record(record), record.match.formation.grid
    # Without this, a file could make every later request carry megabytes.
    texts = [table.formation.id, table.formation.name, record.blue.name, record.red.name]
    texts += [record.blue.agent, record.red.agent]
    if max(map(len, (record.match.undone_rolls, grid, grid[0], *texts))) > _LONGEST_IN_A_RECORD:
        raise RecordError(
            tr(
                "The file has a name, a grid or a list of rolls over {most} long.",
                most=_LONGEST_IN_A_RECORD,
            )
        )
    return table
