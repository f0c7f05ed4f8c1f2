"""Finding formations, and keeping a visitor's own."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, NotRequired, TypedDict

import attrs

import creator_core as cc
from creator_core.frontend import drawing, drawn_formation, square_names
from creator_frontend_web.gallery.replies import GalleryEntry, Rules, gallery_entry, rules_json
from creator_frontend_web.serving.bodies import Typed
from creator_frontend_web.serving.errors import InvalidError
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class _Search(TypedDict, total=False):
    q: Typed


class _Name(TypedDict):
    name: Typed
    replacing: NotRequired[str]


class Drawing(TypedDict):
    """A `grid` is a list of rows of 0 and 1."""

    name: str
    grid: list[Any]


class Sketch(TypedDict, total=False):
    """A formation's `text` form, or else its `name` and `grid`."""

    text: str
    name: str
    grid: list[Any]
    variant: str
    opponent: str
    player: str


class Saving(_Name, total=False):
    """With `was`, what you last saw, it is `stale` if that has changed or gone."""

    grid: list[Any]
    was: Drawing


class Discarding(TypedDict, total=False):
    """An `id` or a `pack`. `was` is as in a save."""

    id: str
    pack: str
    was: Drawing


class Found(TypedDict):
    """Ids, the best first."""

    formations: list[str]


class FormationPreview(TypedDict):
    """How a drawing would play: its `text` form, and each side's squares."""

    text: str
    name: str
    grid: Sequence[Sequence[int]]
    cells: int
    blue: list[str]
    red: list[str]
    shared: list[str]
    rules: Rules


class Taken(TypedDict):
    """In any letter case."""

    taken: bool


@routes.get("/formations")
def search(visit: Visit, query: _Search) -> Found:
    """Searches your gallery."""
    gallery = visit.player().formations.registry().formations
    found = cc.search_formations(gallery.values(), query.get("q", ""), visit.language)
    return {"formations": [formation.id for formation in found]}


@routes.post("/formations/preview")
def preview(visit: Visit, body: Sketch) -> FormationPreview:
    """Says how a drawing would play. It stores nothing."""
    registry = visit.site.registry
    if text := body.get("text"):
        formation = drawn_formation(text)
    else:
        formation = drawing(body.get("name", ""), _grid_of(body))
    first = cc.Choices.first(registry)
    opponent, player = body.get("opponent", first.opponent), body.get("player", first.player)
    players = attrs.evolve(first, opponent=opponent, player=player).players
    rules = registry.rules_for(formation, body.get("variant", first.variant), *players)
    return {
        "text": str(formation),
        "name": formation.name,
        "grid": formation.grid,
        "cells": formation.cell_count,
        "blue": square_names(formation.targets(cc.Team.BLUE)),
        "red": square_names(formation.targets(cc.Team.RED)),
        "shared": square_names(formation.shared),
        "rules": rules_json(rules),
    }


@routes.get("/formations/taken")
def taken(visit: Visit, query: _Name) -> Taken:
    """Whether your gallery has a name, other than for the formation that you are `replacing`."""
    own = visit.player().formations
    return {"taken": own.is_taken(query["name"], besides=query.get("replacing"))}


@routes.post("/formations", HTTPStatus.CREATED, HTTPStatus.OK)
def save(visit: Visit, body: Saving) -> GalleryEntry:
    """Saves a drawing; it can be repeated. With `replacing` it changes or renames one of yours."""
    own = visit.player(admit=True).formations
    if "replacing" not in body:
        return gallery_entry(own.save(body["name"], _grid_of(body)), own=True)
    visit.status, old = HTTPStatus.OK, _as_seen(body["replacing"], body.get("was"))
    if "grid" in body:
        return gallery_entry(own.save(body["name"], body["grid"], replacing=old), own=True)
    return gallery_entry(own.rename(old, body["name"]), own=True)


@routes.post("/formations/delete")
def delete(visit: Visit, body: Discarding) -> Discarding:
    """Deletes a formation of yours, or a pack."""
    own, was = visit.player().formations, body.pop("was", None)
    if len(body) != 1:
        raise InvalidError('Give either an "id" or a "pack".')
    if "id" in body:
        own.delete(_as_seen(body["id"], was))
    else:
        own.delete_pack(body["pack"])
    return body


def _grid_of(body: Sketch | Saving) -> list[Any]:
    if "grid" not in body:
        raise InvalidError('"grid" must be a list of rows of 0 and 1.')
    return body["grid"]


def _as_seen(id: str, was: Drawing | None) -> cc.Formation | str:
    return id if was is None else cc.Formation(id, was["name"], was["grid"])
