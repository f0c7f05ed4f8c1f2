"""The formations that the player at this computer may change."""

import contextlib
from collections.abc import Collection, Iterator, Sequence

from creator_core._board.formation import Formation
from creator_core._errors import CreatorError, FormationError
from creator_core._formation_files.shelf import Shelf
from creator_core._host.store import FormationStore
from creator_core._message import tr
from creator_core._plugins.registry import OWN_FORMATIONS, Registry


class LocalFormations:
    """Their private ones in the store, and the data folder's files, which are everyone's.

    What is new is private, and what is changed stays where it is. What is dropped goes to the bin.
    """

    def __init__(self, registry: Registry, private: FormationStore) -> None:
        self._registry, self._private = registry, private

    def of(self, player: str) -> Sequence[Formation]:
        """Both kinds, as they are now."""
        private = self._private.of(player)
        return [*self._shared(besides=private), *private]

    def put(self, player: str, new: Sequence[Formation], *, replace: bool = False) -> bool:
        """Keep formations, and say whether they were."""
        shared = {each.id for each in self._shared(besides=self._private.of(player))}
        if not (replace and all(each.id in shared for each in new)):
            return self._private.put(player, new, replace=replace)
        with self._changing() as shelf:
            for formation in new:
                if not shelf.files(formation.id):
                    raise _in_a_zip(formation)
                shelf.store(formation)
        return True

    def drop(self, player: str, ids: Collection[str]) -> None:
        """Move them to the bin; and a pack's folder or ZIP, if all of it goes."""
        private = self._private.of(player)
        own = self._shared(besides=private)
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
            for each in private:
                if each.id in ids:
                    shelf.keep_in_bin(each)
        self._private.drop(player, ids)

    def _shared(self, besides: Sequence[Formation]) -> list[Formation]:
        self._registry.refresh_formations()
        found, hidden = self._registry.formations, {each.id for each in besides}
        return [
            found[id] for id in found if found.provider(id) == OWN_FORMATIONS and id not in hidden
        ]

    @contextlib.contextmanager
    def _changing(self) -> Iterator[Shelf]:
        try:
            yield Shelf()
        except OSError as error:
            raise CreatorError(
                tr("Cannot write {file}: {reason}.", file=error.filename, reason=error.strerror)
            ) from error
        finally:
            self._registry.refresh_formations()


def _in_a_zip(formation: Formation) -> FormationError:
    return FormationError(
        tr(
            "{formation} is part of a ZIP in the data folder. Save a copy, or remove the pack",
            formation=formation.name,
        )
    )
