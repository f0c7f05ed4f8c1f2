"""Formations as files: importing a file, a ZIP or a link, and exporting one or a pack."""

import io
import re
from typing import Annotated, Literal, TypedDict

import msgspec
from flask import Response, request, send_file

import creator_core as cc
from creator_frontend_web.answers import NO_STORE, Answer
from creator_frontend_web.api.catalogue import entry_json
from creator_frontend_web.api.drawn import drawn_formation
from creator_frontend_web.api.file_work import (
    LARGEST_FILE,
    LEAST_BYTES_A_TURN,
    Call,
    Variants,
    in_turn,
)
from creator_frontend_web.bodies import arguments, fields, read_bytes
from creator_frontend_web.errors import InvalidError
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store.store import MOST_TURNS

_Format = Literal["json", "txt", "csv", "tsv", "cells"]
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


class _ImportQuery(TypedDict, total=False):
    file: Annotated[str, msgspec.Meta(min_length=1, max_length=255, pattern=r"^[^\x00]*$")]
    keep: bool


class _Link(TypedDict):
    link: str


class _ExportQuery(TypedDict, total=False):
    id: str
    text: str
    pack: str
    format: _Format


def read_import(site: Site) -> Answer | Later:
    """Say what the request's file or link holds; and keep that, if it asks to."""
    asked = arguments(_ImportQuery)
    client = site.client(admit=True)
    own = cc.PlayerStore(site.host, client.player).formations

    def answer(found: cc.FormationImport) -> Answer:
        read, problems = _within_bounds(found)
        added = own.add(read) if asked.get("keep") else []
        return Answer.json(
            {
                "formations": [{"name": f.name, "grid": f.grid, "pack": f.pack} for f in read],
                "problems": problems,
                "passed_over": found.passed_over,
                "notes": found.notes,
                "added": [entry_json(each, own=True) for each in added],
            }
        )

    if "file" not in asked:
        return answer(cc.FormationImport.of_link(fields(site.body(), _Link)["link"]))
    name, content = asked["file"], read_bytes(request.environ, site.limits, LARGEST_FILE)

    def work(call: Call) -> Answer:
        return answer(call(_read, name, content))

    # Only of text does the size tell the work: a small ZIP or picture may unpack to a lot.
    is_text = name.lower().endswith((".json", ".txt", ".csv", ".tsv", ".cells", ".rle"))
    count = min(len(content) // LEAST_BYTES_A_TURN, MOST_TURNS) if is_text else MOST_TURNS
    return in_turn(site, client, count, work)


def export(site: Site) -> Response:
    """Answer with the file of a formation, a drawing or a pack."""
    asked, gallery = arguments(_ExportQuery), site.player().formations.registry().formations
    if len(asked.keys() - {"format"}) != 1:
        raise InvalidError('Give one of "id", "text" and "pack".')
    if "pack" in asked:
        name = asked["pack"]
        members = [each for each in gallery.values() if name and each.pack == name]
        if not members:
            raise InvalidError(f"There is no pack {name!r}.")
        return _attachment(name, "zip", cc.export_pack(members))
    formation = gallery[asked["id"]] if "id" in asked else drawn_formation(asked["text"])
    format = asked.get("format", "json")
    return _attachment(formation.title, format, cc.export_formation(formation, format))


def _read(_variants: Variants, name: str, content: bytes) -> cc.FormationImport:
    return cc.FormationImport.of_content(name, content)


def _within_bounds(found: cc.FormationImport) -> tuple[list[cc.Formation], list[str]]:
    """Without this, a wide empty margin could make every later request carry megabytes."""
    wide = [origin for origin, each in found.formations.items() if each.size > _LONGEST_SIDE]
    reason = f"its grid is over {_LONGEST_SIDE} across; take the empty margin off"
    read = [each for each in found.formations.values() if each.size <= _LONGEST_SIDE]
    return read, [*found.problems, *(f"{origin:.200}: {reason}" for origin in wide)]


def _attachment(name: str, suffix: str, content: bytes) -> Response:
    stem = re.sub(r"\W+", "_", name).strip("_").lower()[:_LONGEST_STEM] or "formation"
    reply = send_file(
        io.BytesIO(content), _TYPES[suffix], as_attachment=True, download_name=f"{stem}.{suffix}"
    )
    reply.headers.set(*NO_STORE)
    return reply
