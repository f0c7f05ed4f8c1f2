"""The application for any ASGI server: `creator_frontend_web.asgi:app`."""

from contextlib import ExitStack

from starlette.types import Receive, Scope, Send

import creator_core as cc
from creator_frontend_web.app import open_app
from creator_frontend_web.serving.gate import Gate
from creator_frontend_web.serving.guards import LocalHosts
from creator_frontend_web.serving.limits import ServerLimits


class _Application:
    """The database and the computers' workers are open for the server's lifespan."""

    _served: Gate | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif self._served:
            await self._served(scope, receive, send)
        else:
            raise cc.CreatorError("Creator needs the server's lifespan events. Turn them on.")

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        with ExitStack() as opened:
            try:
                self._served = opened.enter_context(
                    open_app(cc.discover(), ServerLimits.from_environment())
                )
                self._served.hosts = LocalHosts()
                opened.callback(self._served.keep_pace().cancel)
            except Exception as error:
                # Left to itself, a server takes an exception to mean that there is no lifespan.
                await send({"type": "lifespan.startup.failed", "message": str(error)})
                if isinstance(error, cc.CreatorError):
                    return
                raise
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})


app = _Application()
