"""What the routes of one process share."""

import collections
import logging
from concurrent.futures import ThreadPoolExecutor
from wsgiref.types import WSGIEnvironment

from flask import request

import creator_core as cc
from creator_frontend_web.bodies import Body, read_body
from creator_frontend_web.cookies import VISITOR_COOKIE, Cookie, new_secret, visitors
from creator_frontend_web.people.presence import Presence
from creator_frontend_web.player_tags import note_player, require_expected
from creator_frontend_web.upkeep import Upkeep
from creator_store import devices
from creator_store.clients import Client, asking, network_of
from creator_store.limits import Limits
from creator_store.shares import Share
from creator_store.store import SqlStore

_MOST_WAITING_PER_VISITOR = 500
_MOST_QUESTIONS, _MOST_QUESTIONS_PER_VISITOR = 1024, 32
# Eight of the longest records, or hundreds of ordinary ones.
_MOST_RECORD_TURNS = 160_000
_PAGE_THREADS_BESIDE_WAITERS = 64
_REMEMBERED_ADDRESSES = 20_000

_log = logging.getLogger("creator_frontend_web")


class Site:
    """The host, its store, and the share of each scarce thing."""

    def __init__(
        self,
        registry: cc.Registry,
        runner: cc.AgentRunner,
        store: SqlStore,
        limits: Limits,
        dice: cc.Dice | None,
        seed: int | None,
    ) -> None:
        self.registry, self.store, self.limits = registry, store, limits
        self.cookie_name = f"{VISITOR_COOKIE}_{devices.site_id(store.database)}"
        self._runner = runner
        self._addresses: collections.OrderedDict[str, str] = collections.OrderedDict()
        self.host = cc.Host(
            registry,
            runner,
            store,
            report=_log.warning,
            group_of=lambda player: self._addresses.get(player, player),
            dice=dice,
            seed=seed,
        )
        self.waiting = Share("are waiting for news", limits.max_waiting, _MOST_WAITING_PER_VISITOR)
        self.questions = Share(
            "questions wait for the computer", _MOST_QUESTIONS, _MOST_QUESTIONS_PER_VISITOR
        )
        self.records = Share("files are being opened or downloaded", _MOST_RECORD_TURNS)
        page_threads = limits.max_waiting_threads + _PAGE_THREADS_BESIDE_WAITERS
        self.page_requests = Share("requests wait for a plugin's page", page_threads)
        self.page_lane = ThreadPoolExecutor(page_threads, "page")
        self.short_records = ThreadPoolExecutor(1, "short record")
        self.long_records = ThreadPoolExecutor(1, "long record")
        self.presence = Presence(store.database)
        self.network_host = ""
        """The address and port at which the same network reaches the server, if it can."""
        self.upkeep = Upkeep(self.host, self.presence.exchange, store.database.consolidate)

    def cookie(self, environ: WSGIEnvironment) -> Cookie | None:
        """The visitor's cookie that counts here, whether or not it has ended."""
        return visitors(environ.get("HTTP_COOKIE", ""), self.cookie_name)

    def client(self, environ: WSGIEnvironment | None = None, *, admit: bool = False) -> Client:
        """Who made a request, by default Flask's current one. With `admit`, they get a cookie."""
        environ = environ or request.environ
        cookie = self.cookie(environ)
        player = devices.player_of(self.store.database, cookie.device) if cookie else None
        require_expected(environ, player)
        if admit:
            if cookie is None:
                cookie = Cookie.of(VISITOR_COOKIE, new_secret())
            elif player is None:
                cookie = cookie.followed(self.cookie_name)
            cookie.give(renewing=player is not None)
            player = player or cookie.device
        address = network_of(environ.get("REMOTE_ADDR") or "")
        client = Client(player, address, cookie.device if cookie and player else "")
        asking.set(client)
        note_player(environ, player)
        if player:
            self.note_address(player, client.address)
        return client

    def player(self, *, admit: bool = False) -> cc.PlayerStore:
        """The store of whoever made Flask's current request."""
        return cc.PlayerStore(self.host, self.client(admit=admit).player)

    def body(self) -> Body:
        """The JSON object of Flask's current request."""
        return read_body(request.environ, self.limits)

    def note_address(self, player: str, address: str) -> None:
        """Have a player's computers take their turns for workers as this address's."""
        self._addresses[player] = address
        if len(self._addresses) > _REMEMBERED_ADDRESSES:
            self._addresses.popitem(last=False)

    def runner_for(self, client: Client) -> cc.AgentRunner:
        """The workers, for a job that takes its turn as this client's."""
        return self._runner.on_behalf_of(("group", client.address), client.player)

    def close(self) -> None:
        """Stop the threads. What is due stays stored, for the next process."""
        self.upkeep.stop()
        for lane in self.page_lane, self.short_records, self.long_records:
            lane.shutdown(wait=False, cancel_futures=True)
        self.store.watcher.stop()
