"""What every request passes on its way in and out, whichever route it is for."""

import asyncio
from urllib.parse import quote_from_bytes

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from creator_core import tr
from creator_frontend_web.serving.cookies import Cookie
from creator_frontend_web.serving.errors import ClosedError, ForbiddenError, NotForBotsError
from creator_frontend_web.serving.guards import LocalHosts
from creator_frontend_web.serving.proxies import Proxies
from creator_frontend_web.serving.screens import closed_page, error_reply, wants_page
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import VISIT, Visit

_SECURITY_HEADERS = {
    b"content-security-policy": (
        b"default-src 'self'; base-uri 'none'; object-src 'none'; "
        b"form-action 'self'; frame-ancestors 'none'"
    ),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
}


class Gate:
    """The ASGI application: it guards the `routes`, and answers their errors."""

    def __init__(self, site: Site, routes: ASGIApp) -> None:
        self.site, self._routes = site, routes
        self.hosts: LocalHosts | None = None
        """If set, what a request that comes by loopback may call this server."""
        self._proxies = Proxies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve a request or a socket."""
        visit = scope[VISIT] = Visit(self.site, scope, receive)
        has_begun = False

        async def reply(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            if message["type"] == "http.response.start":
                message["headers"] = _completed(message["headers"]) + visit.reply_headers()
            await send(message)

        try:
            if self.hosts:
                self.hosts.require(scope, visit.headers.get("host", ""))
            if not scope["query_string"].isascii():  # As curl sends what is typed.
                scope["query_string"] = quote_from_bytes(scope["query_string"], "%&=+").encode()
            self._proxies.apply(scope, visit.headers)
            if visit.path != "/health":  # A host that finds that refused restarts the server.
                visit.require_within_rate()
            if visit.is_for_a_page and visit.cookie:
                await visit.glance(visit.recall_language)
            await visit.enter()
            if visit.token and not visit.path.startswith(("/api/v1/", "/health")):
                raise NotForBotsError
            if (page := visit.path.rstrip("/")) == "/club":
                await visit.run(_require_owner, visit)
            elif page in ("/welcome", "/profile"):
                _tell_apart(visit)
            await self._routes(scope, receive, reply)
        except Exception as error:
            if has_begun:
                raise
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            elif isinstance(error, ClosedError) and wants_page(visit):
                _tell_apart(visit)
                await (await visit.run(closed_page, visit))(scope, receive, reply)
            else:
                await error_reply(visit, error)(scope, receive, reply)

    def keep_pace(self) -> asyncio.Task[None]:
        """Start noticing when the process falls behind. The server cancels this as it stops."""
        return asyncio.create_task(self.site.pace.watch(self.site.threads))


def _require_owner(visit: Visit) -> None:
    if visit.client().player != visit.site.store.owner():
        raise ForbiddenError(
            tr(
                "Only this server's owner may see this page. If that is you, run "
                "`creator players owner` on the server, and open the link that it gives."
            )
        )


def _tell_apart(visit: Visit) -> None:
    """Wrong codes are counted by cookie. With none, a class at one address would share ten."""
    if visit.cookie is None:
        first = Cookie.first()
        visit.give_cookie(first.name, first.secret)


def _completed(headers: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    own = [each for each in headers if each[0] not in _SECURITY_HEADERS]
    if not any(name == b"cache-control" for name, _ in own):
        own.append((b"cache-control", b"no-store"))
    return [*own, *_SECURITY_HEADERS.items()]
