"""`creator connect`: any agent plays on a server, as a bot."""

from argparse import ArgumentParser, Namespace

import creator_core as cc


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the server, such as http://192.168.1.5:8000")
    parser.add_argument(
        "agent", metavar="AGENT", help='an id such as advanced, bot.py:Bot, or "cmd:COMMAND"'
    )
    parser.epilog = (
        "The bot's token goes in CREATOR_TOKEN. Make a bot on the server's profile page."
    )


def _run(arguments: Namespace, registry: cc.Registry) -> None:
    from creator_connect.command import run

    run(arguments.url, arguments.agent, registry)


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator connect`."""
    description = "put a computer player on a server, as a bot"
    return [cc.CommandSpec("connect", _run, description=description, configure=_configure)]
