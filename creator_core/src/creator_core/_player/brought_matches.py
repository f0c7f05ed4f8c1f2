"""Adding the matches in a player's files to their list, each once."""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

import attrs

from creator_core._errors import CreatorError, DamagedError, UnavailableError
from creator_core._formation_files.marks import about
from creator_core._host.host import Host
from creator_core._host.records import game_of_record
from creator_core._message import joined, tr
from creator_core._text import decode_text

_ID_BYTES = 9
# A browser numbers a file that it downloads again.
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


@attrs.define
class Brought:
    """How many matches were new to a player, how many they had, and why any other is left out."""

    new: int = 0
    known: int = 0
    problems: list[str] = attrs.Factory(list)
    is_cut_short: bool = False
    """Whether the store refused one, so that the rest were not tried."""


def bring_matches(
    host: Host,
    player: str,
    records: Mapping[str, bytes],
    *,
    keep: bool = True,
    auto: bool = False,
    read: Callable[[bytes], tuple[str, Any]] | None = None,
) -> Brought:
    """Seat a player in a copy of each of a `FormationImport`'s `records`, which changes no rating.

    One that they removed from their list is put back instead.
    Without `keep` they are only counted. `read` gives a record's game id and state in our place.
    """

    def read_here(content: bytes) -> tuple[str, Any]:
        game_id = game_of_record(host.registry, content)
        return game_id, host.game(game_id).read_record(content)

    brought, seen = Brought(), set[str]()
    for origin, content in records.items():
        id = _id_of_copy(player, content)
        here = [each for each in (id, *_ids_named(host, origin)) if _is_readable(host, each)]
        if id in seen or any(host.store.is_listed(player, each) for each in here):
            brought.known += 1
            continue
        if keep and not any(host.store.set_listed(player, each, listed=True) for each in here):
            try:
                match = host.seat(*(read or read_here)(content), player, auto=auto)
            except CreatorError as error:
                brought.problems.append(about(origin, error))
                continue
            match.id = id
            try:
                host.add(match)
            except CreatorError as error:
                if isinstance(error, UnavailableError) and host.store.is_listed(player, id):
                    brought.known += 1  # Another tab was first.
                    continue
                left_out = tr("{file} and the matches after it are left out.", file=origin)
                brought.problems.append(joined([left_out, str(error)]))
                brought.is_cut_short = True
                break
        seen.add(id)
        brought.new += 1
    return brought


def _id_of_copy(player: str, content: bytes) -> str:
    """The same however the file was saved again, and known to nobody who lacks the record."""
    text = json.dumps([player, json.loads(decode_text(content))], sort_keys=True)
    return base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()[:_ID_BYTES]).decode()


def _ids_named(host: Host, origin: str) -> list[str]:
    """A download is named after its match, which may still be here: `ID`, or `GAME-ID`."""
    stem = _COPY_NUMBER.sub("", PurePath(origin).stem)
    return [stem, *(stem.removeprefix(f"{game_id}-") for game_id in host.registry.games)]


def _is_readable(host: Host, match_id: str) -> bool:
    try:
        return host.store.get(match_id) is not None
    except DamagedError:
        return False
