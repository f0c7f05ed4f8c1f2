"""What a browser is told. No pending choice is read here, not even the visitor's own."""

from collections import deque
from itertools import pairwise
from typing import Any

from creator_game_creation import engine
from creator_game_creation.game import Game
from creator_game_creation.web.previews import previews
from creator_game_creation.web.table import Table
from creator_game_creation.web.tables import Stored

_LOGGED_PHASES = 12


def game_view(stored: Stored, visitor: str) -> dict[str, Any]:
    """The whole game screen."""
    table = stored.table
    state = table.game.state
    choosers = _choosers(table, visitor)
    return {
        "id": stored.id,
        "revision": stored.revision,
        "phase_number": table.phase_number,
        "phase": state.phase.value,
        "turn": state.turn,
        "size": state.box.size,
        "seats": [_seat(table, seat, visitor) for seat in range(len(table.owners))],
        "blocks": sorted(state.blocks),
        "sphere": _piece(state.sphere.square, state.sphere.velocity),
        "outcome": engine.outcome_text(state) if state.outcome else None,
        "journeys": [
            {"seat": event.seat if event.kind == "move" else None, "path": event.path}
            for event in table.game.events
            if event.kind in {"move", "sphere"}
        ],
        "log": _log(table.game),
        "chooser": choosers[0] if choosers else None,
        "options": previews(state, choosers[0]) if choosers else [],
        "may_accept": table.may_accept(visitor),
        "may_advance": table.may_advance(visitor),
    }


def summary(stored: Stored, visitor: str) -> dict[str, str]:
    """One line of the visitor's list of games."""
    state = stored.table.game.state
    if state.outcome:
        status = engine.outcome_text(state)
    elif _choosers(stored.table, visitor):
        status = f"Turn {state.turn}, your choice"
    else:
        status = f"Turn {state.turn}, waiting"
    size = "\N{MULTIPLICATION SIGN}".join(map(str, state.box.size))
    return {"id": stored.id, "title": f"{size}, {len(state.players)} players", "status": status}


def _choosers(table: Table, visitor: str) -> list[int]:
    return [seat for seat in table.people_to_choose if table.owners[seat] == visitor]


def _seat(table: Table, seat: int, visitor: str) -> dict[str, Any]:
    state = table.game.state
    player, gate = state.players[seat], state.box.gates[seat]
    return {
        **_piece(player.square, player.velocity),
        "name": gate.name,
        "porch": gate.porch,
        "kind": table.game.seats[seat],
        "life": player.life,
        "alive": player.alive,
        "yours": table.owners[seat] == visitor,
        "open": seat in table.open_seats,
        "choosing": seat in table.people_to_choose,
    }


def _piece(square: engine.Vector, velocity: engine.Vector) -> dict[str, Any]:
    text = f"{engine.square_text(square)}, {engine.velocity_text(velocity)}"
    return {"square": square, "velocity": velocity, "text": text}


def _log(game: Game) -> list[dict[str, str]]:
    """The latest phases, newest first."""
    latest = list(deque(game.replay(), maxlen=_LOGGED_PHASES + 1))
    return [
        {
            "title": f"Turn {before.turn}, {before.phase.value}",
            "text": " ".join(event.text for event in events) or "Nothing changes.",
        }
        for (before, _), (_, events) in reversed(list(pairwise(latest)))
    ]
