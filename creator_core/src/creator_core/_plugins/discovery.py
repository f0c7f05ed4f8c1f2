"""Finding the installed plugins, and settling who gets each id."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import attrs

from creator_core._errors import CreatorError
from creator_core._exercises.exercise import LESSON, PUZZLE, Exercise
from creator_core._formation_files.shelf import ShelfWatch
from creator_core._match.player import HUMAN
from creator_core._plugins.added import (
    Added,
    added_folder,
    added_folders,
    forget_credentials,
    package_name,
    put_on_path,
    read_added,
)
from creator_core._plugins.catalogue import Catalogue
from creator_core._plugins.fingerprint import fingerprint
from creator_core._plugins.hookspecs import ITEM_TYPES, PROJECT
from creator_core._plugins.loading import BrokenPluginError, load_offers
from creator_core._plugins.registry import OWN_FORMATIONS, PluginInfo, Problem, Registry
from creator_core._plugins.specs import GameSpec
from creator_core._rules.variant import set_fingerprint

CORE_COMMANDS = (
    "plugins",
    "agents",
    "variants",
    "formations",
    "puzzles",
    "replay",
    "picture",
    "memory",
    "new-plugin",
    "translations",
    "install",
    "uninstall",
)

BUILT_IN_DISTRIBUTIONS = (
    "creator-game",
    "creator-core",
    "creator-patterns-builtin",
    "creator-ai-basic",
    "creator-frontend-web",
    "creator-store",
    "creator-game-creation",
    "creator-frontend-pygame",
    "creator-ai-advanced",
    "creator-ai-learning",
    "creator-variants-builtin",
    "creator-arena",
    "creator-connect",
    "creator-exercises-builtin",
    "creator-languages-builtin",
    "creator-rl",
)

# Frontends and commands are both typed after `creator`, so they share their ids.
_NAMESPACES = {"frontends": "commands"}
_RESERVED = {("agents", HUMAN), *(("commands", name) for name in CORE_COMMANDS)}


@attrs.define(eq=False)
class _Plugin:
    entry_point: EntryPoint
    distribution: str
    version: str
    status: str = "loaded"
    provides: Counter[str] = attrs.Factory(Counter)
    errors: list[str] = attrs.Factory(list)

    @property
    def id(self) -> str:
        return self.entry_point.name

    def precedence(self) -> tuple[bool, str, str]:
        return self.distribution not in BUILT_IN_DISTRIBUTIONS, self.id, self.distribution

    def info(self, added: Mapping[str, Added]) -> PluginInfo:
        error, name = "; ".join(self.errors) or None, self.distribution
        source = "built in" if name in BUILT_IN_DISTRIBUTIONS else "environment"
        if name in added:
            source = added[name].source + (" (editable)" if added[name].editable else "")
        provides = dict(self.provides)
        return PluginInfo(self.id, name, self.version, self.status, provides, error, source)


class _Collector:
    """Takes plugins in order of precedence: the first to claim an id keeps it."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._plugins: dict[str, _Plugin] = {}
        self._owners: dict[tuple[str, str], _Plugin] = {}
        self._items: dict[str, dict[str, Any]] = {kind: {} for kind in ITEM_TYPES}

    def add(self, plugin: _Plugin) -> None:
        first = self._plugins.setdefault(plugin.id, plugin)
        try:
            if first is not plugin:
                raise BrokenPluginError(
                    f"{plugin.distribution} and {first.distribution} both have a plugin with "
                    f"this id; the one in {first.distribution} is used"
                )
            offers, notes = load_offers(plugin.entry_point)
        except BrokenPluginError as error:
            plugin.status = "skipped"
            self._report(plugin, f"skipped, because {error}")
            return
        for note in notes:
            self._report(plugin, note)
        for kind, items in offers.items():
            for item in items:
                self._claim(plugin, kind, item)

    def _claim(self, plugin: _Plugin, kind: str, item: Any) -> None:
        key = _NAMESPACES.get(kind, kind), item.id
        lost = f"its {kind[:-1]} {item.id!r} is left out"
        if key in _RESERVED:
            self._report(plugin, f"{lost}, because that id is reserved")
        elif isinstance(item, GameSpec) and item.fault:
            self._report(plugin, f"{lost}, because {item.fault}")
        elif owner := self._owners.get(key):
            both = "it has two" if owner is plugin else f"plugin {owner.id} has one"
            self._report(plugin, f"{lost}, because {both} with that id")
        else:
            self._owners[key] = plugin
            self._items[kind][item.id] = item
            plugin.provides[kind] += 1
            if isinstance(item, Exercise) and item.kind not in (LESSON, PUZZLE):
                why = f"its kind {item.kind!r} is neither {LESSON!r} nor {PUZZLE!r}"
                self._report(plugin, f"its exercise {item.id!r} is never offered, because {why}")
            if kind == "variants" and plugin.distribution not in BUILT_IN_DISTRIBUTIONS:
                # Now, while the files are those that were loaded.
                set_fingerprint(item, fingerprint(item, plugin.entry_point, plugin.version))

    def _report(self, plugin: _Plugin, message: str) -> None:
        plugin.errors.append(message)
        self.problems.append(Problem(plugin.id, message))

    def catalogue(self, kind: str) -> Catalogue[Any]:
        items, namespace = self._items[kind], _NAMESPACES.get(kind, kind)
        return Catalogue(kind, items, {id: self._owners[namespace, id].id for id in items})


