"""Ten picture formations for CREATOR."""

from pathlib import Path

import creator_core as cc

CREATOR_API = 1


@cc.hookimpl
def creator_formations() -> list[cc.Formation]:
    """One for each text file."""
    return cc.load_formations(Path(__file__).parent / "formations")
