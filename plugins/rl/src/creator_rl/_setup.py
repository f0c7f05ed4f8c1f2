"""Checking what an environment is asked for."""

import contextlib
import operator
from collections.abc import Iterator

import creator_core as cc
from creator_rl._actions import LONGEST

FORMATION, VARIANT, MAX_TURNS = "letter_A", "momentum", 400

_LIBRARIES = ("pettingzoo", "gymnasium", "pyspiel", "open_spiel")


def looked_up(
    variant: str | cc.Variant, *formations: str | cc.Formation
) -> tuple[cc.Variant, list[cc.Position]]:
    """The rules, and their start on each formation."""
    if not all(isinstance(each, str | cc.Formation) for each in formations):
        raise cc.CreatorError("A formation is an id or a Formation. Only a Batch takes a list.")
    registry = cc.discover()
    rules = expressible(registry.variants[variant] if isinstance(variant, str) else variant)
    shapes = (
        registry.with_own_formations(f).formations[f] if isinstance(f, str) else f
        for f in formations
    )
    return rules, [cc.Match(shape, rules).start for shape in shapes]


def expressible(variant: cc.Variant) -> cc.Variant:
    """`variant`, or a `CreatorError` if it may have moves that are no actions."""
    rules = variant.rule_data()
    longest = max(max(each, default=0) for each in rules.distances)
    if "legal_moves" in rules.coded or longest > LONGEST:
        problem = f"moves of {longest} squares" if longest > LONGEST else "its own legal_moves"
        raise cc.CreatorError(
            f"The variant {variant.id} ({variant.name}) cannot be expressed: it has {problem}, "
            f"and an action is a straight move of up to {LONGEST} squares."
        )
    return variant


def positive(name: str, number: int) -> int:
    """`number`, or a `CreatorError`."""
    with contextlib.suppress(TypeError):
        if operator.index(number) > 0:
            return operator.index(number)
    raise cc.CreatorError(f"{name} must be a whole number from 1, not {number!r}.")


@contextlib.contextmanager
def needs_extra() -> Iterator[None]:
    """Say how to get a library that is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _LIBRARIES:
            raise
        ways = 'use `uv run --extra rl`, or run: pip install ".[rl]"'
        advice = f"{error.name} is missing. In a clone of Creator, {ways}"
        raise ModuleNotFoundError(advice, name=error.name) from None
