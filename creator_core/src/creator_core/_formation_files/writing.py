"""A formation as the text of a file. Every gap is written out."""

import csv
import io
import json
import zipfile
from collections.abc import Iterable

import attrs

from creator_core._board.formation import Formation
from creator_core._formation_files.json_grid import FORMAT, VERSION


def export_formation(formation: Formation, format: str = "json") -> bytes:
    """A file of one formation, in `json`, `txt`, `csv`, `tsv` or `cells`. It names no pack."""
    text = write_formation(attrs.evolve(formation, pack=""), format)
    # Without a byte order mark, Excel takes UTF-8 for Windows-1252.
    return text.encode("utf-8-sig" if format in ("csv", "tsv") and not text.isascii() else "utf-8")


def write_formation(formation: Formation, format: str) -> str:
    """The formation in one of `FORMATS`. Only JSON keeps its category and its pack."""
    if format == "json":
        return _json(formation)
    # With the label, no name can pass for a row, a comment or a spreadsheet's formula.
    title = f"Name: {' '.join(formation.name.splitlines())}"
    if format == "txt":
        return "\n".join([title, *formation.rows, ""])
    if format == "cells":
        return "\n".join([f"!{title}", *(row.replace("#", "O") for row in formation.rows), ""])
    text = io.StringIO()
    delimiter = {"csv": ",", "tsv": "\t"}[format]
    writer = csv.writer(
        text, delimiter=delimiter, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
    )
    # The empty cell shows the delimiter even when the grid has a single column.
    writer.writerow([title, *[""] * max(1, len(formation.grid[0]) - 1)])
    writer.writerows(formation.grid)
    return text.getvalue()


def export_pack(formations: Iterable[Formation]) -> bytes:
    """A ZIP with a JSON file for each formation, which names its pack."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for formation in formations:
            archive.writestr(f"{formation.id}.json", _json(formation))
    return content.getvalue()


def _json(formation: Formation) -> str:
    fields = {"format": FORMAT, "version": VERSION, "name": formation.name}
    if formation.category:
        fields["category"] = formation.category
    if formation.pack:
        fields["pack"] = formation.pack
    fields["size"] = formation.size
    lines = [
        f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in fields.items()
    ]
    rows = ",\n".join(f"    {list(row)}" for row in formation.grid)
    return "\n".join(["{", *lines, '  "grid": [', rows, "  ]", "}", ""])
