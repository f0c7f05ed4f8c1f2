"""What the routes of one process share."""

import asyncio
import collections
import contextlib
import itertools
import logging
from concurrent.futures import ThreadPoolExecutor

import creator_core as cc
from creator_core import tr
from creator_frontend_web.serving.allowance import Allowance
from creator_frontend_web.serving.assets import Assets
from creator_frontend_web.serving.cookies import VISITOR_COOKIE
from creator_frontend_web.serving.door import Door
from creator_frontend_web.serving.game_screens import GameScreens
from creator_frontend_web.serving.last_visits import LastVisits
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.pace import Pace
from creator_frontend_web.serving.presence import Presence
from creator_frontend_web.serving.rate_limit import RateLimit
from creator_frontend_web.serving.shares import Share
from creator_frontend_web.serving.upkeep import Upkeep
from creator_store import devices, heartbeat, schema
from creator_store.store import SqlStore

# They wait only for the database. Those that wait together share one commit.
_THREADS = 24
_MOST_WAITING_PER_VISITOR = 500
_MOST_QUESTIONS, _MOST_QUESTIONS_PER_VISITOR = 1024, 32
# Eight of the longest records, or hundreds of ordinary ones.
_MOST_RECORD_TURNS = 160_000
# Each holds one of the threads while a worker pairs.
_MOST_PAIRINGS = 8
_MOST_REPLAYS, _MOST_REPLAYS_PER_VISITOR = 32, 3
_MOST_WATCHED_TURNS = 8
_PAGE_THREADS_BESIDE_WAITERS = 64
_REMEMBERED_ADDRESSES = 20_000
_WRONG_CODES_A_MINUTE = 10
_ROUNDS_A_CONSOLIDATION = 4

_log = logging.getLogger("creator_frontend_web")


class Site:
    """The host, its store, and the share of each scarce thing."""

    def __init__(
        self,
        registry: cc.Registry,
        runner: cc.AgentRunner,
        store: SqlStore,
        limits: ServerLimits,
        dice: cc.Dice | None,
        seed: int | None,
    ) -> None:
        self.registry, self.store, self.limits = registry, store, limits
        self.cookie_name = f"{VISITOR_COOKIE}_{devices.site_id(store.database)}"
        folders = {id: game.folder for id, game in registry.games.items() if game.folder}
        self.assets, self.runner = Assets(folders), runner
        self.screens: dict[str, GameScreens] = {}
        """By game. The application fills it."""
        self._addresses: collections.OrderedDict[str, str] = collections.OrderedDict()
        store.serve_visitors(lambda player: self._addresses.get(player, ""))
        self.host = cc.Host(
            registry,
            runner,
            store,
            report=_log.warning,
            group_of=lambda player: self._addresses.get(player, player),
            dice=dice,
            seed=seed,
        )
        self.waiting = Share(
            tr("Too many are waiting for news."), limits.max_waiting, _MOST_WAITING_PER_VISITOR
        )
        self.questions = Share(
            tr("Too many questions wait for the computer."),
            _MOST_QUESTIONS,
            _MOST_QUESTIONS_PER_VISITOR,
        )
        self.pairings = Share(tr("Too many rounds are being paired."), _MOST_PAIRINGS)
        self.exhibitions = Share(
            tr("Too many watched computers are thinking."), _MOST_WATCHED_TURNS
        )
        self.allowance = Allowance()
        self.replays = Share(
            tr("Too many replays are being drawn."), _MOST_REPLAYS, _MOST_REPLAYS_PER_VISITOR
        )
        self.records = Share(
            tr("Too many files are being opened or downloaded."), _MOST_RECORD_TURNS
        )
        waiting_threads = min(limits.max_waiting, limits.max_waiting_threads)
        self.waiting_threads = Share(tr("Too many are waiting for news."), waiting_threads)
        self.page_threads = limits.max_waiting_threads + _PAGE_THREADS_BESIDE_WAITERS
        self.page_requests = Share(
            tr("Too many requests wait for a plugin's page."), self.page_threads
        )
        self.threads = ThreadPoolExecutor(_THREADS, "request")
        self.short_records = ThreadPoolExecutor(1, "short record")
        self.long_records = ThreadPoolExecutor(1, "long record")
        self.presence = Presence(store.database)
        self.matches = store.watcher.room(schema.matches, self.host.open)
        """Who waits for each match. A change made here is handed over with no second read."""
        self.host.listen(lambda each: self.matches.announce(each.id, each.revision, lambda: each))
        self.rate = RateLimit(limits.max_requests_per_minute)
        self.wrong_codes = RateLimit(_WRONG_CODES_A_MINUTE)
        self.parked: set[asyncio.Event] = set()
        self.is_stopping, self.pace = False, Pace(self.parked)
        self.network_host = ""
        """The address and port at which the same network reaches the server, if it can."""
        self._rounds = itertools.count()
        self.door, self.last_visits = Door(store.database), LastVisits(store.database)
        chores = self.door.look, self.attend, self.presence.exchange, self.last_visits.store
        self.upkeep = Upkeep(self.host, *chores, self._consolidate)

    def notice_sign_outs(self) -> None:
        """Shut out the cookies that have just been ended. Other processes do within a second."""
        self.presence.shut_out_changed()
        if self.door.is_closed:
            self.door.look()

    def attend(self) -> None:
        """Keep running each clock from the desktop whose match a page shows to its player."""
        attended = heartbeat.attended(self.store.database)
        for match_id, players in self.presence.players_at(attended).items():
            with contextlib.suppress(cc.DamagedError, cc.MissingPluginError, cc.NoMatchError):
                self.host.check_clock(match_id, shown_to=players)

    def _consolidate(self) -> None:
        if next(self._rounds) % _ROUNDS_A_CONSOLIDATION == 0:
            self.store.database.consolidate()

    def note_address(self, player: str, address: str) -> None:
        """Count what a player stores, and their computers' turns for workers, as this address's."""
        self._addresses[player] = address
        self._addresses.move_to_end(player)
        if len(self._addresses) > _REMEMBERED_ADDRESSES:
            self._addresses.popitem(last=False)

    def release(self) -> None:
        """Answer all who wait, so that the server can stop. Call it in the event loop."""
        self.is_stopping = True
        for woken in self.parked:
            woken.set()

    def close(self) -> None:
        """Stop the threads. What is due stays stored, for the next process."""
        self.upkeep.stop()
        for lane in self.threads, self.short_records, self.long_records:
            lane.shutdown(wait=False, cancel_futures=True)
        self.store.stop_listening()
