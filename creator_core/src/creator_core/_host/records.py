"""Records of any game, with no host, so that a worker can read or write a long one."""

import contextlib
import dataclasses
import functools
import json
from collections.abc import Mapping
from typing import Any

import attrs

from creator_core._errors import MissingPluginError, OutOfTurnError, RecordError
from creator_core._host.game import AnyMatch, Venue
from creator_core._host.keeper import resumed
from creator_core._host.loading import load_game
from creator_core._host.shown import match_json
from creator_core._host.store import StoredMatch
from creator_core._message import tr
from creator_core._plugins.registry import Registry
from creator_core._text import decode_text

_VIEW_FORMAT = "creator-match-view"


def match_record(match: AnyMatch, player: str | None) -> str:
    """The JSON file that a player may download: the game's own, or else what they are shown."""
    game = match.game
    if (own := game.download(match, player)) is not None:
        return own
    record = {"format": _VIEW_FORMAT, "version": 1, "game": match.game_id}
    record |= {"view": match_json(match, player), "turns": []}
    with contextlib.suppress(OutOfTurnError):
        record["turns"] = list(map(game.view_turn, game.turns(match.state)))
    return json.dumps(record, indent=1, default=_plain) + "\n"


def _plain(value: Any) -> Any:
    """A view may hold what the web game can send, beyond what `json` takes."""
    if attrs.has(type(value)):
        return attrs.asdict(value)
    return dataclasses.asdict(value) if dataclasses.is_dataclass(type(value)) else list(value)


def write_record(
    registry: Registry, stored: StoredMatch, names: Mapping[str, str], player: str | None
) -> str:
    """`match_record` of a stored match. `names` are those of its players."""
    game_of = functools.partial(load_game, registry)
    return match_record(resumed(stored, game_of, Venue(lambda _: names)), player)


def read_record(
    registry: Registry, content: bytes, default: str
) -> tuple[str, Mapping[str, Any], list[Any]]:
    """The id of a file's game, its snapshot, and its turns as JSON."""
    game = load_game(registry, game_id := game_of_record(registry, content, default))
    state = game.read_record(content)
    return game_id, game.snapshot(state), [turn.to_json() for turn in game.turns(state)]


def record_formats(registry: Registry) -> dict[str, str]:
    """The id of the installed game that reads each format."""
    found: dict[str, str] = {}
    for game_id in registry.games:
        with contextlib.suppress(MissingPluginError):
            if format := load_game(registry, game_id).record_format:
                found.setdefault(format, game_id)
    return found


def game_of_record(registry: Registry, content: bytes, default: str | None = None) -> str:
    """The id of the game whose `record_format` a file has. Else `default` is to say its fault."""
    try:
        written = json.loads(decode_text(content))["format"]
    except (ValueError, LookupError, TypeError, RecursionError):
        written = None
    if isinstance(written, str) and (game_id := record_formats(registry).get(written)):
        return game_id
    if default is None or written == _VIEW_FORMAT:
        raise RecordError(tr("This is not a record that any installed game reads."))
    return default
