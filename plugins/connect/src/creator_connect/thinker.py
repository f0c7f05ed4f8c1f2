"""Asks the agent. Only the command line names it, and only installed rules are played."""

import copy
import random
from collections.abc import Mapping

import creator_core as cc
from creator_connect.server import Json

# About as many moves as a side makes in most of a match.
_MOVES_TO_GO = 40
# The rest is for the network, and for an agent that runs a little over.
_OF_ITS_SHARE = 0.8
_PATIENCE_WITHOUT_A_CLOCK = 60.0


class Thinker:
    """The agent, and what it remembers of each opponent for as long as the command runs."""

    def __init__(
        self, runner: cc.AgentRunner, agent: str, variants: Mapping[str, cc.Variant]
    ) -> None:
        self._runner, self._agent, self.variants = runner, agent, variants
        self._memories: dict[str, cc.Memory] = {}

    def lacks(self, match: Json) -> str:
        """Why it cannot play a match; else nothing."""
        if match["game"] != "creator":
            return "an agent plays only CREATOR"
        if match["variant"]["id"] not in self.variants:
            return f"the rules {match['variant']['id']!r} are not installed here; add their plugin"
        return ""

    def memory_of(self, opponent: str) -> cc.Memory:
        """For a match that begins."""
        return copy.deepcopy(self._memories.get(opponent, {}))

    def choose(self, played: cc.Match, match: Json, memory: cc.Memory) -> tuple[cc.Move, cc.Memory]:
        """Its move for the roll that `match` has, and its memory after; or an `AgentError`."""
        seconds, patience = time_for(match["clock"], match["to_move"])
        asked = played.position, played.variant, match["roll"], played.history, random.Random()
        reply = self._runner.choose(
            self._agent, cc.Turn(*asked, seconds, memory), patience
        ).result()
        return reply.move, reply.memory

    def finish(self, ending: cc.Ending, opponent: str) -> None:
        """Tell it how a match ended, or raise `AgentError`."""
        self._memories[opponent] = self._runner.finish(self._agent, ending).result()


def time_for(clock: Json | None, side: str) -> tuple[float | None, float]:
    """The seconds that it is asked to take at most, and those after which it has failed."""
    if not clock or clock.get("days"):
        return None, _PATIENCE_WITHOUT_A_CLOCK
    left = min(clock["left"][side], clock.get("within", float("inf")))
    share = min(clock["left"][side] / _MOVES_TO_GO + clock.get("increment", 0), left / 2)
    return max(_OF_ITS_SHARE * share, 0.001), max(left, 1.0)
