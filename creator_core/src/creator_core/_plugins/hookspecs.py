"""The hooks. Each takes no argument, and returns or yields the things that a plugin offers."""

from collections.abc import Iterable

import pluggy

from creator_core._board.formation import Formation
from creator_core._exercises.exercise import Exercise
from creator_core._language.spec import LanguageSpec
from creator_core._plugins.registry import CommandSpec, FrontendSpec
from creator_core._plugins.specs import AgentSpec, AnalystSpec, GameSpec, StoreSpec
from creator_core._plugins.web_pages import WebPageSpec
from creator_core._rules.variant import Variant

PROJECT = "creator"
API_VERSION = 1

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def creator_agents() -> Iterable[AgentSpec]:
    """Computer players."""
    return ()


@hookspec
def creator_frontends() -> Iterable[FrontendSpec]:
    """Ways to play. Each becomes a command."""
    return ()


@hookspec
def creator_formations() -> Iterable[Formation]:
    """Formations."""
    return ()


@hookspec
def creator_variants() -> Iterable[Variant]:
    """Rule variants."""
    return ()


@hookspec
def creator_commands() -> Iterable[CommandSpec]:
    """Subcommands of `creator`."""
    return ()


@hookspec
def creator_analysts() -> Iterable[AnalystSpec]:
    """Sources of hints, winning chances and reviews."""
    return ()


@hookspec
def creator_web_pages() -> Iterable[WebPageSpec]:
    """Extra pages for a web frontend."""
    return ()


@hookspec
def creator_games() -> Iterable[GameSpec]:
    """Games for the host."""
    return ()


@hookspec
def creator_exercises() -> Iterable[Exercise]:
    """Lessons and puzzles."""
    return ()


@hookspec
def creator_stores() -> Iterable[StoreSpec]:
    """Where the player at this computer is kept. The first is used."""
    return ()


@hookspec
def creator_languages() -> Iterable[LanguageSpec]:
    """Languages, and translations of a plugin's own text."""
    return ()


ITEM_TYPES: dict[str, type] = {
    "agents": AgentSpec,
    "frontends": FrontendSpec,
    "formations": Formation,
    "variants": Variant,
    "commands": CommandSpec,
    "analysts": AnalystSpec,
    "web_pages": WebPageSpec,
    "games": GameSpec,
    "exercises": Exercise,
    "stores": StoreSpec,
    "languages": LanguageSpec,
}
"""What each hook returns, by its name without `creator_`."""
