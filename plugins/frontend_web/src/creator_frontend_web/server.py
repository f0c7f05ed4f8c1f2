"""Serves the application with waitress."""

import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from waitress.server import BaseWSGIServer, create_server

import creator_core as cc
from creator_frontend_web.app import create_app
from creator_frontend_web.limits import Limits
from creator_frontend_web.waitress_tuning import GrowingDispatcher, QuietChannel, run_in_batches

# Beside one for each long poll. A request for the computer's turn holds one while it thinks.
_WORKING_THREADS = 96
# A browser keeps several connections open.
_CONNECTIONS_PER_THREAD = 4
_FILES_BESIDE_CONNECTIONS = 128
_MOST_SOCKETS_ON_WINDOWS = 500
# waitress buffers a whole body before the application can refuse it.
_LARGEST_BUFFERED_BODY = 16 * 1024 * 1024


class ListenError(cc.CreatorError):
    """The server cannot listen where it was asked to."""


def serve(registry: cc.Registry, host: str, port: int, *, browser: bool = False) -> None:
    """Serve the game until interrupted. `browser` opens one, if a person is there to see it."""
    limits = Limits.from_environment()
    threads = limits.max_waiting + _WORKING_THREADS
    # It warns of every request that waits for a thread, as each does that needs a new one.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with cc.AgentRunner() as runner:
        app = create_app(registry, runner, limits=limits)
        with _listen(host, port) as listener:
            sockets: dict[int, Any] = {}
            server = create_server(
                app,
                map=sockets,
                sockets=[listener],
                _dispatcher=GrowingDispatcher(threads),
                connection_limit=_allow_connections(threads * _CONNECTIONS_PER_THREAD),
                max_request_body_size=max(_LARGEST_BUFFERED_BODY, 2 * limits.max_body_bytes),
                # The application decides which to trust, as it does under any other server.
                clear_untrusted_proxy_headers=False,
            )
            assert isinstance(server, BaseWSGIServer)  # There is one socket.
            server.channel_class = QuietChannel
            print(f"CREATOR is at {_address(listener)} (Ctrl+C stops it)", flush=True)
            if browser and _has_terminal_and_display():
                address = _address(listener, for_browser=True)
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            with suppress(KeyboardInterrupt):
                run_in_batches(sockets)


def _has_terminal_and_display() -> bool:
    if sys.platform in {"win32", "darwin"}:
        has_display = "SSH_CONNECTION" not in os.environ
    else:
        has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return has_display and sys.stdout is not None and sys.stdout.isatty()


def _allow_connections(wanted: int) -> int:
    """Raise the limit on open files for `wanted` connections; return how many then fit."""
    if sys.platform == "win32":
        return min(wanted, _MOST_SOCKETS_ON_WINDOWS)
    import resource

    needed = wanted + _FILES_BESIDE_CONNECTIONS
    soft, hard = (
        needed if limit == resource.RLIM_INFINITY else min(limit, needed)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < hard:
        with suppress(OSError, ValueError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, ceiling))
            soft = hard
    return max(soft - _FILES_BESIDE_CONNECTIONS, soft // 2)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise ListenError(message) from error


def _address(listener: socket.socket, *, for_browser: bool = False) -> str:
    host, port = listener.getsockname()[:2]
    if for_browser:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
