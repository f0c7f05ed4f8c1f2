"""One request: who sent it, and how its route works and waits without holding up the others."""

import asyncio
import collections
import contextlib
import functools
import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit

from starlette.types import Receive, Scope
from werkzeug.http import dump_cookie

import creator_core as cc
from creator_core import tr
from creator_frontend_web.serving import cookies, words
from creator_frontend_web.serving.clients import Client, network_of
from creator_frontend_web.serving.door import is_for_anyone
from creator_frontend_web.serving.errors import (
    BusyError,
    ClosedError,
    ForbiddenError,
    InvalidError,
    OtherPlayerError,
    TooLargeError,
    WrongTokenError,
)
from creator_frontend_web.serving.hops import in_a_thread, wake
from creator_frontend_web.serving.shares import Share
from creator_frontend_web.serving.site import Site
from creator_store import bots, devices

T = TypeVar("T")

VISIT = "creator.visit"
"""Its key in the ASGI scope."""

_ORIGINAL = re.compile(r"/api(?!/v1(/|$))(/|$)")
_NO_PAGE = re.compile(r"/(api/(?!v1/?$)|static/|languages/|sounds/|health$)")
_TAG_DIGITS = 16
_UPLOAD_SECONDS = 120
_MOST_UNREAD = 8


class Visit:
    """What a route is handed. Its plain methods may wait for the database, so `run` them."""

    def __init__(self, site: Site, scope: Scope, receive: Receive) -> None:
        self.site, self.scope, self._receive = site, scope, receive
        self.headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            if name in self.headers:
                value = f"{self.headers[name]}{'; ' if name == 'cookie' else ', '}{value}"
            self.headers[name] = value
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        self.token = bots.device_of(token.strip()) if scheme.lower() == "bearer" else ""
        """The fingerprint of a bot's token. With one, no cookie counts."""
        self.served: str | None = None
        """The player whom the reply is for. A page sends their tag back in `Creator-Player`."""
        self.status: int | None = None
        """The reply's, if it is not the route's first."""
        self._client: Client | None = None
        self._cookies: list[str] = []
        self._renewal: list[str] = []
        self._has_gone = False
        self._chosen_language = ""
        self.inbox: collections.deque[str] = collections.deque(maxlen=_MOST_UNREAD)
        """What has come on a socket while `waking`."""

    @property
    def root(self) -> str:
        """The sub-path that the site is served under, without a closing slash."""
        return str(self.scope.get("app_root_path", self.scope.get("root_path", "")))

    @property
    def path(self) -> str:
        """The path that was asked for, under the root."""
        return str(self.scope["path"]).removeprefix(self.root)

    @functools.cached_property
    def language(self) -> cc.Language:
        """The reader's. A script names its page's in the header, or in a socket's address."""
        if _ORIGINAL.match(self.path):
            return cc.ENGLISH
        wishes = words.wishes(self.headers.get("accept-language", ""))
        if self.is_for_a_page or self.scope["type"] == "websocket":
            query = parse_qs(self.scope["query_string"].decode("latin-1"))
            wishes = (*query.get("language", ()), self._chosen_language, *wishes)
        return self.site.registry.language(*wishes) if wishes else cc.ENGLISH

    @property
    def is_for_a_page(self) -> bool:
        """Whether it is for a page, or for anything of a plugin's page."""
        return not _NO_PAGE.match(self.path)

    def recall_language(self) -> None:
        """Have the player's choice count. Only a page does, so that a turn reads nothing more."""
        with contextlib.suppress(cc.CreatorError, ValueError):  # The page will say what has failed.
            # Not `player_of`: a cookie's first use ends the chance to undo the change that gave it.
            with self.site.store.database.reading() as connection:
                known = devices.rows_of(connection, [self.device]).get(self.device)
            player = known.player if known else self.device
            self._chosen_language = cc.PlayerStore(self.site.host, player).language()

    def encoded(self, reply: object) -> bytes:
        """As JSON, in the reader's language."""
        return words.encoded(reply, self.language)

    @property
    def peer(self) -> str:
        """The sender's address."""
        return str((self.scope.get("client") or [""])[0])

    @property
    def address(self) -> str:
        """What counts as one address, when something is shared out."""
        return network_of(self.peer)

    @property
    def cookie(self) -> cookies.Cookie | None:
        """The visitor's cookie that counts here, whether or not it has ended."""
        return cookies.visitors(self.headers.get("cookie", ""), self.site.cookie_name)

    @property
    def device(self) -> str:
        """The fingerprint of the token or of that cookie, or nothing."""
        return self.token or (cookie.device if (cookie := self.cookie) else "")

    @property
    def is_shut_out(self) -> bool:
        """Whether the server is closed to this request. It asks the database nothing."""
        door = self.site.door
        return (
            door.is_closed
            and door.shuts_out(self.device)
            and not is_for_anyone(self.scope.get("method", ""), self.path)
        )

    @property
    def tag(self) -> str:
        """That of the player who is `served`, or nothing."""
        return (self.served or "")[:_TAG_DIGITS]

    def client(self, *, admit: bool = False) -> Client:
        """Who asks. With `admit`, they get a cookie if they have none."""
        if self._client and not admit:
            return self._client
        site = self.site
        self._client = self._bot() if self.token else self._person(admit=admit)
        if player := self._client.player:
            site.note_address(player, self.address)
            site.last_visits.note(player)
        self.served = player
        return self._client

    def _bot(self) -> Client:
        if (bot := bots.bot_of(self.site.store.database, self.token)) is None:
            raise WrongTokenError
        return Client(bot, self.address, self.token)

    def _person(self, *, admit: bool) -> Client:
        site, cookie = self.site, self.cookie
        player = devices.player_of(site.store.database, cookie.device) if cookie else None
        self.require_expected(player)
        if admit and cookie and player:
            self._renewal = [self._set_cookie(cookie.name, cookie.secret)]
        elif admit:
            cookie = cookie.followed(site.cookie_name) if cookie else cookies.Cookie.first()
            self.give_cookie(cookie.name, cookie.secret)
            player = cookie.device
        return Client(player, self.address, cookie.device if cookie and player else "")

    def stand_for(self, player: str) -> None:
        """Count what this request holds as a player's, whatever its cookie."""
        self._client = Client(player, self.address)
        self.site.note_address(player, self.address)

    def player(self, *, admit: bool = False) -> cc.PlayerStore:
        """The asker's choices, matches and progress."""
        return cc.PlayerStore(self.site.host, self.client(admit=admit).player)

    def owner(self) -> str:
        """The asker, who must be the player at this computer."""
        if (player := self.client().player) is None or player != self.site.store.owner():
            raise ForbiddenError(tr("Only this server's owner may do that."))
        return player

    async def enter(self) -> None:
        """Refuse a wrong token; and a stranger, if the server is closed."""
        if self.token:
            await self.glance(self.client)
        if self.is_shut_out:
            await self.run(self.site.door.look_for, self.device)
            self._require_admitted()

    def _require_admitted(self) -> None:
        if self.is_shut_out:
            raise ClosedError(
                tr(
                    "This server is closed to all but its club. Sign in with the code on your card "
                    "at {address}, or ask the server's owner to put you on the roster.",
                    address=f"{self.root}/welcome",
                )
            )

    def require_expected(self, player: str | None) -> None:
        """Keep an old tab from acting as whoever is signed in now."""
        expected = self.headers.get("creator-player")
        if expected and expected != (player or "")[:_TAG_DIGITS]:
            raise OtherPlayerError

    def require_within_rate(self) -> None:
        """Count a request, unless it is one too many."""
        self.site.rate.check(self.address, self.token or self.headers.get("cookie", ""))

    def require_own_origin(self) -> None:
        """Refuse a request that a page on another site made."""
        if (origin := self.headers.get("origin")) is None:
            return
        # The scheme is not compared: a proxy may have ended TLS.
        host = self.headers.get("host", "").lower()
        own = host, host.removesuffix(":443" if self.scope.get("scheme") == "https" else ":80")
        with contextlib.suppress(ValueError):
            if host and urlsplit(origin).netloc.lower() in own:
                return
        raise ForbiddenError("Another site sent this request: its Origin is not this host.")

    def give_cookie(self, name: str, secret: str) -> None:
        """Set a cookie that scripts cannot read and other sites cannot post with."""
        self._cookies.append(self._set_cookie(name, secret))

    def reply_headers(self) -> list[tuple[bytes, bytes]]:
        """The cookies, and the tag of who was served."""
        headers = [(b"set-cookie", each.encode()) for each in self._cookies or self._renewal]
        if self.served:
            headers.append((b"creator-player", self.tag.encode()))
        return headers

    def holding(self, share: Share, amount: int = 1) -> contextlib.AbstractContextManager[None]:
        """Hold some of what is scarce, or raise `BusyError`. `client` must have been called."""
        assert self._client
        return share.held(self._client, amount)

    async def body(self, largest: int) -> bytes:
        """The request's body, unless it is over `largest` bytes or the server's own limit."""
        largest, content = min(largest, self.site.limits.max_body_bytes), bytearray()
        if int(self.headers.get("content-length") or 0) > largest:
            raise TooLargeError(largest)
        if "upgrade" in self.headers and self.headers.get("content-length") != "0":
            # The parser has dropped the body, which would pass for `{}`.
            raise InvalidError("This server speaks HTTP/1.1. Send that without an Upgrade header.")
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                while (message := await self._receive())["type"] == "http.request":
                    content += message.get("body", b"")
                    if len(content) > largest:
                        raise TooLargeError(largest)
                    if not message.get("more_body"):
                        self._require_admitted()  # The server may have closed meanwhile.
                        return bytes(content)
        except TimeoutError:
            pass
        raise InvalidError(tr("That took too long to arrive. Try again."))

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        """Call something in a thread."""
        return await in_a_thread(self.site.threads, work, *args)

    async def glance(self, read: Callable[..., T], *args: Any) -> T:
        """As `run`, for a row or two. SQLite gives those sooner than a thread can be reached."""
        if self.site.store.database.is_sqlite:
            return read(*args)
        return await self.run(read, *args)

    async def wait(self, job: Future[Any]) -> None:
        """Until a job is done; or `BusyError`, if the client goes or the server stops first."""
        if not job.done():
            with self.waking() as (woken, wake_it):
                job.add_done_callback(lambda _: wake_it())
                await woken.wait()
        if not job.done():
            self._require_admitted()
            raise BusyError(tr("The server is stopping. Try again in a moment."))

    async def result(self, job: Future[T]) -> T:
        """What a job gives. It is dropped if nobody is left to want that."""
        try:
            await self.wait(job)
            return job.result()
        finally:
            job.cancel()

    @contextlib.contextmanager
    def waking(self) -> Iterator[tuple[asyncio.Event, Callable[[], None]]]:
        """An event, and what sets it from any thread. It is set too when the visit `is_over`."""
        loop, woken = asyncio.get_running_loop(), asyncio.Event()

        def notice_closing() -> None:
            if self.is_shut_out:
                wake(loop, woken)

        async def notice_leaving() -> None:
            while not (message := await self._receive())["type"].endswith(".disconnect"):
                if message["type"] == "websocket.receive":
                    self.inbox.append(message.get("text") or "")
                    woken.set()
            self._has_gone = True
            woken.set()

        self._renewal = []  # By the time that the reply is sent, the browser may have a newer one.
        leaving = loop.create_task(notice_leaving())
        self.site.parked.add(woken)
        self.site.door.listeners.add(notice_closing)
        if self.is_over:
            woken.set()
        try:
            yield woken, functools.partial(wake, loop, woken)
        finally:
            self.site.parked.remove(woken)
            self.site.door.listeners.remove(notice_closing)
            leaving.cancel()

    @property
    def is_over(self) -> bool:
        """Whether the client has gone or been shut out, or the server is stopping."""
        return self._has_gone or self.site.is_stopping or self.is_shut_out

    def _set_cookie(self, name: str, secret: str) -> str:
        # Believed from anyone: all that it can do is make the sender's own cookie stricter.
        forwarded = self.headers.get("x-forwarded-proto", "").split(",")[0].strip().lower()
        is_secure, path = "https" in (self.scope.get("scheme"), forwarded), self.root or "/"
        return dump_cookie(
            name,
            secret,
            cookies.LIFETIME,
            path=path,
            secure=is_secure,
            httponly=True,
            samesite="Lax",
        )