def discover(*, disable: Iterable[str] = ()) -> Registry:
    """Load every installed plugin, but for those in `disable` and `CREATOR_DISABLE_PLUGINS`.

    A broken plugin never raises here: it is named in the registry's `problems`.
    """
    disabled = {*disable, *disabled_by_user()}
    collector = _Collector()
    added = _added(collector.problems)
    plugins = sorted(_installed(), key=_Plugin.precedence)
    # What a plugin prints as it loads must not end up in a command's JSON.
    with contextlib.redirect_stdout(sys.stderr):
        for plugin in plugins:
            if plugin.id in disabled:
                plugin.status = "disabled"
            else:
                collector.add(plugin)
    return Registry(
        **{kind: collector.catalogue(kind) for kind in ITEM_TYPES},
        plugins=tuple(plugin.info(added) for plugin in plugins),
        problems=tuple(collector.problems),
        shelf=None if OWN_FORMATIONS in disabled else ShelfWatch(),
    )


def disabled_by_user() -> set[str]:
    """The plugin ids in `CREATOR_DISABLE_PLUGINS`."""
    names = os.environ.get("CREATOR_DISABLE_PLUGINS", "").split(",")
    return {name.strip() for name in names} - {""}


def _added(problems: list[Problem]) -> Mapping[str, Added]:
    """Make the data folder's plugins importable, and name those of another Python."""
    for folder in added_folders():
        forget_credentials(folder)
    if added_folder().is_dir():
        put_on_path(added_folder())
    try:
        here = read_added(added_folder())
        elsewhere = {n: each for f in added_folders() for n, each in read_added(f).items()}
    except CreatorError as error:
        problems.append(Problem("list", str(error)))
        return {}
    for name in sorted(elsewhere.keys() - here.keys()):
        again = f'creator install {"-e " * elsewhere[name].editable}"{elsewhere[name].source}"'
        advice = f"Run `{again}`, or `creator uninstall {name}`"
        problems.append(Problem(name, f"it was installed for another version of Python. {advice}"))
    return here


def _installed() -> Iterable[_Plugin]:
    labels: dict[int, tuple[str, str]] = {}
    for entry_point in entry_points(group=PROJECT):
        dist = entry_point.dist
        # Metadata is parsed again on every access, and one distribution has many plugins.
        if id(dist) not in labels:
            metadata = dist.metadata if dist else None
            name = metadata["Name"] if metadata else ""
            version = metadata["Version"] if metadata else ""
            labels[id(dist)] = package_name(name or ""), version or ""
        yield _Plugin(entry_point, *labels[id(dist)])
