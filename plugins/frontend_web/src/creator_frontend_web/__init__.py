"""CREATOR in a browser: the `creator web` command."""

import argparse
import os

import creator_core as cc

_HIGHEST_PORT = 65535
_MOST_WORKERS = 60


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to {_HIGHEST_PORT}")
    return int(text)


def _workers(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_WORKERS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {_MOST_WORKERS}")
    return int(text)


def _configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="where to listen (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        type=_port,
        default=os.environ.get("PORT") or "8000",
        help="0 picks a free port (default: $PORT, else 8000)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--workers", type=_workers, default=1, metavar="N", help="server processes (default: 1)"
    )


def _run(args: argparse.Namespace, registry: cc.Registry) -> None:
    # Imported here so that listing plugins does not load Flask.
    from creator_frontend_web.server import serve

    serve(registry, args.host, args.port, browser=not args.no_browser, workers=args.workers)


@cc.hookimpl
def creator_frontends() -> list[cc.FrontendSpec]:
    """Offer the web game."""
    return [
        cc.FrontendSpec(
            id="web",
            name="Web",
            description="Play in a browser",
            configure=_configure,
            run=_run,
            priority=10,
        )
    ]
