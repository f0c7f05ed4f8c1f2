"""What must hold of every revision of a hosted match."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from creator_core._errors import OutOfTurnError
from creator_core._host.game import AnyMatch
from creator_core._host.records import match_record
from creator_core._host.shown import shared_keys
from creator_core._message import Message
from creator_core.testing._samples import CheckError, require
from creator_core.testing._shapes import misfit


def as_json(value: Any, what: str) -> Any:
    """A value as it comes back from a database, or as a browser gets it."""
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise CheckError(f"has {what} that is not JSON: {error}") from None


def check_revision(match: AnyMatch, seed: int) -> None:
    """Its seats, its snapshot, and all that anybody is shown of it."""
    game, state, names = match.game, match.state, [seat.name for seat in match.seats]
    require(len(set(names)) == len(names), f"has two seats of one name: {names}")
    if match.outcome:
        require(not match.owing, "has a seat that owes a choice after the end")
    else:
        require(match.owing, "is not over, but no seat owes a choice")
    snapshot = as_json(game.snapshot(state), "a snapshot")
    require("version" in snapshot, 'has a snapshot without a "version"')
    for player in None, *match.owners.values():
        _check_view(match, player)
        summary = as_json(game.summary(match, player or ""), "a summary")
        require({"title", "status"} <= summary.keys(), "has a summary without a title and a status")
        _require_fit(summary, game.summary_type, "summary")
    with contextlib.suppress(OutOfTurnError):
        for turn in game.turns(state)[-1:]:
            _require_fit(as_json(game.view_turn(turn), "a turn's view"), game.turn_type, "turn")
    if not match.outcome:
        is_told = str(seed) in json.dumps(game.view(match, None)) + match_record(match, None)
        require(not is_told, "shows its seed, from which the rest of the match can be foretold")
    is_same = as_json(game.snapshot(state), "a snapshot") == snapshot
    require(is_same, "changes its state when it is only looked at")


def check_resumed(match: AnyMatch, resumed: AnyMatch) -> None:
    """A match that was just changed, against the same as another process reads it."""

    def told(each: AnyMatch) -> Any:
        views = [each.game.view(each, player) for player in (None, *each.owners.values())]
        return [each.seats, each.outcome, views]

    before, after = told(match), told(resumed)
    stored = [as_json(each.game.snapshot(each.state), "a snapshot") for each in (match, resumed)]
    is_same = stored[0] == stored[1] and as_json(before, "a view") == as_json(after, "a view")
    require(is_same, "is not the same once it is resumed from its snapshot")
    lost = min(set(_messages(before)) - set(_messages(after)), default="")
    require(not lost, f"stores the message {lost!r} as English: store facts, or `message_json`")


def _messages(value: Any) -> Iterator[Message]:
    if isinstance(value, Message):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _messages(part)


def _check_view(match: AnyMatch, player: str | None) -> None:
    view = as_json(match.game.view(match, player), "a view")
    require(isinstance(view, dict), "has a view that is not a JSON object")
    _require_fit(view, match.game.view_type, "view")
    for key, value in as_json(shared_keys(match, player), "a name").items():
        is_kept = key not in view or _keeps(key, view[key], value)
        require(
            is_kept, f"has {key!r} in its view, which is the host's key and holds {value!r:.80}"
        )


def _keeps(key: str, own: Any, hosts: Any) -> bool:
    """Whether a view's value says all that the host's does."""
    if key == "outcome":
        return bool(own) == bool(hosts)
    if key == "seats" and isinstance(own, list) and len(own) == len(hosts):
        pairs = zip(own, hosts, strict=True)
        return all(isinstance(a, Mapping) and a.items() >= b.items() for a, b in pairs)
    return bool(own == hosts)


def _require_fit(value: Any, wanted: type, what: str) -> None:
    fault = misfit(value, wanted, what)
    require(not fault, f"has a {what} that does not fit its `{what}_type`: {fault}")
