"""Serves the pages that plugins add, each at /pages/ID/, behind the game's own guards."""

import io
import logging
import threading
from http import HTTPStatus
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Blueprint, Response, request
from werkzeug.test import run_wsgi_app

import creator_core as cc
from creator_frontend_web.api.visitors import admit_visitor
from creator_frontend_web.bodies import require_own_origin
from creator_frontend_web.cookies import ORIGINAL_COOKIE, VISITOR_COOKIE
from creator_frontend_web.errors import PageFailedError, PageStoreError
from creator_frontend_web.store import MatchStore

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_SECRET_COOKIES = {VISITOR_COOKIE, ORIGINAL_COOKIE}

_log = logging.getLogger(__name__)


def page_path(page: cc.WebPageSpec) -> str:
    """Return where a page is mounted, without the closing slash."""
    return f"/pages/{page.id}"


def plugin_page_routes(registry: cc.Registry, store: MatchStore) -> Blueprint:
    """Return the routes of every installed page."""
    routes = Blueprint("plugin_pages", __name__)
    routes.before_request(require_own_origin)
    for page in registry.web_pages.values():
        serve = _Mount(page, registry.web_pages.provider(page.id), store).serve
        for rest in ("/", "/<path:_rest>"):
            routes.add_url_rule(page_path(page) + rest, page.id, serve, methods=_METHODS)
    return routes


class _Mount:
    def __init__(self, page: cc.WebPageSpec, plugin: str, store: MatchStore) -> None:
        self._page = page
        self._store = store
        self._label = f"The page {page.name} (plugin {plugin})"
        self._lock = threading.Lock()
        self._application: WSGIApplication | None = None

    def serve(self, _rest: str = "") -> Response:
        environ = self._environ()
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
            _log.error("%s answered %r with an error.", self._label, request.path)
        # Every reply carries this visitor's cookie, so no cache may give it to another.
        response.cache_control.public = False
        response.cache_control.private = True
        return response

    def _created(self) -> WSGIApplication:
        with self._lock:
            if self._application is None:
                self._application = self._page.create(self._store.for_page(self._page.id))
            return self._application

    def _environ(self) -> WSGIEnvironment:
        body = request.get_data()
        # A body of unstated length is cut at the limit; only reading on refuses it.
        request.stream.read(1)
        outer, path = request.environ, page_path(self._page)
        cookies = outer.get("HTTP_COOKIE", "").split(";")
        harmless = [each for each in cookies if each.split("=")[0].strip() not in _SECRET_COOKIES]
        withheld = {"werkzeug.request", "HTTP_TRANSFER_ENCODING"}
        return {
            **{name: value for name, value in outer.items() if name not in withheld},
            "SCRIPT_NAME": outer.get("SCRIPT_NAME", "") + path,
            "PATH_INFO": outer["PATH_INFO"].partition(path)[2],
            "HTTP_COOKIE": ";".join(harmless).strip(),
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": io.BytesIO(body),
            "creator.visitor": admit_visitor(),
        }
