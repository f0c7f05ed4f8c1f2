"""Formations as files: importing a file, a ZIP or a link, and exporting one or a pack."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict

import attrs
import msgspec

import creator_core as cc
from creator_core import tr
from creator_core.frontend import Brought, bring_matches, drawn_formation, record_formats
from creator_core.store import read_record
from creator_frontend_web.gallery.replies import GalleryEntry, gallery_entry
from creator_frontend_web.matches.match_json import DEFAULT_GAME
from creator_frontend_web.serving.bodies import LARGEST_JSON, fields, json_object
from creator_frontend_web.serving.errors import InvalidError, TooLargeError
from creator_frontend_web.serving.file_work import (
    LEAST_BYTES_A_TURN,
    MOST_TURNS,
    Call,
    admitted,
    in_turn,
)
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.visit import Visit

_TYPES = {
    "json": "application/json",
    "txt": "text/plain",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "cells": "text/plain",
    "zip": "application/zip",
}
_LONGEST_STEM = 60
_LONGEST_SIDE = 32

routes = Routes()


class _Importing(TypedDict, total=False):
    file: Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
    keep: bool


class _Link(TypedDict):
    link: str


class _Exporting(TypedDict, total=False):
    id: str
    text: str
    pack: str
    format: Literal["json", "txt", "csv", "tsv", "cells"]


class Read(TypedDict):
    """A formation that a file holds. It is `new` unless your gallery has it."""

    name: str
    grid: Sequence[Sequence[int]]
    pack: str
    new: bool


class Matches(TypedDict):
    """How many of a file's match records are `new` to you, and how many you have already.

    You have `room` for so many more; it is null for the owner, and if the file has none.
    """

    new: int
    known: int
    room: int | None


class Imported(TypedDict):
    """The `notes` say what was changed in reading. What you have already is not `added`.

    You have `room` for so many more formations; the owner's is null.
    """

    formations: list[Read]
    problems: list[str]
    passed_over: list[str]
    notes: list[str]
    added: list[GalleryEntry]
    matches: Matches
    room: int | None


@routes.post("/formations/import")
async def bring(visit: Visit, query: _Importing, body: bytes) -> Imported:
    """Reads a file or ZIP of 2 MB at most, named `file`; with `keep`, saves what it holds.

    Without `file`, the body is `{"link": …}`, a share link, which is never fetched.
    """
    own = (await visit.run(lambda: visit.player(admit=True))).formations
    if name := query.get("file"):
        # Only of text does the size tell the work: a small ZIP or picture may unpack to a lot.
        is_text = name.lower().endswith((".json", ".txt", ".csv", ".tsv", ".cells", ".rle"))
        turns = len(body) // LEAST_BYTES_A_TURN if is_text else MOST_TURNS
        with admitted(visit, turns):
            found = await in_turn(visit, turns, lambda call: call(_read, name, body))
    elif len(body) > LARGEST_JSON:
        raise TooLargeError(LARGEST_JSON)
    else:
        found = cc.FormationImport.of_link(fields(json_object(body), _Link)["link"])
    found = _within_bounds(found)
    read = await visit.run(own.preview, found)
    new = [each for each, is_new in read if is_new]
    added = await visit.run(own.add, new) if query.get("keep") else []
    brought = await _bring_matches(visit, found.records, keep=query.get("keep", False))
    return {
        "formations": [
            {"name": each.name, "grid": each.grid, "pack": each.pack, "new": is_new}
            for each, is_new in read
        ],
        "problems": [*found.problems, *brought.problems],
        # What a player's own download cannot bring back is no fault of the file's.
        "passed_over": [] if found.is_personal else found.passed_over,
        "notes": [*found.notes, *(found.passed_over if found.is_personal else ())],
        "added": [gallery_entry(each, own=True) for each in added],
        "matches": {
            "new": brought.new,
            "known": brought.known,
            "room": await visit.run(_room_for_matches, visit) if found.records else None,
        },
        "room": await visit.run(_room, visit),
    }


@routes.get("/formations/export")
def export(visit: Visit, query: _Exporting) -> Download:
    """Downloads a formation by its `id` or `text` form, by default as JSON; or a `pack`'s ZIP."""
    gallery = visit.player().formations.registry().formations
    if len(query.keys() - {"format"}) != 1:
        raise InvalidError('Give one of "id", "text" and "pack".')
    if "pack" in query:
        name = query["pack"]
        members = [each for each in gallery.values() if name and each.pack == name]
        if not members:
            raise InvalidError(tr("There is no pack {pack}.", pack=repr(name)))
        return download(name, "zip", cc.export_pack(members))
    formation = gallery[query["id"]] if "id" in query else drawn_formation(query["text"])
    format = query.get("format", "json")
    return download(formation.title, format, cc.export_formation(formation, format))


async def _bring_matches(visit: Visit, records: Mapping[str, bytes], *, keep: bool) -> Brought:
    """A match at a time, so that others' work gets by."""
    host, total = visit.site.host, Brought()
    if not records:
        return total
    player = (await visit.run(visit.client)).player or ""
    if not keep:
        return await visit.run(lambda: bring_matches(host, player, records, keep=False))

    def bring_one(origin: str, call: Call) -> Brought:
        def read(content: bytes) -> tuple[str, Any]:
            game_id, snapshot, turns = call(read_record, content, DEFAULT_GAME)
            game = host.game(game_id)
            return game_id, game.resume(snapshot, [game.read_turn(snapshot, t) for t in turns])

        return bring_matches(host, player, {origin: records[origin]}, auto=True, read=read)

    visit.site.pace.require_time_for_a_match()
    with admitted(visit, sum(map(len, records.values())) // LEAST_BYTES_A_TURN):
        for origin, content in records.items():
            turns = len(content) // LEAST_BYTES_A_TURN
            one = await in_turn(visit, turns, functools.partial(bring_one, origin))
            total.new, total.known = total.new + one.new, total.known + one.known
            total.problems += one.problems
            if one.is_cut_short:
                break
    return total


def _room(visit: Visit) -> int | None:
    player, site = visit.player(), visit.site
    if player.player == site.store.owner():
        return None
    return max(0, site.limits.max_formations_per_visitor - len(player.formations.all()))


def _room_for_matches(visit: Visit) -> int | None:
    store = visit.site.store
    with store.database.reading() as connection:
        return store.room.left_for_matches(connection, visit.client().player or "")


def _read(registry: cc.Registry, name: str, content: bytes) -> cc.FormationImport:
    return cc.FormationImport.of_content(name, content, record_formats(registry))


def _within_bounds(found: cc.FormationImport) -> cc.FormationImport:
    """Without this, a wide empty margin could make every later request carry megabytes."""
    wide = [origin for origin, each in found.formations.items() if each.size > _LONGEST_SIDE]
    reason = tr("its grid is over {limit} across; take the empty margin off", limit=_LONGEST_SIDE)
    read = {origin: each for origin, each in found.formations.items() if each.size <= _LONGEST_SIDE}
    problems = [tr("{file}: {reason}", file=origin[:200], reason=reason) for origin in wide]
    return attrs.evolve(found, formations=read, problems=[*found.problems, *problems])


def download(name: str, suffix: str, content: bytes) -> Download:
    """A file, under a name that any system takes."""
    stem = re.sub(r"\W+", "_", name).strip("_").lower()[:_LONGEST_STEM] or "formation"
    return Download(content, f"{stem}.{suffix}", _TYPES[suffix])
