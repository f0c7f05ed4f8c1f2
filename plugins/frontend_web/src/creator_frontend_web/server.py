"""Serves the application with uvicorn."""

import dataclasses
import errno
import gc
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import ip_address

import segno
import uvicorn

import creator_core as cc
from creator_frontend_web.app import open_app
from creator_frontend_web.people.this_computer import address_of, noted, owner_link
from creator_frontend_web.serving.gate import Gate
from creator_frontend_web.serving.guards import BoundedHead, LocalHosts
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.network import network_addresses
from creator_frontend_web.workers import supervise
from creator_store import devices, sign_in
from creator_store.errors import UnavailableError
from creator_store.store import SqlStore

# A player has a connection for news and one for moves.
_FILES_PER_WAITER = 2
_FILES_BESIDE_CONNECTIONS = 128
_BACKLOG = 4096


class Server(uvicorn.Server):
    """uvicorn for an application from `create_app`. Setting `should_exit` stops it."""

    def __init__(self, app: Gate, *, workers: int = 1) -> None:
        self._app, self._local_hosts = app, LocalHosts()
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            http=BoundedHead,
            workers=workers,
            backlog=_BACKLOG,
            log_config=None,
            access_log=False,
            # The application decides which to trust, as it does under any other server.
            proxy_headers=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=5,
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_ping_interval=60,
            ws_ping_timeout=60,
            # A compressor's state would be most of a connection's memory.
            ws_per_message_deflate=False,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Begin to serve."""
        if all(ip_address(each.getsockname()[0]).is_loopback for each in sockets or ()):
            self._app.hosts = self._local_hosts
        self._pacing = self._app.keep_pace()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answer those who wait, rather than wait for them."""
        self._pacing.cancel()
        self._app.site.release()
        await super().shutdown(sockets)


def serve(
    registry: cc.Registry, host: str, port: int, *, browser: bool = False, workers: int = 1
) -> None:
    """Serve the game until interrupted. `browser` opens one, if a person is there to see it."""
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        # Once here, so that a fault in the settings is one sentence, and no worker starts.
        registry.formations.require_any()
        with closing(SqlStore()) as store:
            site_id = devices.site_id(store.database)
        address = _address(listener, for_browser=True)

        def announce() -> None:
            print(f"CREATOR is at {_address(listener)} (Ctrl+C stops it)", flush=True)
            if _is_terminal():  # A pipe or a log may have any readers.
                _invite_owner(address, browser=browser and _has_display())
            _announce_to_the_network(listener)

        with noted(site_id, address):
            if workers == 1:
                _serve_here(registry, listener, announce)
            else:
                supervise(workers, _serve_as_worker, listener, announce)


def _invite_owner(address: str, *, browser: bool) -> None:
    """One link serves the terminal and the browser, so that none is left for an onlooker."""
    # A database that is full can still be played from, and the log says what is wrong.
    with suppress(UnavailableError), closing(SqlStore()) as store:
        address = owner_link(address, sign_in.new_owners_link(store.database, time.time()))
        print(f"Your own link, which works once, within ten minutes: {address}", flush=True)
    if browser:
        # A private file that redirects would keep the code out of the list of processes, but a
        # sandboxed browser, as Ubuntu's is, cannot read one. So the page ends the code at once.
        # In a thread, since some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _serve_as_worker(listener: socket.socket, workers: int, ready: Callable[[], None]) -> None:
    _serve_here(cc.discover(), listener, ready, workers)


def _serve_here(
    registry: cc.Registry, listener: socket.socket, ready: Callable[[], None], workers: int = 1
) -> None:
    limits = ServerLimits.from_environment()
    connections = _allow_connections(limits.max_waiting * _FILES_PER_WAITER)
    limits = dataclasses.replace(limits, max_waiting=connections // _FILES_PER_WAITER)
    # uvicorn raises the signal again once it has stopped, which would skip the closing below.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with open_app(registry, limits) as app:
        host, port = listener.getsockname()[:2]
        if host == "0.0.0.0" and (addresses := network_addresses()):
            app.site.network_host = f"{addresses[0]}:{port}"
        server = Server(app, workers=workers)
        # Thousands of connections make the collector's usual rounds long, and they find little.
        gc.freeze()
        gc.set_threshold(20_000, 10, 10)
        ready()
        server.run([listener])


def _announce_to_the_network(listener: socket.socket) -> None:
    if listener.getsockname()[0] != "0.0.0.0":
        return
    urls = [address_of(host, listener.getsockname()[1]) for host in network_addresses()]
    if not urls:
        print("This computer is on no network, so nobody else can reach it.", flush=True)
        return
    print(f"Others on this network can open {', or '.join(urls)}", flush=True)
    if _is_terminal():
        with suppress(UnicodeError):  # A terminal that lacks the block characters.
            segno.make_qr(urls[0]).terminal(compact=True)


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def _has_display() -> bool:
    if sys.platform in {"win32", "darwin"}:
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _allow_connections(wanted: int) -> int:
    """Raise the limit on open files for `wanted` connections; return how many then fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Beyond the waiters' own, for the connections of everyone else.
    needed = 2 * wanted + _FILES_BESIDE_CONNECTIONS
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    # macOS refuses more than it allows, whatever the hard limit says.
    for attempt in needed, 10_240:
        with suppress(OSError, ValueError):
            allowed = attempt if hard == resource.RLIM_INFINITY else min(hard, attempt)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            soft = max(soft, allowed)
            break
    return min(wanted, max(soft - _FILES_BESIDE_CONNECTIONS, soft // 2))


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens, or a `CreatorError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise cc.CreatorError(message) from error
    # Connections inherit it. Without it, a reply's body waits for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket, *, for_browser: bool = False) -> str:
    host, port = listener.getsockname()[:2]
    if for_browser or host == "0.0.0.0":
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return address_of(host, port)
