"""Where imported formations go in a gallery, and which of them it has already."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from creator_core._board.formation import Formation, Grid
from creator_core._formation_files.imports import FormationImport
from creator_core._text import name_key

LONGEST_NAME = 60
_ROOM_FOR_A_NUMBER = len(" (999)")
_NUMBER = re.compile(r" \(\d+\)$")

_Likeness = tuple[str, Grid]
_Packs = Mapping[str, set[_Likeness]]


def arrivals(
    imports: Iterable[FormationImport], gallery: Iterable[Formation]
) -> Iterator[list[tuple[Formation, bool]]]:
    """For each import in turn: its formations in the packs that they would join, and if new there.

    A lone file is not new if any group has it. A pack stays whole, whatever other groups have.
    """
    anywhere, packs = set[_Likeness](), defaultdict[str, set[_Likeness]](set)

    def note(formation: Formation) -> None:
        anywhere.update((_likeness(formation), (name_key(formation.title), formation.grid)))
        packs[formation.pack].add(_likeness(formation))

    for each in gallery:
        note(each)
    for found in imports:
        formations = list(found.formations.values())
        if found.has_whole_packs:
            formations = _in_their_packs(formations, packs)
        placed = []
        for each in formations:
            has = packs[each.pack] if each.pack and found.has_whole_packs else anywhere
            placed.append((each, is_new := _likeness(each) not in has))
            if is_new:
                note(each)
        yield placed


def _likeness(formation: Formation) -> _Likeness:
    return name_key(formation.name[:LONGEST_NAME]), formation.grid


def _in_their_packs(formations: Sequence[Formation], packs: _Packs) -> list[Formation]:
    brought = defaultdict[str, set[_Likeness]](set)
    for each in formations:
        brought[each.pack[:LONGEST_NAME]].add(_likeness(each))
    names, taken = {"": ""}, {*packs, *brought}
    for name in filter(None, brought):
        free = (
            next(each for each in _numbered(name) if each not in taken) if name in packs else name
        )
        names[name] = _earlier_edition(name, brought[name], packs) or free
        taken.add(names[name])
    return [attrs.evolve(each, pack=names[each.pack[:LONGEST_NAME]]) for each in formations]


def _earlier_edition(name: str, brought: set[_Likeness], packs: _Packs) -> str | None:
    """A pack of this name, numbered or not, if they share at least half of the smaller."""
    shared = {
        pack: count
        for pack, kept in packs.items()
        if (count := len(kept & brought)) >= min(len(kept), len(brought)) / 2
        and (pack == name or _NUMBER.sub("", pack) == _stem(name))
    }
    return max(shared, key=shared.__getitem__, default=None)


def _numbered(name: str) -> Iterator[str]:
    return (f"{_stem(name)} ({number})" for number in itertools.count(2))


def _stem(name: str) -> str:
    return name[: LONGEST_NAME - _ROOM_FOR_A_NUMBER].rstrip()
