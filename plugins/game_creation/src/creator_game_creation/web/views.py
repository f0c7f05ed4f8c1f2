"""What a browser is told. No pending choice is read here, not even the visitor's own."""

from typing import Any

import creator_core as cc
from creator_game_creation import engine
from creator_game_creation.game import HUMAN, Game
from creator_game_creation.web.previews import previews

Match = cc.HostedMatch[Game]

_LOGGED_STEPS = 12


def own_seats(match: Match, player: str | None) -> list[int]:
    """The people's seats that a player holds."""
    held = match.seats_of(player)
    return [at for at, seat in enumerate(match.seats) if seat.name in held and not seat.agent]


def game_view(match: Match, player: str | None) -> dict[str, Any]:
    """The whole game screen."""
    game, own, open_seats = match.state, own_seats(match, player), match.open_seats
    state, latest = game.state, game.history[-_LOGGED_STEPS:]
    chooser = next((seat for seat in game.waiting_for if seat in own), None)
    return {
        "id": match.id,
        "revision": match.revision,
        "phase_number": game.phase_number,
        "phase": state.phase.value,
        "turn": state.turn,
        "size": state.box.size,
        "seats": [_seat(game, seat, own, open_seats) for seat in range(len(game.seats))],
        "blocks": sorted(state.blocks),
        "sphere": _piece(state.sphere.square, state.sphere.velocity),
        "outcome": match.outcome,
        "journeys": latest[-1].journeys if latest else [],
        "log": [
            {"title": step.title, "text": " ".join(step.told) or "Nothing changes."}
            for step in reversed(latest)
        ],
        "chooser": chooser,
        "options": [] if chooser is None else previews(state, chooser),
        "may_accept": bool(open_seats) and not own,
        "may_advance": match.involves(player) and bool(match.thinkers) and match.due is None,
        "may_resign": not state.outcome and any(seat in state.living for seat in own),
        "failure": match.failure,
    }


def summary(match: Match, player: str) -> dict[str, str]:
    """One line of a player's list of games."""
    state = match.state.state
    chooses = set(own_seats(match, player)) & set(match.state.waiting_for)
    status = match.outcome or f"Turn {state.turn}, {'your choice' if chooses else 'waiting'}"
    size = "\N{MULTIPLICATION SIGN}".join(map(str, state.box.size))
    return {"title": f"{size}, {len(state.players)} players", "status": status}


def _seat(game: Game, seat: int, own: list[int], open_seats: list[str]) -> dict[str, Any]:
    player, gate = game.state.players[seat], game.state.box.gates[seat]
    return {
        **_piece(player.square, player.velocity),
        "name": gate.name,
        "porch": gate.porch,
        "kind": game.seats[seat],
        "life": player.life,
        "alive": player.alive,
        "yours": seat in own,
        "open": gate.name in open_seats,
        "choosing": seat in game.waiting_for and game.seats[seat] == HUMAN,
    }


def _piece(square: engine.Vector, velocity: engine.Vector) -> dict[str, Any]:
    text = f"{engine.square_text(square)}, {engine.velocity_text(velocity)}"
    return {"square": square, "velocity": velocity, "text": text}
