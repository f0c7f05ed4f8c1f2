"""Momentum, and three historical rule sets."""

import creator_core as cc
from creator_variants_builtin.historical import Adjudicated, Exact, ThreeQuarters
from creator_variants_builtin.momentum import Momentum


@cc.hookimpl
def creator_variants() -> list[cc.Variant]:
    """The four variants."""
    return [Momentum(), Exact(), ThreeQuarters(), Adjudicated()]
