"""The game that `creator new-plugin game race` writes, as a module."""

from importlib.resources import files
from string import Template

import attrs

import creator_core as cc

_TEMPLATE = files("creator_core") / "_scaffold/templates/game/plugin.py.tmpl"
SOURCE = Template(_TEMPLATE.read_text("utf-8")).substitute(id="race", title="Race")
exec(SOURCE)

BY_LINK = {"opponent": "link"}


def with_game(registry, create, id="race", **more):
    """A registry that has one more game, from the plugin `toys`."""
    games = registry.games.including({id: cc.GameSpec(id, id.title(), create, **more)}, "toys")
    return attrs.evolve(registry, games=games)
