"""A player's matches, described without reading any of their turns."""

import contextlib
import logging
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import DamagedError, MissingPluginError, UnavailableError, UnknownIdError
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.store import StoredMatch
from creator_core._message import joined, tr

_FRIENDS = {"local": tr("A friend at this screen"), "link": tr("A friend by link")}
_USUAL = ("title", "status", "opponent", "result")

_log = logging.getLogger("creator")


@attrs.frozen(kw_only=True)
class ListedMatch:
    """A line of My matches."""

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
    out: bool = False
    """Whether it goes on without the player, who has resigned or been put out."""
    opponent: str = ""
    state: str = ""
    """Whose turn it is, or the result, in a few words."""
    result: str = ""
    """The ending as it is put to the player, if the game words that."""
    details: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    """Whatever else the game's summary has."""

    @property
    def formation(self) -> Formation | None:
        """What it is played on, if `details` have that."""
        shape = self.details.get("formation")
        if not (isinstance(shape, Mapping) and shape.keys() == {"id", "name", "grid"}):
            return None
        return Formation.from_grid(shape["id"], shape["name"], shape["grid"])

    @property
    def variant(self) -> str:
        """The id of its rules, if `details` have that."""
        return str(self.details.get("variant", ""))

    @property
    def variant_name(self) -> str:
        """The name of its rules, if `details` have that."""
        return str(self.details.get("variant_name", ""))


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
        except UnavailableError:
            raise
        except Exception as fault:  # noqa: BLE001 - one match must not take the list with it
            known = isinstance(fault, DamagedError)
            error = fault if known else DamagedError.of(match_id, tr("it cannot be described"))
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
        with contextlib.suppress(MissingPluginError, UnknownIdError):
            listed = _with_summary(listed, host.game(stored.game).outline(stored.snapshot))
        return attrs.evolve(listed, status=str(error), state=str(error), result=str(error))
    held, waiting = match.seats_of(player), bool(match.open_seats)
    own = [seat for seat in match.seats if seat.name in held and not seat.agent]
    owes = any(seat.owes for seat in own)
    others = [name for seat, name in match.labels.items() if seat not in held]
    listed = attrs.evolve(
        listed,
        ply=match.turn_count,
        mode=match.mode,
        opponent=joined(others, ", ") or _FRIENDS.get(match.mode, tr("The computer")),
        waiting=waiting,
        your_turn=owes and (match.game.simultaneous or not waiting),
        out=bool(own) and not (listed.finished or any(seat.playing for seat in own)),
    )
    listed = _with_summary(listed, match.game.summary(match, player))
    return attrs.evolve(listed, state=_state(listed, match))


def details_of(summary: Mapping[str, Any]) -> dict[str, Any]:
    """What a game's summary has beyond the keys that any may have."""
    return {key: value for key, value in summary.items() if key not in _USUAL}


def _with_summary(listed: ListedMatch, summary: Mapping[str, Any]) -> ListedMatch:
    usual = {key: summary[key] for key in _USUAL if summary.get(key)}
    return attrs.evolve(listed, **usual, details=details_of(summary))


def _state(listed: ListedMatch, match: HostedMatch[Any]) -> str:
    if listed.finished:
        return listed.result or listed.status
    if listed.out:
        return tr("You are out")
    if listed.waiting:
        return tr("Waiting for a friend")
    if listed.your_turn:
        return tr("Your turn")
    return tr("The computer's turn") if match.thinkers else tr("Their turn")
