"""Loading one plugin, and checking all that it offers."""

import warnings
from collections.abc import Iterable
from importlib.metadata import EntryPoint
from typing import Any

import pluggy

from creator_core._errors import CreatorError, FormationWarning, describe_exception, near_matches
from creator_core._plugins import hookspecs
from creator_core._plugins.hookspecs import API_VERSION, ITEM_TYPES, PROJECT

_HOOK_NAMES = [f"creator_{kind}" for kind in ITEM_TYPES]


class BrokenPluginError(CreatorError):
    """The plugin is skipped as a whole."""


def load_offers(entry_point: EntryPoint) -> tuple[dict[str, list[Any]], list[str]]:
    """A plugin's items by kind, and what it says about the files that it passed over."""
    try:
        plugin = entry_point.load()
    except (Exception, SystemExit) as error:
        raise BrokenPluginError(f"it cannot be imported: {describe_exception(error)}") from error
    wanted = getattr(plugin, "CREATOR_API", API_VERSION)
    if wanted != API_VERSION:
        raise BrokenPluginError(f"it needs plugin API {wanted!r}; this Creator has {API_VERSION}")
    manager = _manager_for(plugin)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FormationWarning)
        offers = {kind: _call_hook(manager, kind) for kind in ITEM_TYPES}
    return offers, [str(w.message) for w in caught if issubclass(w.category, FormationWarning)]


def _manager_for(plugin: object) -> pluggy.PluginManager:
    # One manager for each plugin, so that a failure has one owner.
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(hookspecs)
    try:
        manager.register(plugin)
    except Exception as error:
        raise BrokenPluginError(f"a hook is wrong: {describe_exception(error)}") from error
    callers = manager.get_hookcallers(plugin) or []
    for caller in callers:
        # An optional hook may belong to a later Creator.
        if not caller.has_spec() and not all(impl.optionalhook for impl in caller.get_hookimpls()):
            nearest = near_matches(caller.name, _HOOK_NAMES, limit=1)
            advice = f"did you mean {nearest[0]}?" if nearest else f"use {', '.join(_HOOK_NAMES)}"
            raise BrokenPluginError(f"{caller.name} is not a hook; {advice}")
    implemented = {caller.name for caller in callers}
    for name in _HOOK_NAMES:
        if name not in implemented and hasattr(plugin, name):
            raise BrokenPluginError(f"{name} lacks the decorator @creator_core.hookimpl")
    if not implemented:
        raise BrokenPluginError("it has no function with the decorator @creator_core.hookimpl")
    return manager


def _call_hook(manager: pluggy.PluginManager, kind: str) -> list[Any]:
    name, wanted = f"creator_{kind}", ITEM_TYPES[kind]
    hook = getattr(manager.hook, name)
    items: list[Any] = []
    try:
        # pluggy drops a result of None, which here means a forgotten `return`.
        for result in hook() or [None] * len(hook.get_hookimpls()):
            if isinstance(result, str | bytes) or not isinstance(result, Iterable):
                raise BrokenPluginError(
                    f"{name} must return a list of {wanted.__name__}, not {result!r:.60}"
                )
            items.extend(result)
    except BrokenPluginError:
        raise
    except (Exception, SystemExit) as error:
        raise BrokenPluginError(f"{name} raised {describe_exception(error)}") from error
    for item in items:
        if not isinstance(item, wanted):
            raise BrokenPluginError(f"{name} gave {item!r:.60}, not a {wanted.__name__} instance")
        item_id = getattr(item, "id", None)
        if not isinstance(item_id, str) or not item_id.strip():
            raise BrokenPluginError(f"{name} gave an item whose id is {item_id!r}")
    return items
