"""A match as one visitor sees it, and the types that the installed games declare for that."""

import logging
import typing
from collections.abc import Callable
from typing import Annotated, Any, NotRequired, TypedDict

import creator_core as cc
from creator_core import tr
from creator_core.frontend import SharedKeys, details_of, match_json
from creator_frontend_web.serving.errors import PageFailedError
from creator_frontend_web.serving.openapi import described, merged, one_of

DEFAULT_GAME = "creator"
"""The game of a request or a file that names none."""

AnyMatch = cc.HostedMatch[Any]
MatchReply = Annotated[dict[str, Any], one_of("Match")]
TurnReply = Annotated[dict[str, Any], one_of("Turn")]

_log = logging.getLogger(__name__)


def match_reply(match: AnyMatch, player: str | None, at: int | None = None) -> MatchReply:
    """The reply that shows a match. All who watch are sent the same one."""
    try:
        return match.once(match_json, player if match.involves(player) else None, at)
    except cc.CreatorError:
        raise
    except Exception as error:
        games = match.game.registry.games
        name, plugin = games[match.game_id].name, games.provider(match.game_id)
        _log.exception("%s (plugin %s) failed to show the match %s.", name, plugin, match.id)
        said = tr(
            "{game} (plugin {plugin}) cannot show this match. The server's log says why.",
            game=name,
            plugin=plugin,
        )
        raise PageFailedError(said) from error


def reply_types(host: cc.Host) -> dict[str, list[type]]:
    """What a `MatchReply` and a `TurnReply` may be."""
    games = host.games.items()
    return {
        "Match": [merged(f"{id} match", SharedKeys, g.view_type) for id, g in games],
        "Turn": list(dict.fromkeys(described(game.turn_type) for _, game in games)),
    }


def with_summaries(host: cc.Host, entry: type, *shared: type) -> type:
    """A list's entry, with the fields of `shared` classes, and a game's summary for `details`."""
    keys = {key: kind for it in (*shared, entry) for key, kind in typing.get_type_hints(it).items()}
    keys.pop("details", None)
    own = set(keys)
    for game in host.games.values():
        for key, kind in details_of(typing.get_type_hints(described(game.summary_type))).items():
            if key not in own:
                optional: Any = NotRequired[kind]
                keys[key] = optional if keys.get(key, optional) == optional else NotRequired[Any]
    named: Callable[..., type] = typing.cast("Any", TypedDict)
    made = named(entry.__name__, keys)
    made.__doc__ = entry.__doc__
    return made
