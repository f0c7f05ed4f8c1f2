"""What a browser is told. Of the pending choices, only `_own_pending` reads any."""

from typing import Any

import creator_core as cc
from creator_game_creation import engine, foresight, guide
from creator_game_creation.engine.messages import tr, trn
from creator_game_creation.game import Game
from creator_game_creation.web.previews import choice_text, preview, previews

CreationMatch = cc.HostedMatch[Game]

_LOGGED_STEPS = 12


def own_seats(match: CreationMatch, player: str | None) -> list[int]:
    """The people's seats that a player holds."""
    held = match.seats_of(player)
    return [at for at, seat in enumerate(match.seats) if seat.name in held and not seat.agent]


def game_view(match: CreationMatch, player: str | None) -> dict[str, Any]:
    """A `CreationView`."""
    game, own = match.state, own_seats(match, player)
    state, latest = game.state, game.history[-_LOGGED_STEPS:]
    waiting = () if match.aborted else game.waiting_for
    chooser = next((seat for seat in waiting if seat in own), None)
    you = own[0] if len(own) == 1 else chooser
    return {
        "phase_number": game.phase_number,
        "phase": state.phase.value,
        "turn": state.turn,
        "size": state.box.size,
        "seats": [_seat(match, at, seat, player) for at, seat in enumerate(match.seats)],
        "blocks": sorted(state.blocks),
        "block_names": list(map(engine.PlainWords(state.box).square, sorted(state.blocks))),
        "sphere": _piece(state.box, state.sphere),
        "winner": state.outcome and state.outcome.winner,
        "you": you,
        "goal": foresight.goal(state.box, you),
        "guide": _guide(game, chooser) if game.guided and own else None,
        "pending": _own_pending(game, own),
        "journeys": latest[-1].journeys if latest else [],
        "earlier_journeys": latest[-2].journeys if len(latest) > 1 else [],
        "passing": [] if match.aborted else game.passing,
        "steps": len(game.history),
        "log": [step.log_entry() for step in reversed(latest)],
        "chooser": chooser,
        "options": [] if chooser is None else previews(state, chooser),
        "may_accept": match.may_join(player),
        "may_advance": match.involves(player) and bool(match.thinkers) and match.due is None,
        "may_resign": not match.outcome and any(seat in state.living for seat in own),
        "may_rematch": match.may_rematch(player),
    }


def summary(match: CreationMatch, player: str) -> dict[str, str]:
    """One line of a player's list of games."""
    state = match.state.state
    own = own_seats(match, player)
    chooses = set(own) & set(match.state.waiting_for)
    is_out = own and not set(own) & set(state.living)
    if outcome := match.outcome:
        status = outcome
    elif is_out:
        status = tr("Turn {turn}, without you", turn=state.turn)
    elif chooses:
        status = tr("Turn {turn}, your choice", turn=state.turn)
    else:
        status = tr("Turn {turn}, waiting", turn=state.turn)
    if state.outcome and state.outcome.winner is not None and len(own) == 1:
        won = state.outcome.winner in own
        status = (
            tr("You won: {ending}", ending=status)
            if won
            else tr("You lost: {ending}", ending=status)
        )
    size = "\N{MULTIPLICATION SIGN}".join(map(str, state.box.size))
    title = trn("{size}, {count} player", "{size}, {count} players", len(state.players), size=size)
    return {"title": tr("The guided game") if match.state.guided else title, "status": status}


def _own_pending(game: Game, own: list[int]) -> dict[str, Any] | None:
    """People who share a screen share a player, so such a player is shown no choice."""
    if len(own) != 1 or own[0] not in game.pending:
        return None
    state, seat = game.state, own[0]
    return preview(state, seat, foresight.forecast(state, seat, game.pending[seat]))


def _guide(game: Game, chooser: int | None) -> dict[str, str | None]:
    if chooser is None:
        return {"choice": None, "words": guide.farewell(game.state) if game.state.outcome else ""}
    choice, words = guide.advice(game.state)
    return {"choice": choice_text(choice), "words": words}


def _seat(match: CreationMatch, at: int, seat: cc.Seat, viewer: str | None) -> dict[str, Any]:
    game, owner = match.state, match.owners.get(seat.name)
    player, gate = game.state.players[at], game.state.box.gates[at]
    return {
        **seat._asdict(),
        **_piece(game.state.box, player),
        "initials": gate.initials,
        "porch": gate.porch,
        "mouth": gate.mouth,
        "gate_open": game.state.is_open(at),
        "kind": game.seats[at],
        "life": player.life,
        "alive": player.alive,
        "yours": seat.name in match.seats_of(viewer) and not seat.agent,
        "open": not (owner or seat.agent or match.outcome) and match.by_link,
        "choosing": seat.owes and not seat.agent,
    }


def _piece(box: engine.Box, piece: engine.Player | engine.Sphere) -> dict[str, Any]:
    square, velocity = piece.square, piece.velocity
    return {
        "square": square,
        "velocity": velocity,
        "text": f"{engine.square_text(square)}, {engine.velocity_text(velocity)}",
        "words": engine.PlainWords(box).whereabouts(square, velocity),
    }
