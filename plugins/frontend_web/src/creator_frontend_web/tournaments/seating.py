"""The matches that a tournament's plan asks for, in any game."""

from collections.abc import Mapping, Sequence
from typing import Any

import creator_core as cc
from creator_core.store import are_rated_together
from creator_frontend_web.matches.match_json import AnyMatch
from creator_frontend_web.serving.bodies import fields
from creator_store.tournaments import COMPUTER, Tournament

PEOPLE = None, None


def pinned(host: cc.Host, game_id: str, asked: Mapping[str, Any], organiser: str) -> dict[str, Any]:
    """A round's settings as they are kept, unless they are no fair match of two that ends."""
    game, name = host.game(game_id), host.registry.games[game_id].name
    if not game.has_tournaments:
        raise cc.CreatorError(f"{name} has no tournaments: it does not say who has won.")
    if taken := [key for key in asked if key in game.seating(PEOPLE)]:
        raise cc.CreatorError(f'A tournament seats its own players, so leave out "{taken[0]}".')
    settings: dict[str, Any] = fields({**asked, **game.seating(PEOPLE)}, game.settings)
    state, _ = game.start(
        game.settings_for({**settings, **game.seating(PEOPLE)}, organiser, host.store)
    )
    if [seat.agent for seat in game.seats(state)] != list(PEOPLE):
        raise cc.CreatorError("A tournament's settings must seat two people.")
    if refusal := game.rating_refusal(state):
        need = cc.tr("A tournament needs rules that end.")
        raise cc.CreatorError(cc.joined([need, cc.as_sentence(refusal)]))
    return {**settings, **game.pinned(state)}


def match_for(host: cc.Host, tournament: Tournament, round: int, pair: Sequence[str]) -> AnyMatch:
    """A new match, not yet stored. It counts towards the organiser's limits."""
    plan = tournament.plan
    game, settings = host.game(plan.game), plan.settings[(round - 1) % len(plan.settings)]
    computers = [plan.computer if each == COMPUTER else None for each in pair]
    state, _ = game.start({**settings, **game.seating(computers)})
    match = host.seat(plan.game, state, tournament.organiser, auto=True)
    seats = zip(match.seats, pair, strict=True)
    match.owners = {seat.name: player for seat, player in seats if player != COMPUTER}
    match.notes.link, match.notes.tournament = True, tournament.id
    with match.changing():
        game.deal(match)
    clock = cc.TimeControl.parse(plan.clock) if plan.clock else None
    cc.Terms(clock=clock, public=True).bind(match)
    match.notes.rated = plan.rated and COMPUTER not in pair and are_rated_together(*pair)
    return match
