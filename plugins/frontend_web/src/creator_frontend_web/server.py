"""Serves the application with waitress."""

import errno
import socket

from waitress.server import create_server

import creator_core as cc
from creator_frontend_web.app import create_app

# A request for the computer's turn holds its thread while the agent thinks.
_THREADS = 32
# waitress buffers a whole body before the application can refuse it.
_LARGEST_BUFFERED_BODY = 16 * 1024 * 1024


class ListenError(cc.CreatorError):
    """The server cannot listen where it was asked to."""


def serve(registry: cc.Registry, host: str, port: int) -> None:
    """Serve the game until interrupted."""
    with cc.AgentRunner() as runner:
        app = create_app(registry, runner)
        with _listen(host, port) as listener:
            server = create_server(
                app,
                sockets=[listener],
                threads=_THREADS,
                max_request_body_size=_LARGEST_BUFFERED_BODY,
                # It only decides whether cookies are Secure, so any sender may set it.
                clear_untrusted_proxy_headers=False,
            )
            print(f"CREATOR is at {_address(listener)} (Ctrl+C stops it)", flush=True)
            server.run()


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


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
