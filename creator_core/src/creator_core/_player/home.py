"""The store in which the player at this computer is kept."""

from creator_core._host.store import LastingStore
from creator_core._plugins.registry import Registry


def open_store(registry: Registry) -> LastingStore:
    """The first that is installed; or a `CreatorError` that says why there is none."""
    registry.stores.require_any()
    store: LastingStore = next(iter(registry.stores.values())).open()
    return store
