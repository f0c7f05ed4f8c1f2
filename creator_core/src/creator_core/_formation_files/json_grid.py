"""The JSON format: the original game's, and the one that Creator stores."""

import json
from typing import Any

from creator_core._errors import FormationError, json_problem
from creator_core._formation_files.marks import (
    Drawing,
    Row,
    characters,
    has_visible_gap,
    require_near_board,
    resolve_spaces,
    to_grid,
    word_as_mark,
)
from creator_core._json_fields import optional, required
from creator_core._message import tr

FORMAT = "creator-formation"
VERSION = 1
HEADER = f'{{\n  "format": "{FORMAT}",\n'
"""How every file that Creator writes begins."""


def read_json(text: str) -> Drawing:
    """The drawing in an object with a grid, or in a bare grid."""
    try:
        data = json.loads(text, object_pairs_hook=_folded_keys)
        if isinstance(data, list):
            data = {"grid": data}
        if not isinstance(data, dict):
            raise FormationError(tr('expected a grid, or an object with "grid"'))
        _check_version(data)
        if type(data.get("name")) is int:
            data["name"] = str(data["name"])
        name, category = optional(data, "name", str), optional(data, "category", str)
        # Another program's "pack" may be anything, and means nothing here.
        pack = optional(data, "pack", str) if data.get("format") == FORMAT else ""
        grid = _grid(required(data, "grid", list), _size(data.get("size")))
    except json.JSONDecodeError as error:
        raise FormationError(
            tr(
                "line {line}, column {column}: this is not valid JSON ({reason})",
                line=error.lineno,
                column=error.colno,
                reason=json_problem(error),
            )
        ) from error
    except RecursionError:
        raise FormationError(tr("the JSON is nested too deeply to be a grid")) from None
    except ValueError as error:
        raise FormationError(str(error)) from error
    return Drawing(grid, name or "", category or "", pack or "")


def _folded_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        first = data.setdefault(key.strip().lower(), value)
        if first is not value and first != value:
            raise FormationError(
                tr("{key} is given twice, with different values", key=f"{key!r:.40}")
            )
    return data


def _check_version(data: dict[str, Any]) -> None:
    if data.get("format") == FORMAT and data.get("version") != VERSION:
        raise FormationError(
            tr(
                "its format has version {version}; this Creator reads {known_version}",
                version=f"{data.get('version')!r:.20}",
                known_version=VERSION,
            )
        )


def _size(value: object) -> int | None:
    if value is None:
        return None
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal():
        raise FormationError(
            tr('"size" must be a whole number, not {value}', value=f"{value!r:.40}")
        )
    return int(digits)


def _grid(lines: list[Any], size: int | None) -> list[list[int]]:
    # Text art may have a space after each mark.
    widths = (len(line) // 2 for line in lines if isinstance(line, str | list))
    require_near_board(max(widths, default=0), len(lines))
    numbered = {
        tr("row {number} of the grid", number=number): line for number, line in enumerate(lines, 1)
    }
    if all(isinstance(line, str) for line in lines):
        rows = resolve_spaces([characters(place, line) for place, line in numbered.items()])
        trimmed = not has_visible_gap(rows) or len({len(row.marks) for row in rows}) > 1
        grid = to_grid(rows, len(rows) if trimmed and size == len(rows) else 0)
    else:
        rows = [_listed_row(place, line) for place, line in numbered.items()]
        for row in rows:
            # Nothing trims a list, so a value is missing, and it could be any of them.
            if len(row.marks) != len(rows[0].marks):
                raise FormationError(
                    tr(
                        "{row} is {row_width} wide, but row 1 is {width} wide",
                        row=row.place,
                        row_width=len(row.marks),
                        width=len(rows[0].marks),
                    )
                )
        grid = to_grid(rows)
    if grid and size not in (None, max(len(grid), len(grid[0]))):
        raise FormationError(
            tr(
                '"size" is {size}, but the grid is {width} wide and {height} high',
                size=size,
                width=len(grid[0]),
                height=len(grid),
            )
        )
    return grid


def _listed_row(place: str, line: object) -> Row:
    if isinstance(line, str):
        return resolve_spaces([characters(place, line)])[0]
    if isinstance(line, dict):
        raise FormationError(tr("this is a list of objects; give each formation a file of its own"))
    if not isinstance(line, list):
        raise FormationError(
            tr('{row} must be a list like [0, 1, 0] or text like ".#."', row=place)
        )
    return Row(place, [word_as_mark(v if isinstance(v, str) else json.dumps(v)) for v in line])
