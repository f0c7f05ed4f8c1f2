"""Momentum, and three historical rule sets."""

import creator_core as cc
from creator_variants_builtin.historical import Adjudicated, Exact, ThreeQuarters
from creator_variants_builtin.momentum import Momentum

__all__ = ["Momentum"]  # For third-party variants to build on.


@cc.hookimpl
def creator_variants() -> list[cc.Variant]:
    """The four variants."""
    return [Momentum(), Exact(), ThreeQuarters(), Adjudicated()]
