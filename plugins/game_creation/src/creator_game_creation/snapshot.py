"""A game without its history, as the host stores it. It holds the secret choices."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import creator_core as cc
from creator_game_creation import engine
from creator_game_creation.game import Game
from creator_game_creation.step import Step, typed

# Version 1 has no `facts` in its steps.
_VERSION = 2


def snapshot(game: Game) -> dict[str, Any]:
    """All that play goes on from."""
    state = game.state
    return {
        "version": _VERSION,
        "size": state.box.size,
        "life": state.box.life,
        "seats": game.seats,
        "seed": game.seed,
        "players": [attrs.astuple(player) for player in state.players],
        "sphere": attrs.astuple(state.sphere),
        "blocks": sorted(state.blocks),
        "phase": state.phase.value,
        "turn": state.turn,
        "outcome": state.outcome and attrs.astuple(state.outcome),
        "phase_number": game.phase_number,
        "pending": typed(game.pending, state.box.players),
    }


def resume(data: Mapping[str, Any], steps: Sequence[Step]) -> Game:
    """The game that gave a snapshot."""
    if data["version"] > _VERSION:
        raise cc.RecordError(cc.tr("It was stored by a newer Creator."))
    state = engine.State(
        engine.Box(data["size"], len(data["seats"]), data["life"]),
        tuple(engine.Player(tuple(at), tuple(speed), life) for at, speed, life in data["players"]),
        engine.Sphere(*map(tuple, data["sphere"])),
        frozenset(map(tuple, data["blocks"])),
        engine.Phase(data["phase"]),
        data["turn"],
        data["outcome"] and engine.Outcome(*data["outcome"]),
    )
    seats, history = tuple(data["seats"]), cc.History(steps)
    game = Game(state, seats, data["seed"], history, {}, data["phase_number"])
    return game.with_typed(data["pending"], whole=False)
