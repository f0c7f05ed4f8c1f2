"""Werkzeug's test client, on the ASGI application, with no server between them."""

import asyncio
import threading

from a2wsgi.asgi import build_scope
from werkzeug.test import Client

_LOOP = asyncio.new_event_loop()
threading.Thread(target=_LOOP.run_forever, name="test client", daemon=True).start()


class WebClient(Client):
    """Set `app` to go to another server with the same cookies, or `address` to come from there."""

    def __init__(self, app, address="127.0.0.1", **options):
        super().__init__(self._answer, **options)
        self.app, self.address, self.token = app, address, None

    def _answer(self, environ, start_response):
        if self.token:
            environ["HTTP_AUTHORIZATION"] = f"Bearer {self.token}"
        query, environ["QUERY_STRING"] = environ["QUERY_STRING"].encode("latin-1"), ""
        client = environ.get("REMOTE_ADDR") or self.address, 0
        scope = {**build_scope(environ), "client": client, "query_string": query}
        exchange = self._exchange(scope, environ["wsgi.input"].read())
        head, *parts = asyncio.run_coroutine_threadsafe(exchange, _LOOP).result()
        headers = [
            (name.decode().title(), text.decode("latin-1")) for name, text in head["headers"]
        ]
        start_response(f"{head['status']:d} Status", headers)
        return [part.get("body", b"") for part in parts]

    async def _exchange(self, scope, body):
        incoming, sent = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": body})
        await self.app(scope, incoming.get, sent.put)
        return [sent.get_nowait() for _ in range(sent.qsize())]
