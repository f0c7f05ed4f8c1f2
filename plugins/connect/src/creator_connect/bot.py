"""Watches the bot's inbox, and follows each match in it on a thread of its own."""

import threading

import creator_core as cc
from creator_connect.seat import Seat
from creator_connect.server import Json, RefusedError, Server, say
from creator_connect.thinker import Thinker

_MOST_MATCHES, _STAYED_AT = 16, 3
# A match that has stood for so long no longer counts as one, lest deserters shut everybody out.
_IDLE_SECONDS = 300
_WAIT = 10


class Bot:
    """It keeps nothing that the server does not, so it can be stopped and started at any time."""

    def __init__(self, server: Server, thinker: Thinker) -> None:
        self._server, self._thinker = server, thinker
        self._seats: dict[str, tuple[Seat, threading.Thread]] = {}
        self._listed: dict[str, Json] = {}

    def play(self) -> None:
        """Until the token is refused."""
        # Its author may just have played it, changed it, and be about to ask for a rematch.
        ended = [each for each in self._server.ask("matches")["matches"] if each["finished"]]
        for entry in ended[:_STAYED_AT]:
            self._sit_down(entry)
        inbox = self._server.ask("inbox")
        while True:
            self._listed = {each["id"]: each for each in inbox["matches"] + inbox["challenges"]}
            self._seats = {
                id: (seat, thread)
                for id, (seat, thread) in self._seats.items()
                if thread.is_alive() or (seat.is_over and id in self._listed)
            }
            for id, entry in self._listed.items():
                if id not in self._seats:
                    self._sit_down(entry)
            # An inbox holds the latest 100, and a turn changes which with no new revision.
            inbox = self._server.next("inbox", inbox["revision"], _WAIT) or self._server.ask(
                "inbox"
            )

    def _sit_down(self, entry: Json) -> None:
        seats = (seat for seat, _ in self._seats.values())
        busy = sum(not seat.is_over and seat.idle_seconds < _IDLE_SECONDS for seat in seats)
        seat = Seat(self._server, self._thinker, entry, is_welcome=busy < _MOST_MATCHES)
        thread = threading.Thread(target=self._follow, args=(entry["id"], seat), daemon=True)
        self._seats[entry["id"]] = seat, thread
        thread.start()

    def _follow(self, id: str, seat: Seat) -> None:
        try:
            seat.follow(lambda: id in self._listed or seat.idle_seconds < _IDLE_SECONDS)
        except RefusedError as refusal:
            if not seat.is_over:
                say(f"Left the match {id}: {refusal}", is_problem=True)
            seat.is_over = True
        except cc.CreatorError:
            pass  # The bot is shut out or stopping, which `play` reports.
