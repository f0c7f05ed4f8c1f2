"""What the setup screen offers."""

from collections.abc import Sequence
from typing import TypedDict

import creator_core as cc
from creator_core.frontend import (
    CLOCKS,
    OpponentJson,
    VariantJson,
    opponent_json,
    variant_json,
)
from creator_frontend_web.gallery.replies import GalleryEntry, gallery_entry
from creator_frontend_web.play.examples import Example, example_json
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.screens import added_pages
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class Named(TypedDict):
    """Something that is installed."""

    id: str
    name: str


class CatalogueVariant(VariantJson):
    """With an `example` position from the middle of a match."""

    example: Example | None


class AgentOption(TypedDict):
    """One that a request may set, as `ID:NAME=VALUE`, and that no rung of the ladder does."""

    name: str
    description: str
    default: str | float
    choices: Sequence[str]
    minimum: float | None
    maximum: float | None
    whole: bool


class Agent(Named):
    """A computer player."""

    description: str
    options: list[AgentOption]


class RulesChoice(Named):
    """An entry of the menu of rules."""

    summary: str


class ClockChoice(Named):
    """An entry of the menu of clocks. `clock` is what a new match takes."""

    clock: dict[str, int]


class Page(TypedDict):
    """A plugin's."""

    name: str
    description: str
    url: str


class Catalogue(TypedDict):
    """The `formations` are your whole gallery, and the `ladder` the opponents, weakest first.

    `levels` are the ids of those that the journey meets. The owner has no `most_own_formations`.
    """

    formations: list[GalleryEntry]
    most_own_formations: int | None
    variants: list[CatalogueVariant]
    agents: list[Agent]
    ladder: list[OpponentJson]
    levels: list[str]
    rules: list[RulesChoice]
    clocks: list[ClockChoice]
    pages: list[Page]
    games: list[Named]


@routes.get("/catalogue")
def catalogue(visit: Visit) -> Catalogue:
    """All that a new match can be made of."""
    player, most = visit.player(), visit.site.limits.max_formations_per_visitor
    formations = player.formations
    registry, own = formations.registry(), formations.all()
    return {
        "formations": [gallery_entry(it, own=id in own) for id, it in registry.formations.items()],
        "most_own_formations": None if player.player == visit.site.store.owner() else most,
        "variants": [
            {**variant_json(each), "example": example_json(each)}
            for each in registry.variants.values()
        ],
        "agents": [_agent(each) for each in registry.agents.values() if not each.hidden],
        "ladder": list(map(opponent_json, registry.ladder())),
        "levels": [each.id for each in registry.levels()],
        "rules": [
            {"id": id, "name": name, "summary": summary}
            for id, name, summary in cc.rules_menu(registry)
        ],
        "clocks": [{"id": each.id, "name": each.name, "clock": each.fields} for each in CLOCKS],
        "pages": [
            {"name": name, "description": description, "url": url}
            for url, (name, description) in added_pages(visit).items()
        ],
        "games": [
            {"id": id, "name": game.name}
            for id, game in registry.games.items()
            if id in visit.site.host.games
        ],
    }


def _agent(agent: cc.AgentSpec) -> Agent:
    on_ladder = {name for preset in agent.presets for name in preset.options}
    offered = [each for each in agent.options if each.is_bounded and each.name not in on_ladder]
    return {
        "id": agent.id,
        "name": agent.name,
        "description": agent.description,
        "options": list(map(_option, offered)),
    }


def _option(option: cc.Option) -> AgentOption:
    is_number = not isinstance(option.default, str)
    return {
        "name": option.name,
        "description": option.description,
        "default": option.default,
        "choices": [] if is_number else option.choices,
        "minimum": option.minimum if is_number else None,
        "maximum": option.maximum if is_number else None,
        "whole": isinstance(option.default, int),
    }
