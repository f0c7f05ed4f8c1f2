"""The plugin that registers the classic rules, as any other variant is registered."""

from creator_core._plugins.hookspecs import hookimpl
from creator_core._rules.variant import Variant


@hookimpl
def creator_variants() -> list[Variant]:
    """The published rules."""
    return [Variant()]
