"""One kind of what the plugins offer, by id."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from creator_core._errors import UnknownIdError, near_matches
from creator_core._message import joined, tr

T = TypeVar("T")

_LONGEST_LIST = 12
_LISTED_BY_A_COMMAND = ("agents", "formations", "variants", "exercises")
_BUILT_IN_SOURCES = {
    "agents": "plugins/ai_basic",
    "analysts": "plugins/ai_advanced",
    "frontends": "plugins/frontend_web ./plugins/store",
    "formations": "plugins/patterns_builtin",
    "variants": "creator_core",
    "games": "creator_core",
    "stores": "plugins/store",
    "exercises": "plugins/exercises_builtin",
}


class Catalogue(Mapping[str, T]):
    """Items by id. An unknown id raises `UnknownIdError`, which suggests what was meant."""

    def __init__(self, kind: str, items: Mapping[str, T], providers: Mapping[str, str]) -> None:
        self._kind = kind
        self._items = items
        self._providers = providers

    def provider(self, id: str) -> str:
        """The id of the plugin that provides an item."""
        return self._providers[id]

    def including(self, items: Mapping[str, T], provider: str) -> "Catalogue[T]":
        """A copy with more items, which win over any with the same id."""
        providers = {**self._providers, **dict.fromkeys(items, provider)}
        return Catalogue(self._kind, {**self._items, **items}, providers)

    def require_any(self) -> None:
        """Raise `UnknownIdError`, saying what to install, if there is no item at all."""
        if not self._items:
            raise UnknownIdError(self._advice(""))

    def _advice(self, id: str) -> str:
        if not self._items:
            source = _BUILT_IN_SOURCES.get(self._kind)
            install = f"Run `pip install ./{source}` in a clone of Creator, or see"
            return (
                f"No {self._kind} are installed. {install if source else 'See'} "
                "`creator plugins` for a plugin that is broken or disabled."
            )
        if near := near_matches(id, self._items):
            return tr("Did you mean {ids}?", ids=", ".join(near))
        if len(self._items) <= _LONGEST_LIST or self._kind not in _LISTED_BY_A_COMMAND:
            return tr("Choose from {ids}.", ids=", ".join(self._items))
        command = "puzzles" if self._kind == "exercises" else self._kind
        return f"`creator {command}` lists the {command}."

    def _lack_of(self, id: str) -> str:
        """A player can meet these four, by a link or on a page that is out of date."""
        return {
            "agents": tr("There is no agent {id}.", id=id),
            "exercises": tr("There is no exercise {id}.", id=id),
            "formations": tr("There is no formation {id}.", id=id),
            "variants": tr("There is no variant {id}.", id=id),
        }.get(self._kind, f"There is no {self._kind[:-1]} {id}.")

    def __getitem__(self, id: str) -> T:
        if id not in self._items:
            raise UnknownIdError(joined([self._lack_of(repr(id)), self._advice(str(id))]))
        return self._items[id]

    def __contains__(self, id: object) -> bool:
        return id in self._items

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"<{len(self)} {self._kind}>"
