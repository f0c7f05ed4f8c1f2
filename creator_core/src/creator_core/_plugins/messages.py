"""Everything that installed plugins have a player read."""

from collections.abc import Collection, Iterator
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from creator_core._language.extraction import Found, found_in, found_within
from creator_core._plugins.hookspecs import ITEM_TYPES, PROJECT
from creator_core._plugins.registry import Registry


def messages_of(registry: Registry, plugins: Collection[str]) -> Iterator[Found]:
    """Those in the packages of the plugins with these ids, and then those of their data."""
    points = (point for point in entry_points(group=PROJECT) if point.name in plugins)
    written = set()
    for package in sorted({point.module.partition(".")[0] for point in points}):
        spec = find_spec(package)
        for place in (spec.submodule_search_locations or [spec.origin or ""]) if spec else ():
            for found in found_in(Path(place)):
                written.add((found.context, found.source))
                yield found
    for kind in ITEM_TYPES:
        catalogue = getattr(registry, kind)
        for id in sorted(id for id in catalogue if catalogue.provider(id) in plugins):
            within = found_within(catalogue[id], f"{kind}/{id}")
            yield from (each for each in within if (each.context, each.source) not in written)


def built_in_messages(registry: Registry) -> Iterator[Found]:
    """Those of Creator itself."""
    return messages_of(registry, [it.id for it in registry.plugins if it.source == "built in"])
