"""A bot is a program that plays through a server, in a person's seat. Its id says that it is."""

from creator_core._message import tr

BOT_ENDING = ".bot"
MOST_TURNS = 1000
"""Of a match that no person plays in. Bots that move at random would go on for ever."""


def is_bot(player: str | None) -> bool:
    """Whether an id is a bot's."""
    return (player or "").endswith(BOT_ENDING)


def are_rated_together(*players: str) -> bool:
    """Whether they are all people or all bots, since those are rated apart."""
    return len({is_bot(each) for each in players if each}) < 2


def label(player: str, name: str) -> str:
    """A player's name as it is shown to people. The mark is first, since long names are cut."""
    return tr("[bot] {name}", name=name) if is_bot(player) else name
