"""Tells those who follow a match of each change: by a long poll's reply, or on a WebSocket."""

import functools
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

import creator_core as cc
from creator_frontend_web.answers import NO_NEWS, Answer
from creator_frontend_web.api.match_json import CREATOR, AnyMatch, match_answer
from creator_frontend_web.errors import InvalidError, RequestError, error_answer
from creator_frontend_web.later import ASIDE, PUSH, Later
from creator_frontend_web.site import Site
from creator_store import devices
from creator_store.clients import Client
from creator_store.schema import matches
from creator_store.waiting import Waiter

Deliver = Callable[[float, Answer], None]

_NO_REVISION = -2
# More than a transaction takes, or than the clocks of a database's machines differ.
_OVERLAP_SECONDS = 15


@dataclass(eq=False, slots=True)
class _Follower:
    match_id: str
    client: Client
    deliver: Deliver
    at: int | None = None
    is_socket: bool = False


class News:
    """A change made in this process is handed over as it was saved, with no second read."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._room = site.store.watcher.room(matches, site.host.open)
        self._present: dict[_Follower, Callable[[], None]] = {}
        self._looked = time.time()
        site.host.listen(lambda match: self._room.announce(match.id, match.revision, lambda: match))

    def announce(self, revisions: Mapping[str, int]) -> None:
        """Tell of changes that were stored past the host, by match."""
        for match_id, revision in revisions.items():
            self._room.announce(match_id, revision)

    def shut_out_ended(self) -> None:
        """Stop treating as players those whose cookies have ended. Call it each second."""
        since, now = self._looked, time.time()
        if self._present:
            database = self._site.store.database
            if ended := set(devices.ended_since(database, min(since, now) - _OVERLAP_SECONDS)):
                for follower in list(self._present):
                    if follower.client.device in ended:
                        self._shut_out(follower)
        self._looked = now

    def poll(
        self, client: Client, match_id: str, after: int, seconds: float, at: int | None = None
    ) -> Later:
        """Answer with the match once its revision differs; else, after `seconds`, with no news."""
        reply: Future[Answer] = Future()

        def deliver(_revision: float, answer: Answer) -> None:
            with suppress(InvalidStateError):  # An earlier change has answered.
                reply.set_result(answer)

        held = self._follow(_Follower(match_id, client, deliver, at), after)
        return Later(reply, lambda: NO_NEWS, held, seconds)

    def stream(self, environ: WSGIEnvironment, client: Client, match_id: str) -> Later:
        """Push the match down a request's WebSocket, now and at each change; and who is there."""
        if PUSH not in environ:
            raise InvalidError("This server has no WebSockets. Poll with ?after= instead.")
        push, presence = environ[PUSH], self._site.presence
        follower = _Follower(match_id, client, push, is_socket=True)
        held = self._follow(follower, _NO_REVISION)

        def tell_who_is_there() -> None:
            with suppress(cc.CreatorError, RequestError):
                if (match := self._site.host.open(match_id)).by_link:
                    push(ASIDE, Answer.json({"present": presence.seats_present(match)}))

        held.callback(presence.listen(match_id, tell_who_is_there))
        return Later(Future(), lambda: NO_NEWS, held)

    def _follow(self, follower: _Follower, seen: int) -> ExitStack:
        match_id, client = follower.match_id, follower.client
        if not match_id.isprintable():
            self._site.host.open(match_id)  # It raises.

        waiter = Waiter(match_id, seen, functools.partial(self._tell, follower))
        with ExitStack() as held:
            held.callback(self._site.waiting.take(client))
            held.callback(self._room.leave, waiter)
            if client.player:
                self._present[follower] = self._site.presence.arrive(match_id, client.player)
                held.callback(self._depart, follower)
            self._room.enter(waiter)
            return held.pop_all()

    def _depart(self, follower: _Follower) -> None:
        if leave := self._present.pop(follower, None):
            leave()

    def _shut_out(self, follower: _Follower) -> None:
        """A poll goes on as a watcher's. A socket closes, and its page asks who it is now."""
        self._depart(follower)
        follower.client = follower.client._replace(player=None, device="")
        if follower.is_socket:
            follower.deliver(float("inf"), NO_NEWS)

    def _tell(self, follower: _Follower, news: Callable[[], AnyMatch]) -> None:
        try:
            match, device = news(), follower.client.device
            # Only other games have secrets, which a device loses the moment that it is signed out.
            may_be_secret = device and match.game_id != CREATOR
            if may_be_secret and not devices.player_of(self._site.store.database, device):
                self._shut_out(follower)
            answer = match_answer(match, follower.client.player, follower.at)
            follower.deliver(match.revision, answer)
        except cc.StaleError:
            self._tell(follower, lambda: self._site.host.open(follower.match_id))
        except Exception as error:  # noqa: BLE001 - it must not reach whoever made the change
            follower.deliver(float("inf"), error_answer(error))
