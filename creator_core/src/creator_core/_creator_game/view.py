"""What a player is shown of a match of CREATOR, and its line in their list."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from creator_core._board.formation import Formation
from creator_core._board.team import Team
from creator_core._coaching.adviser import Adviser
from creator_core._coaching.as_shown import as_shown
from creator_core._coaching.finisher import Finisher
from creator_core._creator_game.finale import Finale
from creator_core._creator_game.values import (
    BoardJson,
    FormationJson,
    OpponentJson,
    VariantJson,
    board_json,
    formation_json,
    opponent_json,
    square_names,
    variant_json,
)
from creator_core._host.game import HostedMatch
from creator_core._message import listed, tr
from creator_core._rules.values import Outcome
from creator_core._table.names import Names
from creator_core._table.table import Table
from creator_core._table.view import View, with_full_stop

CreatorMatch = HostedMatch[Table]

_WAITING = tr("Waiting for the second player.")


class FinaleJson(TypedDict):
    """The ending as you are told of it, and the squares to light up.

    `onward` labels the one way on, which is `climb`, against `next_opponent`. It may be empty.
    """

    headline: str
    detail: str
    lit: Sequence[str]
    sound: str
    next_opponent: OpponentJson | None
    onward: str


class CreatorView(BoardJson):
    """A match of CREATOR, after `ply` of its `plies` turns.

    `position` is the text that `Position.parse` reads. `next` is the action for you to post now,
    and `destinations` are empty unless that is `move`. `prompt` is `status` as it is put to you.
    `resigns_as` is the team that `resign` would give up. `finishing` says that a quick finish is
    under way, and `may_be_decided` that it is worth asking for one.
    """

    position: str
    plies: int
    formation: FormationJson
    variant: VariantJson
    status: str
    prompt: str
    warning: str
    next: Literal["roll", "move", "computer", "finish"] | None
    finale: FinaleJson | None
    resigns_as: Team | None
    finishing: bool
    may_be_decided: bool
    can_undo: bool
    can_redo: bool
    can_hint: bool
    can_analyse: bool


class CreatorSummary(TypedDict):
    """A match of CREATOR in a list. `opponent` names any computers."""

    title: str
    status: str
    opponent: str
    result: str
    formation: FormationJson
    variant: str
    variant_name: str


def view_json(match: CreatorMatch, player: str | None, at: int | None = None) -> dict[str, Any]:
    """A `CreatorView`, now or as it was after `at` turns. Only the dice to come are secret."""
    teams, (table, view, waiting, for_all) = match.seats_of(player), match.once(_for_all, at)
    action = _next_action(match, teams) if view.ply == view.plies and not waiting else None
    advised = bool(teams or table.outcome) and Adviser.may_ask(match, player)
    # Whoever watches two computers holds their seats, but only to drive them.
    own = [team for team in teams if table.players[Team(team)].is_human]
    is_stuck = bool(table.agent_to_move and match.failure)
    names = Names.of(table, teams)
    last, marks = for_all["last"], for_all["marks"]
    prompt = _WAITING if waiting else names.retold(view.prompt(teams, failed=is_stuck))
    return {
        **for_all,
        "sides": {
            team: {**side, "label": names.sides[team], "yours": team in own}
            for team, side in for_all["sides"].items()
        },
        "last": last and {**last, "description": names.retold(last["description"])},
        "marks": [{**each, "description": names.retold(each["description"])} for each in marks],
        "notice": names.retold(view.notice),
        "warning": names.retold(view.warning),
        "destinations": for_all["destinations"] if action == "move" else {},
        "next": action,
        "prompt": prompt,
        "finale": view.outcome and _finale_json(Finale.of(match, player)),
        "resigns_as": table.resigning_team(own) if own and not table.outcome else None,
        "can_undo": bool(teams) and not match.by_link and view.can_undo,
        "can_redo": bool(teams) and view.can_redo,
        "can_hint": advised and action == "move",
        "can_analyse": advised,
        "may_be_decided": advised and Finisher.may_be_decided(match),
    }


def summary_json(match: CreatorMatch, player: str) -> CreatorSummary:
    """The formation and the rules, and the turn or the result."""
    table, held, outcome = match.state, match.seats_of(player), match.outcome
    shown = as_shown(match) if outcome else table
    status: str = _turn(len(table.history) + 1)
    if shown.outcome:
        status = _result(shown.outcome, Names.of(shown, held))
    computers = [each.name or each.agent for each in table.players.values() if not each.is_human]
    return {
        "title": table.formation.title,
        "status": status,
        "opponent": listed(computers) if computers else "",
        "result": with_full_stop(status) if shown.outcome else "",
        "formation": formation_json(table.formation),
        "variant": table.variant.id,
        "variant_name": table.variant.name,
    }


def _result(outcome: Outcome, names: Names) -> str:
    """The usual ending needs no reason, in a line that has the shape and the opponent."""
    if names.you and outcome.winner and outcome.reason == "formation":
        return tr("You won") if outcome.winner is names.you else tr("You lost")
    return names.retold(str(outcome))


def outline_json(snapshot: Mapping[str, Any]) -> dict[str, Any]:
    """What a list says of a match whose variant is not installed."""
    formation, variant = Formation.parse(snapshot["formation"]), snapshot["variant"]
    shape = formation_json(formation)
    return {
        "title": formation.title,
        "formation": shape,
        "variant": variant,
        "variant_name": variant,
    }


def _for_all(match: CreatorMatch, at: int | None) -> tuple[Table, View, bool, dict[str, Any]]:
    table = as_shown(match)
    view, waiting = table.view(at), bool(match.open_seats)
    keys = {
        **board_json(view),
        "position": str(view.position),
        "plies": view.plies,
        "formation": formation_json(table.formation),
        "variant": variant_json(table.variant),
        "status": _WAITING if waiting else view.status,
        "finishing": table.finishing,
    }
    return table, view, waiting, keys


@functools.lru_cache(maxsize=1024)  # Every reply asks for a summary, to have its title.
def _turn(number: int) -> str:
    return tr("Turn {turn}", turn=number)


def _next_action(match: CreatorMatch, teams: list[str]) -> str | None:
    """What the holder of `teams` is to post now: for their own turn, or their computer rival's."""
    table = match.state
    if not teams or match.outcome or (match.due is not None and not match.failure):
        return None
    if table.finishing:
        return "finish"
    if table.position.to_move not in teams and not table.agent_to_move:
        return None
    if table.pending_roll is None:
        return "roll"
    return "computer" if table.agent_to_move else "move"


def _finale_json(finale: Finale | None) -> FinaleJson | None:
    if finale is None:
        return None
    return {
        "headline": finale.headline,
        "detail": finale.detail,
        "lit": square_names(finale.lit),
        "sound": finale.sound,
        "next_opponent": opponent_json(finale.next_opponent) if finale.next_opponent else None,
        "onward": finale.onward,
    }
