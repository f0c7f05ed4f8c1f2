"""A player's matches, described without reading any of their turns."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._creator_game.game import CREATOR, as_shown
from creator_core._errors import DamagedError, MissingPluginError
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.store import StoredMatch
from creator_core._table.table import Table

_FRIENDS = {"local": "A friend at this screen", "link": "A friend by link"}

_log = logging.getLogger("creator")


@attrs.frozen(kw_only=True)
class ListedMatch:
    """A line of My matches. Those after `state` are only filled for CREATOR."""

    id: str
    game: str
    game_name: str
    finished: bool
    ply: int
    updated: float
    title: str = ""
    status: str = ""
    """The game's own words, or why it cannot be opened."""
    mode: str = ""
    waiting: bool = False
    your_turn: bool = False
    opponent: str = ""
    state: str = ""
    """Whose turn it is, or the result, in a few words."""
    formation: Formation | None = None
    variant: str = ""
    variant_name: str = ""
    result: str = ""


@attrs.frozen
class Listing:
    """Some of a player's matches."""

    matches: list[ListedMatch]
    damaged: dict[str, str]
    """What is wrong with each that cannot be read, by its id."""
    more: bool = False
    """Whether another page follows."""


def describe(host: Host, player: str, found: Mapping[str, Callable[[], StoredMatch]]) -> Listing:
    """Describe what `MatchStore.matches_of` gave."""
    listing = Listing([], {})
    for match_id, read in found.items():
        try:
            listing.matches.append(_listed(host, read(), player))
        except Exception as fault:  # noqa: BLE001 - one match must not take the list with it
            known = isinstance(fault, DamagedError)
            error = fault if known else DamagedError.of(match_id, "it cannot be described")
            _log.error("%s (%r)", error, fault.__cause__ or fault)
            listing.damaged[match_id] = str(error)
    return listing


def _listed(host: Host, stored: StoredMatch, player: str) -> ListedMatch:
    spec = host.registry.games.get(stored.game)
    listed = ListedMatch(
        id=stored.id,
        game=stored.game,
        game_name=spec.name if spec else stored.game,
        finished=stored.finished,
        ply=len(stored.turns),
        updated=stored.updated,
    )
    try:
        match = host.resume(stored)
    except MissingPluginError as error:
        return _without_plugin(listed, stored, str(error))
    held, summary = match.seats_of(player), match.game.summary(match, player)
    owing = [seat for seat in match.seats if seat.owes]
    others = [name for seat, name in match.names.items() if seat not in held]
    listed = attrs.evolve(
        listed,
        title=summary["title"],
        status=summary["status"],
        mode=match.mode,
        opponent=", ".join(others) or _FRIENDS.get(match.mode, "The computer"),
        waiting=bool(match.open_seats),
        your_turn=any(not seat.agent and seat.name in held for seat in owing),
    )
    if stored.game == CREATOR:
        listed = _of_creator(listed, match, held)
    return attrs.evolve(listed, state=_state(listed, match))


def _of_creator(listed: ListedMatch, match: HostedMatch[Table], held: list[str]) -> ListedMatch:
    table = as_shown(match)
    computers = [p.name or p.agent for p in table.players.values() if not p.is_human]
    result = f"{table.outcome}." if table.outcome else ""
    if table.outcome and table.outcome.winner and len(held) == 1:
        result = f"You {'won' if table.outcome.winner in held else 'lost'}: {result}"
    return attrs.evolve(
        listed,
        formation=table.formation,
        variant=table.variant.id,
        variant_name=table.variant.name,
        opponent=" and ".join(computers) or listed.opponent,
        your_turn=listed.your_turn and not listed.waiting,
        result=result,
    )


def _state(listed: ListedMatch, match: HostedMatch[Any]) -> str:
    if listed.finished:
        return listed.result or listed.status
    if listed.waiting:
        return "Waiting for a friend"
    if listed.your_turn:
        return "Your turn"
    return "The computer's turn" if match.thinkers else "Their turn"


def _without_plugin(listed: ListedMatch, stored: StoredMatch, reason: str) -> ListedMatch:
    listed = attrs.evolve(listed, status=reason, state=reason)
    if stored.game != CREATOR:
        return listed
    formation, variant = Formation.parse(stored.snapshot["formation"]), stored.snapshot["variant"]
    return attrs.evolve(
        listed,
        title=formation.title,
        formation=formation,
        variant=variant,
        variant_name=variant,
        result=reason,
    )
