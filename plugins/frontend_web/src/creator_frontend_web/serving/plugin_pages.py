"""Serves the pages that plugins add, each at /pages/ID/, behind the game's own guards."""

import asyncio
import io
import logging
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from starlette.types import Receive, Scope, Send
from werkzeug.wrappers import Response

import creator_core as cc
from creator_core import tr
from creator_frontend_web.serving.cookies import is_secret
from creator_frontend_web.serving.errors import PageFailedError
from creator_frontend_web.serving.page_store import VisitedPageStore, asking
from creator_frontend_web.serving.screens import render
from creator_frontend_web.serving.site import Site
from creator_frontend_web.serving.visit import VISIT, Visit
from creator_store.errors import PageStoreError

_BODY = "creator.body"

_log = logging.getLogger(__name__)


class PluginPage:
    """A page may block, so it runs on threads that nothing else needs."""

    def __init__(self, page: cc.WebPageSpec, site: Site) -> None:
        self._page, self._site = page, site
        self._plugin = site.registry.web_pages.provider(page.id)
        self._label = f"The page {page.name} (plugin {self._plugin})"
        self._lock = threading.Lock()
        self._application: WSGIApplication | None = None
        wsgi: Any = self._answer
        self._adapter: Any = WSGIMiddleware(wsgi, site.page_threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request. A page that waits on its store stops doing so once its client goes."""
        visit: Visit = scope[VISIT]
        visit.require_own_origin()
        client = await visit.run(lambda: visit.client(admit=True))
        scope[_BODY] = await visit.body(self._site.limits.max_body_bytes)
        asking.set((client, gone := Future[None]()))
        with visit.holding(self._site.page_requests), visit.waking() as (woken, wake):
            answering = asyncio.ensure_future(self._adapter(scope, receive, send))
            answering.add_done_callback(lambda _: wake())
            await woken.wait()
            gone.set_result(None)
            await answering

    def _answer(self, outer: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ = self._environ(outer)
        try:
            # Buffered, so that a fault halfway through a reply is still answered by name.
            response = Response.from_app(self._created(), environ, buffered=True)
        except PageStoreError:
            raise
        except (Exception, SystemExit) as error:
            _log.exception("%s failed.", self._label)
            raise PageFailedError(
                tr(
                    "The page {name} (plugin {plugin}) failed. The server's log says why.",
                    name=self._page.name,
                    plugin=self._plugin,
                )
            ) from error
        if response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
            _log.error("%s answered %r with an error.", self._label, environ["PATH_INFO"])
        # A reply may carry this visitor's cookie, so no cache may give it to another.
        response.cache_control.public = False
        response.cache_control.private = True
        response.vary.update(["Accept-Language", "Cookie"])
        if response.is_json:
            response.headers["Cache-Control"] = "no-store"
        response.set_data(response.get_data())
        return response(environ, start_response)

    def _created(self) -> WSGIApplication:
        with self._lock:
            if self._application is None:
                self._application = self._page.create(VisitedPageStore(self._site, self._page.id))
            return self._application

    def _environ(self, outer: WSGIEnvironment) -> WSGIEnvironment:
        scope = outer.pop("asgi.scope")
        visit: Visit = scope[VISIT]
        outer.pop("HTTP_TRANSFER_ENCODING", None)
        harmless = [each for each in outer.get("HTTP_COOKIE", "").split(";") if not is_secret(each)]
        return {
            **outer,
            "SCRIPT_NAME": scope["root_path"].encode().decode("latin-1"),
            "HTTP_HOST": visit.headers.get("host", outer["SERVER_NAME"]),
            "HTTP_COOKIE": ";".join(harmless).strip(),
            "CONTENT_LENGTH": str(len(scope[_BODY])),
            "wsgi.input": io.BytesIO(scope[_BODY]),
            "creator.visitor": visit.client().player,
            "creator.header": render(visit, "plugin-header"),
            "creator.language": visit.language,
        }
