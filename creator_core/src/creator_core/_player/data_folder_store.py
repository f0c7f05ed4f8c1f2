"""The store of the player at this computer, whose formations are those of the data folder."""

import contextlib
from collections.abc import Collection, Iterator, Sequence

from creator_core._board.formation import Formation
from creator_core._errors import CreatorError, FormationError
from creator_core._formation_files.shelf import Shelf
from creator_core._plugins.registry import OWN_FORMATIONS, Registry


class ShelfFormations:
    """`creator formations` works on the same files. What is replaced or dropped goes to the bin."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def of(self, player: str) -> Sequence[Formation]:
        """The data folder's formations, as they are now."""
        registry = self._registry
        registry.refresh_formations()
        formations = registry.formations
        return [formations[id] for id in formations if formations.provider(id) == OWN_FORMATIONS]

    def put(self, player: str, new: Sequence[Formation], *, replace: bool = False) -> bool:
        """Write formations. A file that has the name of a new one, but was not read, is binned."""
        with self._changing() as shelf:
            for formation in new:
                if replace and not shelf.files(formation.id):
                    raise _in_a_zip(formation)
                shelf.store(formation)
        return True

    def drop(self, player: str, ids: Collection[str]) -> None:
        """Move their files to the bin; and a pack's folder or ZIP, if all of it goes."""
        own = self.of(player)
        whole = {each.pack for each in own} - {each.pack for each in own if each.id not in ids}
        with self._changing() as shelf:
            for each in own:
                if each.id in ids and each.pack not in whole - {""}:
                    if not shelf.files(each.id):
                        raise _in_a_zip(each)
                    for file in shelf.files(each.id):
                        shelf.discard(file)
            for pack in whole - {""}:
                shelf.discard_pack(pack)

    @contextlib.contextmanager
    def _changing(self) -> Iterator[Shelf]:
        registry = self._registry
        if not any(p.id == OWN_FORMATIONS and p.status == "loaded" for p in registry.plugins):
            raise CreatorError(f"Your formations are turned off: see the plugin {OWN_FORMATIONS}.")
        try:
            yield Shelf()
        except OSError as error:
            raise CreatorError(f"Cannot write {error.filename}: {error.strerror}.") from error
        finally:
            registry.refresh_formations()


def _in_a_zip(formation: Formation) -> FormationError:
    return FormationError(
        f"{formation.name} is part of a ZIP in the data folder. Save a copy, or remove the pack"
    )
