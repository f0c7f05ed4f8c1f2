"""No player may take a name by which the product calls a side, a seat, a computer or a stranger."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import creator_core as cc
from creator_core import tr
from creator_core.store import BOT_ENDING, label
from creator_store.names import LONGEST, checked_name, key_of

_OF_ANY_GAME = (
    *("Anonymous", "A former player", "Former player", "Somebody", "Nobody", "Bye"),
    *("You", "Human", "Player", "Opponent", "Your opponent", "The player at this computer"),
    *("A friend", "Your friend", "A friend by link", "A friend at this screen"),
    *("Computer", "A computer", "The computer", "Owner", "The owner", "The organiser"),
)


def allowed_name(host: cc.Host, typed: str) -> str:
    """A new name as it is kept, or a `CreatorError`. Whoever has a reserved one keeps it."""
    name = checked_name(typed)
    # A computer's options follow its name in brackets.
    if key_of(name).partition("(")[0] in _reserved(host):
        raise cc.NameTakenError(
            tr("The game itself calls players {name}. Choose another name.", name=name)
        )
    marks = (key_of(each.word(label(BOT_ENDING, ""))) for each in host.registry.language_menu())
    if key_of(name).startswith(tuple(filter(None, marks))):
        raise cc.NameTakenError(tr("The game itself marks bots in that way. Choose another name."))
    return name


@functools.lru_cache(maxsize=1)
def _reserved(host: cc.Host) -> frozenset[str]:
    """In every language, since each reader of a name has their own."""
    names = [*_OF_ANY_GAME, *map(str, cc.Team)]
    for agent in host.registry.agents.values():
        names += [agent.name, *(preset.name for preset in agent.presets)]
    for game in host.games.values():
        with contextlib.suppress(Exception):  # Some games do not start without settings.
            names.extend(_names_in(game))
    english = set(map(key_of, names))
    worded: list[str] = []
    for language in host.registry.language_menu():
        worded += map(language.word, names)
        # A name that is a plain string here may be a message where it is shown.
        for (_, source), translation in language.translations.items():
            if len(source) <= LONGEST and key_of(source) in english:
                worded += translation.forms
    return frozenset(map(key_of, worded)) - {""}


def _names_in(game: cc.Game[Any]) -> Iterator[str]:
    yield from game.reserved_names
    yield from game.seat_labels.values()
    yield from game.fillers().values()
    yield from (seat.name for seat in game.seats(game.start({})[0]))
