"""The formations that a player has drawn or imported."""

from collections.abc import Collection, Iterable

import attrs

from creator_core._board.formation import Formation
from creator_core._errors import FormationError, NameTakenError, UnknownIdError
from creator_core._formation_files.reading import id_from, numbered_ids, one_line
from creator_core._host.host import Host
from creator_core._plugins.registry import OWN_FORMATIONS, Registry

LONGEST_NAME = 60
_DRAWN = "My formations"


class OwnFormations:
    """A player's own formations. Like the `PlayerStore` that gives it, it holds nothing itself."""

    def __init__(self, host: Host, player: str) -> None:
        self._store, self._installed, self._player = host.store, host.registry, player

    def all(self) -> dict[str, Formation]:
        """By id."""
        stored = self._store.formations_of(self._player) if self._player else ()
        return {formation.id: formation for formation in stored}

    def registry(self) -> Registry:
        """What is installed, with these among the formations."""
        formations = self._installed.formations.including(self.all(), OWN_FORMATIONS)
        return attrs.evolve(self._installed, formations=formations)

    def is_taken(self, name: str, *, besides: str | None = None) -> bool:
        """Whether the gallery has this name in any letter case. The id `besides` may keep it."""
        gallery, name = self.registry().formations.values(), _folded(name)
        named = [each.id for each in gallery if name in (_folded(each.name), _folded(each.title))]
        return bool(named) and besides not in named

    def save(
        self, name: str, grid: Iterable[Iterable[int | str]], *, replacing: str | None = None
    ) -> Formation:
        """Keep a drawing, or change the one with the id `replacing`, which keeps that id.

        Raises `FormationError`, which for a name that the gallery has is a `NameTakenError`.
        """
        name = one_line(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise FormationError(f"give the formation a name of up to {LONGEST_NAME} characters")
        drawn = Formation(id_from(name), name, grid, _DRAWN)
        old = self._own(replacing) if replacing is not None else None
        while True:
            if self.is_taken(name, besides=replacing):
                raise NameTakenError(f"your gallery already has a formation named {name}")
            if old:
                saved = attrs.evolve(old, name=name, grid=drawn.grid)
            else:
                saved = _with_free_id(drawn, _ids(self.registry().formations))
            if self._store.put_formations(self._player, [saved], replace=bool(old)):
                return saved

    def add(self, formations: Iterable[Formation]) -> list[Formation]:
        """Keep imported formations under free ids; and return them, but for those already kept."""
        formations = list(formations)
        while True:
            taken, added = _ids(self.registry().formations), []
            kept = {(each.name, each.grid, each.pack) for each in self.all().values()}
            for each in formations:
                new = attrs.evolve(
                    each,
                    id=id_from(each.id),
                    name=each.name[:LONGEST_NAME],
                    category=each.category[:LONGEST_NAME] or _DRAWN,
                    pack=each.pack[:LONGEST_NAME],
                )
                if (new.name, new.grid, new.pack) not in kept:
                    kept.add((new.name, new.grid, new.pack))
                    added.append(_with_free_id(new, taken))
                    taken.add(added[-1].id.casefold())
            if not added or self._store.put_formations(self._player, added):
                return added

    def delete(self, formation_id: str) -> None:
        """Take one out of the gallery. Matches on it go on."""
        self._store.drop_formations(self._player, [self._own(formation_id).id])

    def delete_pack(self, name: str) -> None:
        """Take a whole pack out of the gallery."""
        ids = [each.id for each in self.all().values() if name and each.pack == name]
        if not ids:
            raise UnknownIdError(f"You have no pack {name!r}.")
        self._store.drop_formations(self._player, ids)

    def _own(self, formation_id: str) -> Formation:
        if formation := self.all().get(formation_id):
            return formation
        raise UnknownIdError(f"The formation {formation_id!r} is not one of your own.")


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _ids(ids: Iterable[str]) -> set[str]:
    return {id.casefold() for id in ids}


def _with_free_id(formation: Formation, taken: Collection[str]) -> Formation:
    ids = numbered_ids(formation.id)
    return attrs.evolve(formation, id=next(id for id in ids if id.casefold() not in taken))
