"""The bot's part in one match, from the challenge to the result."""

import time
from collections.abc import Callable

import creator_core as cc
from creator_connect.replica import Replica
from creator_connect.server import Json, RefusedError, Server, path_of, say
from creator_connect.thinker import Thinker

# With a clock, a connection that has died in silence must soon be noticed.
_WAIT_ON_A_CLOCK, _WAIT = 3, 25


class Seat:
    """What it does follows from the latest revision alone, so it can begin at any of them."""

    def __init__(self, server: Server, thinker: Thinker, entry: Json, *, is_welcome: bool) -> None:
        """`entry` is the inbox's; or that in the list of matches, of one that is over."""
        self._server, self._thinker, self._is_welcome = server, thinker, is_welcome
        self._path, self._opponent = path_of(entry["id"]), ", ".join(entry.get("opponents", ()))
        self._replica = Replica(server, thinker.variants)
        self._memory = thinker.memory_of(self._opponent)
        self._chosen: dict[int, cc.Move] = {}
        self._failure = ""
        self._changed = time.monotonic()
        self.is_over = bool(entry.get("finished"))

    @property
    def idle_seconds(self) -> float:
        """Since the match last changed."""
        return time.monotonic() - self._changed

    def follow(self, is_wanted: Callable[[], bool]) -> None:
        """Play; and stay after the end, for a rematch. In a silence, go unless it `is_wanted`."""
        match = self._server.ask(self._path)
        self._failure = self._thinker.lacks(match)
        while True:
            if match["outcome"] and not self.is_over:
                self._conclude(match)
            if self.is_over and (self._failure or not _may_have_a_rematch(match)):
                return
            if news := self._step(match):
                match, self._changed = news, time.monotonic()
            elif not is_wanted():
                return

    def _step(self, match: Json) -> Json:
        """The revision that follows, or nothing after a silence."""
        if (offer := match["offer"]) and offer["asks_you"]:
            return self._act(match, "accept" if offer["kind"] == "rematch" else "decline")
        if match["can_join"]:
            if not self._is_welcome:
                self._failure = self._failure or "it is playing as many matches as it can"
            return self._act(match, "decline" if self._failure else "join")
        if match["can_resign"] and not match["waiting"]:
            move = None if self._failure else self._move(match)
            if self._failure:
                return self._act(match, "resign")
            if move:
                return self._play(match, move)
            if match["next"] == "roll" and match["sides"][match["to_move"]]["yours"]:
                return self._act(match, "roll")
        is_timed = match["clock"] and not (self.is_over or match["clock"].get("days"))
        seconds = _WAIT_ON_A_CLOCK if is_timed else _WAIT
        return self._server.next(self._path, match["revision"], seconds)

    def _move(self, match: Json) -> cc.Move | None:
        """If one is due. The agent is asked once a turn, however often the move must be sent."""
        try:
            played = self._replica.at(match)
            if match["next"] == "move" and match["plies"] not in self._chosen:
                move, self._memory = self._thinker.choose(played, match, self._memory)
                self._chosen = {match["plies"]: move}
        except (cc.AgentError, cc.IllegalMoveError, cc.RecordError) as error:
            self._failure = str(error)
        return self._chosen.get(match["plies"])

    def _play(self, match: Json, move: cc.Move) -> Json:
        try:
            return self._act(match, "move", move=str(move), auto_roll=True)
        except RefusedError as refusal:
            self._failure = f"the server refused its move {move}: {refusal}"
            return self._server.ask(self._path)

    def _act(self, match: Json, action: str, **details: object) -> Json:
        try:
            body = {"revision": match["revision"], **details}
            return self._server.ask(f"{self._path}/{action}", body)
        except RefusedError as refusal:
            # It was taken before its reply was lost, or something else came first.
            if refusal.code != "stale":
                raise
        return self._server.ask(self._path)

    def _conclude(self, match: Json) -> None:
        self.is_over = True
        address = f"{self._server.url}/{self._path.replace('matches', 'match', 1)}"
        about = f"{_opponent_in(match) or self._opponent or 'a nameless player'}, {match['title']}"
        own = next((seat["name"] for seat in match["seats"] if seat["yours"]), None)
        why = f" The reason: {self._failure.rstrip('.')}." if self._failure else ""
        if own is None or match["aborted"]:
            word = "Declined" if why and not own else "No result against"
            say(f"{word} {about}.{why or ' ' + match['remark']} {address}")
        elif self._thinker.lacks(match):
            say(f"Resigned against {about}.{why} {address}")
        else:
            winner, reason = match["outcome"]["winner"], match["outcome"]["reason"]
            lost = "Resigned" if reason == "resignation" else "Lost"
            word = "Drew" if winner is None else "Won" if winner == own else lost
            say(f"{word} against {about}, at turn {match['plies']} ({reason}).{why} {address}")
            if not self._failure:
                self._tell(match, cc.Team(own), cc.Outcome(winner and cc.Team(winner), reason))

    def _tell(self, match: Json, team: cc.Team, outcome: cc.Outcome) -> None:
        try:
            played = self._replica.at(match)
            told = team, played.position, played.variant, outcome, played.history, self._memory
            self._thinker.finish(cc.Ending(*told), self._opponent)
        except (cc.AgentError, cc.IllegalMoveError, cc.RecordError) as error:
            say(f"The agent was not told that ending: {error}", is_problem=True)


def _opponent_in(match: Json) -> str:
    """The label of one who has a name, or a computer's id."""
    others = (seat for seat in match["seats"] if not seat["yours"])
    return ", ".join(
        filter(None, (it["agent"] or match["labels"].get(it["name"]) for it in others))
    )


def _may_have_a_rematch(match: Json) -> bool:
    return bool(match["offer"]) or "rematch" in match["can_offer"]
