"""The 53 formations of CREATOR: letters, numbers, shapes and symbols."""

from pathlib import Path

import creator_core as cc


@cc.hookimpl
def creator_formations() -> list[cc.Formation]:
    """Every file in the `formations` folder."""
    return cc.load_formations(Path(__file__).with_name("formations"))
