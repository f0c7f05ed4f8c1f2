"""The formations that a player has drawn or imported."""

import threading
from collections.abc import Collection, Iterable

import attrs

from creator_core._board.formation import CLUB, CLUB_GALLERY, Formation
from creator_core._creator_game.strangers import has_a_club_id
from creator_core._errors import FormationError, NameTakenError, StaleError, UnknownIdError
from creator_core._formation_files.arrivals import LONGEST_NAME, arrivals
from creator_core._formation_files.imports import FormationImport
from creator_core._formation_files.reading import id_from, numbered_ids, one_line
from creator_core._host.host import Host
from creator_core._host.store import FormationStore
from creator_core._message import tr, trc
from creator_core._plugins.registry import OWN_FORMATIONS, Registry
from creator_core._text import clean_name, name_key

_DRAWN = trc("group of formations", "My formations").source  # `Formation.group` words it.
# A change follows a look at what is kept, and no other may come between the two.
_CHANGING = threading.Lock()


class OwnFormations:
    """A player's own formations. Like the `PlayerStore` that gives it, it holds nothing itself.

    An id may since have passed to another formation. So name one by the `Formation` that the player
    was shown: if that has been changed or deleted elsewhere, `StaleError` is raised.
    """

    def __init__(self, host: Host, player: str, kept: FormationStore | None = None) -> None:
        self._kept = kept or host.store.formations
        self._installed, self._player = host.registry, player
        self._store = host.store

    def all(self) -> dict[str, Formation]:
        """By id."""
        stored = self._kept.of(self._player) if self._player else ()
        return {formation.id: formation for formation in stored}

    def registry(self) -> Registry:
        """What is installed, with the club's gallery and these among the formations."""
        own = self.all()  # First, since it may refresh the installed ones.
        club = {each.id: each for each in self._store.formations.of(CLUB)}
        everyones = self._installed.formations.including(club, CLUB_GALLERY)
        return attrs.evolve(self._installed, formations=everyones.including(own, OWN_FORMATIONS))

    def is_taken(self, name: str, *, besides: str | None = None) -> bool:
        """Whether the gallery has this name in any letter case. The id `besides` may keep it.

        The club's drawings take no name, since their makers' tell them apart.
        """
        return _is_taken(name, self.registry().formations.values(), besides)

    def save(
        self,
        name: str,
        grid: Iterable[Iterable[int | str]],
        *,
        replacing: Formation | str | None = None,
    ) -> Formation:
        """Keep a drawing, or change the one that it is `replacing`, whose id stays.

        A save can be repeated: what is already kept just so is returned.
        Raises `FormationError`, which for a name that the gallery has is a `NameTakenError`.
        """
        name = _checked(name)
        drawn = Formation(id_from(name), name, grid, _DRAWN)
        old_id = replacing.id if isinstance(replacing, Formation) else replacing
        with _CHANGING:
            for each in self.all().values():
                if (each.name, each.grid) == (drawn.name, drawn.grid) and old_id in (None, each.id):
                    return each
            if replacing is None:
                return self._put(drawn, replace=False)
            changed = attrs.evolve(self._own(replacing), name=name, grid=drawn.grid)
            return self._put(changed, replace=True)

    def rename(self, formation: Formation | str, name: str) -> Formation:
        """Change only the name, so that a drawing that was changed elsewhere stays."""
        name = _checked(name)
        with _CHANGING:
            if isinstance(formation, Formation):
                kept = self.all().get(formation.id)
                if kept and kept.name in (formation.name, name):
                    formation = kept
            return self._put(attrs.evolve(self._own(formation), name=name), replace=True)

    def preview(self, *imports: FormationImport) -> list[tuple[Formation, bool]]:
        """Each formation as it is to be added, and whether it is new to the gallery.

        A pack gets a number if a different one has its name. The club's drawings can be copied.
        """
        gallery = (each for each in self.registry().formations.values() if not has_a_club_id(each))
        return [pair for placed in arrivals(imports, gallery) for pair in placed]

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
            if not added or self._kept.put(self._player, added):
                return added

    def delete(self, formation_id: Formation | str) -> None:
        """Take one out of the gallery. Matches on it go on."""
        with _CHANGING:
            self._kept.drop(self._player, [self._own(formation_id).id])

    def delete_pack(self, name: str) -> None:
        """Take a whole pack out of the gallery."""
        ids = [each.id for each in self.all().values() if name and each.pack == name]
        if not ids:
            raise UnknownIdError(tr("You have no pack {pack}.", pack=repr(name)))
        self._kept.drop(self._player, ids)

    def _own(self, seen: Formation | str) -> Formation:
        if isinstance(seen, str):
            if kept := self.all().get(seen):
                return kept
            raise UnknownIdError(
                tr("The formation {formation} is not one of your own.", formation=repr(seen))
            )
        if (kept := self.all().get(seen.id)) and kept == seen:
            return kept
        if kept:
            raise StaleError(tr("{formation} was changed elsewhere.", formation=seen.title))
        raise StaleError(tr("{formation} was deleted elsewhere.", formation=seen.title))

    def _put(self, formation: Formation, *, replace: bool) -> Formation:
        while True:
            gallery = self.registry().formations
            if _is_taken(formation.name, gallery.values(), formation.id if replace else None):
                raise NameTakenError(
                    tr("your gallery already has a formation named {name}", name=formation.name)
                )
            saved = formation if replace else _with_free_id(formation, _ids(gallery))
            if self._kept.put(self._player, [saved], replace=replace):
                return saved


def _checked(name: str) -> str:
    name = clean_name(one_line(name))
    if not 0 < len(name) <= LONGEST_NAME:
        raise FormationError(
            tr("give the formation a name of up to {limit} characters", limit=LONGEST_NAME)
        )
    return name


def _is_taken(name: str, gallery: Iterable[Formation], besides: str | None) -> bool:
    name = name_key(name)
    others = (each for each in gallery if not has_a_club_id(each))
    named = [each.id for each in others if name in (name_key(each.name), name_key(each.title))]
    return bool(named) and besides not in named


def _ids(ids: Iterable[str]) -> set[str]:
    return {id.casefold() for id in ids}


def _with_free_id(formation: Formation, taken: Collection[str]) -> Formation:
    ids = numbered_ids(formation.id)
    return attrs.evolve(formation, id=next(id for id in ids if id.casefold() not in taken))
