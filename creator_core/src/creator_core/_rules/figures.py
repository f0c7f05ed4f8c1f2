"""A variant's measurements as a file: the one that it ships, or the one in the data folder."""

import functools
import json
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attrs

from creator_core._board.formation import Formation
from creator_core._board.team import BLUE
from creator_core._errors import CreatorError
from creator_core._json_fields import is_number, optional, required
from creator_core._message import tr
from creator_core._storage import data_dir

VERSION = 1
GREEDY, SEARCHING = "greedy", "searching"
UNMEASURED = tr("Nobody has measured how often this ends.")


class NewerFiguresError(CreatorError):
    """The file is sound, for all that this Creator can tell, and must not be replaced."""


@attrs.frozen
class Sample:
    """Some games on one formation."""

    cells: int
    shared: int
    finish_rate: float
    median_turns: float | None
    games: int = 0
    """How many were played: none for an estimate."""
    in_time: int = 0


@attrs.frozen(eq=False)
class Figures:
    """What a file holds."""

    max_turns: int
    suggestion: str | None
    samples: Mapping[str, Mapping[int, Sample]]
    """By the kind of players, then by BLUE's target."""
    first_match: Mapping[tuple[str, int], Sample]
    """A newcomer's match, by the opponent and BLUE's target."""
    fingerprint: str | None
    """Of the code that was measured."""


def kept_file(variant_id: str) -> Path:
    """Where `creator variants measure` keeps what it finds."""
    return data_dir() / "measurements" / f"{quote(variant_id, safe='')}.json"


def measure_command(variant_id: str) -> str:
    """As it is typed."""
    return f"`creator variants measure {shlex.quote(variant_id)}`"


@functools.cache
def shipped(folder: Path, variant_id: str) -> Figures | None:
    """Those that come with a variant, for which its maker answers."""
    file = folder / f"{variant_id}.json"
    return read(file) if file.is_file() else None


def kept(variant_id: str, fingerprint: str) -> Figures | str:
    """Those measured here, of this very code; or a sentence on why there are none."""
    file = kept_file(variant_id)
    try:
        # A server that is running must see what has been measured since it started.
        status = file.stat()
    except OSError:
        return UNMEASURED
    figures = _read_once(file, (status.st_ino, status.st_mtime_ns, status.st_size))
    if isinstance(figures, Figures) and figures.fingerprint != fingerprint:
        return tr("These rules have changed since they were measured.")
    return figures


@functools.lru_cache(maxsize=64)
def _read_once(file: Path, stamp: tuple[int, ...]) -> Figures | str:
    try:
        return read(file)
    except NewerFiguresError:
        return tr("These rules were measured by a newer Creator.")
    except CreatorError:
        return tr("The measurements of these rules cannot be read.")


def read(file: Path) -> Figures:
    """Or a `CreatorError` that says what is wrong with the file."""
    try:
        data = json.loads(file.read_bytes())
        if (optional(data, "version", int) or VERSION) > VERSION:
            raise NewerFiguresError(f"{file} is from a newer Creator. Update Creator to use it.")
        return _figures(data)
    except NewerFiguresError:
        raise
    except (OSError, ValueError, RecursionError, CreatorError) as error:
        raise CreatorError(f"The measurements in {file} cannot be read: {error}.") from error


def as_text(head: Mapping[str, Any], formations: Mapping[str, Any]) -> str:
    """A file's text, with a line for each formation, so that a change can be reviewed."""
    body = ",\n".join(f"{json.dumps(text)}: {json.dumps(row)}" for text, row in formations.items())
    opening = json.dumps({"version": VERSION, **head}).removesuffix("}")
    return f'{opening}, "formations": {{\n{body}\n}}}}\n'


def _figures(data: dict[str, Any]) -> Figures:
    if not (rows := required(data, "formations", dict)):
        raise ValueError("it has no formation")
    samples = {
        players: dict(_sample(text, required(row, players, dict)) for text, row in rows.items())
        for players in (GREEDY, SEARCHING)
    }
    first_match = {}
    if first := optional(data, "first_match", dict):
        target, sample = _sample(required(first, "formation", str), first)
        first_match[required(first, "opponent", str), target] = sample
    max_turns, suggestion = required(data, "max_turns", int), optional(data, "suggestion", str)
    if "suggestion" not in data:  # Only an outright null says that the rules always end.
        raise ValueError('"suggestion" is missing')
    return Figures(max_turns, suggestion, samples, first_match, optional(data, "fingerprint", str))


def _sample(formation_text: str, result: dict[str, Any]) -> tuple[int, Sample]:
    formation = Formation.parse(formation_text)
    games, finished = required(result, "games", int), required(result, "finished", int)
    turns, in_time = result.get("median_turns"), optional(result, "in_time", int) or 0
    if not (0 <= in_time <= finished <= games > 0 and (turns is None or is_number(turns))):
        raise ValueError(f"the figures of {formation.id} are impossible")
    size = formation.cell_count, len(formation.shared)
    return formation.target_mask(BLUE), Sample(*size, finished / games, turns, games, in_time)
