"""Serves the pages that plugins add, each at /pages/ID/, behind the game's own guards."""

import contextvars
import io
import logging
import threading
from concurrent.futures import Future
from contextlib import ExitStack
from http import HTTPStatus
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Blueprint, Response, request
from werkzeug.test import run_wsgi_app

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.bodies import read_bytes, require_own_origin
from creator_frontend_web.cookies import is_secret
from creator_frontend_web.errors import PageFailedError
from creator_frontend_web.later import Later
from creator_frontend_web.screens import error_answerer, render
from creator_frontend_web.site import Site
from creator_store.clients import Client, asking
from creator_store.errors import PageStoreError
from creator_store.page_store import client_gone

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_WITHHELD = ("werkzeug.request", "HTTP_TRANSFER_ENCODING", "creator.")

_log = logging.getLogger(__name__)


def plugin_page_routes(site: Site) -> Blueprint:
    """Return the routes of every installed page."""
    routes = Blueprint("plugin_pages", __name__)
    routes.before_request(require_own_origin)
    for page in site.registry.web_pages.values():
        serve = _Mount(page, site).serve
        for rest in ("/", "/<path:_rest>"):
            routes.add_url_rule(f"/pages/{page.id}{rest}", page.id, serve, methods=_METHODS)
    return routes


class _Mount:
    def __init__(self, page: cc.WebPageSpec, site: Site) -> None:
        self._page, self._site = page, site
        self._label = f"The page {page.name} (plugin {site.registry.web_pages.provider(page.id)})"
        self._lock = threading.Lock()
        self._application: WSGIApplication | None = None

    def serve(self, _rest: str = "") -> Answer | Later:
        """A page may block, so it runs on threads that nothing else needs."""
        client = self._site.client(admit=True)
        environ, gone = self._environ(client), Future[None]()
        give_back = self._site.page_requests.take(client)
        job = self._site.page_lane.submit(
            contextvars.Context().run, self._run, environ, client, gone
        )
        job.add_done_callback(lambda _: give_back())
        held = ExitStack()
        held.callback(gone.set_result, None)
        held.callback(job.cancel)
        refuse = error_answerer(self._site.registry)

        def finish() -> Answer:
            error = job.exception()
            return refuse(error) if error else job.result()

        return Later(job, finish, held)

    def _run(self, environ: WSGIEnvironment, client: Client, gone: Future[None]) -> Answer:
        asking.set(client)
        client_gone.set(gone)
        try:
            # Buffered, so that a fault halfway through a reply is still answered by name.
            body, status, headers = run_wsgi_app(self._created(), environ, buffered=True)
            response = Response([b"".join(body)], status, headers)
        except PageStoreError:
            raise
        except (Exception, SystemExit) as error:
            _log.exception("%s failed.", self._label)
            raise PageFailedError(f"{self._label} failed. The server's log says why.") from error
        if response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
            _log.error("%s answered %r with an error.", self._label, environ["PATH_INFO"])
        # A reply may carry this visitor's cookie, so no cache may give it to another.
        response.cache_control.public = False
        response.cache_control.private = True
        if response.is_json:
            response.headers["Cache-Control"] = "no-store"
        response.headers.remove("Content-Length")
        return Answer(response.status_code, response.get_data(), response.headers.to_wsgi_list())

    def _created(self) -> WSGIApplication:
        with self._lock:
            if self._application is None:
                self._application = self._page.create(self._site.store.for_page(self._page.id))
            return self._application

    def _environ(self, client: Client) -> WSGIEnvironment:
        body = read_bytes(request.environ, self._site.limits)
        outer, path = request.environ, f"/pages/{self._page.id}"
        cookies = outer.get("HTTP_COOKIE", "").split(";")
        harmless = [each for each in cookies if not is_secret(each)]
        return {
            **{name: value for name, value in outer.items() if not name.startswith(_WITHHELD)},
            "SCRIPT_NAME": outer.get("SCRIPT_NAME", "") + path,
            "PATH_INFO": outer["PATH_INFO"].partition(path)[2],
            "HTTP_COOKIE": ";".join(harmless).strip(),
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": io.BytesIO(body),
            "creator.visitor": client.player,
            "creator.header": render(self._site.registry, "masthead"),
        }
