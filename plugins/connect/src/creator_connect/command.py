"""Checks the agent, the token and the server, and then plays until it is stopped."""

import os
import re
from contextlib import closing

import creator_core as cc
from creator_connect.bot import Bot
from creator_connect.server import RefusedError, Server, UnreachableError, say
from creator_connect.thinker import Thinker

_VARIABLE = "CREATOR_TOKEN"
_THINKING_AT_ONCE = 8


def run(url: str, agent: str, registry: cc.Registry) -> None:
    """Whatever is wrong from the start is a `CreatorError`."""
    token = _token()
    name = registry.admitting(agent).opponent(agent, trusted=True).name
    with closing(Server(url, token)) as server:
        try:
            profile = server.ask_once("profile")
        except (UnreachableError, RefusedError) as error:
            raise cc.CreatorError(f"No Creator answers at {server.url}: {error}") from None
        if not profile.get("bot"):
            raise cc.CreatorError(
                f"{server.url} takes no bots: it runs an older Creator, "
                "or a proxy drops the header Authorization."
            )
        # One agent is given half of a runner's workers.
        with cc.AgentRunner(2 * _THINKING_AT_ONCE, admitted=[agent]) as runner:
            say(f"{profile['name']} is online at {server.url}, played by {name}. Ctrl-C stops it.")
            Bot(server, Thinker(runner, agent, registry.variants)).play()


def _token() -> str:
    # Taken out of the environment, which the agent's processes inherit.
    token = os.environ.pop(_VARIABLE, "").strip().strip("\"'")
    if not token:
        raise cc.CreatorError(
            f"Put a bot's token in {_VARIABLE}. To get one, choose a name on the server, and "
            "press Make a bot on your profile."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise cc.CreatorError(f"{_VARIABLE} is not a token: it has a space or an odd character.")
    return token
