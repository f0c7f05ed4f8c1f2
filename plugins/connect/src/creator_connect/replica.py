"""A match on the server, played again here so that an agent has its position and its history."""

import json
from collections.abc import Mapping

import creator_core as cc
from creator_connect.server import Json, Server, path_of


class Replica:
    """It follows turn by turn, and fetches the record only if it has missed some."""

    def __init__(self, server: Server, variants: Mapping[str, cc.Variant]) -> None:
        self._server, self._variants = server, variants
        self._played: cc.Match | None = None

    def at(self, match: Json) -> cc.Match:
        """As of a revision. Rules that differ here give a `RecordError` or `IllegalMoveError`."""
        played = self._played
        if played and match["plies"] == len(played.history) + 1:
            played = _after(played, match["last"])
        if not (played and _is_at(played, match)):
            played = self._fetched(match)
        if not _is_at(played, match):
            raise cc.RecordError(f"its rules {played.variant.id!r} differ from the server's")
        self._played = played
        return played

    def _fetched(self, match: Json) -> cc.Match:
        record = json.dumps(self._server.ask(f"{path_of(match['id'])}/record"))
        whole = cc.Record.loads(record, self._variants).match
        # The record may be of a later revision.
        turns = whole.history[: match["plies"]]
        position = turns[-1].after if turns else whole.start
        return cc.Match.resume(position, whole.variant, history=turns)


def _after(played: cc.Match, turn: Json) -> cc.Match:
    dice = cc.ScriptedDice([turn["roll"]])
    later = cc.Match.resume(played.position, played.variant, dice, history=played.history)
    later.roll()
    if move := turn["move"]:
        later.play(cc.Move.parse(f"{move['origin']}-{move['destination']}"))
    return later


def _is_at(played: cc.Match, match: Json) -> bool:
    return (len(played.history), str(played.position)) == (match["plies"], match["position"])
