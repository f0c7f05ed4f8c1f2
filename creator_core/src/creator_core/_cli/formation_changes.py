"""`creator formations add`, `remove` and `export`."""

import contextlib
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs

from creator_core._board.formation import CLUB_GALLERY, Formation
from creator_core._cli.formation_report import exit_status, read_all
from creator_core._errors import CreatorError, FormationError, near_matches
from creator_core._formation_files.arrivals import arrivals
from creator_core._formation_files.imports import FormationImport
from creator_core._formation_files.reading import FORMATS, format_of, id_of, numbered_ids
from creator_core._formation_files.shelf import Shelf, user_folder
from creator_core._formation_files.writing import export_formation, export_pack
from creator_core._host.host import Host
from creator_core._host.records import record_formats
from creator_core._player.brought_matches import bring_matches
from creator_core._player.home import open_store
from creator_core._player.own_formations import OwnFormations
from creator_core._plugins.registry import OWN_FORMATIONS, Registry
from creator_core._runner.runner import AgentRunner
from creator_core._storage import write_atomically
from creator_core._text import inert


def with_all_own(registry: Registry) -> Registry:
    """With the player's private formations; a store that cannot be opened is named."""
    try:
        return registry.with_own_formations()
    except CreatorError as error:
        print(inert(f"creator: What you have drawn is left out. {error}"), file=sys.stderr)
        return registry


def _is_private(id: str, registry: Registry) -> bool:
    return registry.formations.provider(id) in map(registry.stores.provider, registry.stores)


def _discard_private(
    formations: Sequence[Formation], shelf: Shelf, registry: Registry
) -> list[Path]:
    kept = [shelf.keep_in_bin(each) for each in formations]
    with contextlib.closing(open_store(registry)) as store:
        store.formations.drop(store.owner(), [each.id for each in formations])
    return kept


def add(args: Namespace, registry: Registry) -> int:
    """Store every formation that can be read, and name the rest."""
    sources, problems = read_all(args.paths, record_formats(registry))
    found = [pair for each in sources for pair in each.formations.items()]
    if args.id is not None and len(found) > 1:
        raise CreatorError(f"--id names one formation, but there are {len(found)} here.")
    own = [each for each in sources if each.is_personal and args.id is None]
    records = {origin: record for each in sources for origin, record in each.records.items()}
    if records or any(each.formations for each in own):
        problems += _add_to_player(own, records, registry)
    shelf, origins, registry = Shelf(), dict[str, str](), with_all_own(registry)
    gallery = {id.casefold(): each for id, each in registry.formations.items()}
    shared = [each for each in sources if each not in own]
    found = [pair for each in shared for pair in each.formations.items()]
    if not args.replace:  # With it, a pack is a new edition of the one that has its name.
        placed = (each for some in arrivals(shared, gallery.values()) for each, _ in some)
        found = [(origin, each) for (origin, _), each in zip(found, placed, strict=True)]
    for origin, read in found:
        try:
            id = _id_in_pack(read, gallery, replace=args.replace) if args.id is None else args.id
            if (first := origins.setdefault(id.casefold(), origin)) != origin:
                raise FormationError(f"the id {id!r} is taken by {first}; rename one of them")
            formation = attrs.evolve(read, id=id)
            print(_add_one(formation, shelf, registry, replace=args.replace))
            gallery[id.casefold()] = formation
        except FormationError as error:
            problems.append(f"{origin}: not added: {error}")
    return exit_status(problems)


def _add_to_player(
    downloads: Sequence[FormationImport], records: Mapping[str, bytes], registry: Registry
) -> list[str]:
    """What was a player's own stays private. It gives the problems."""
    with contextlib.closing(open_store(registry)) as store, AgentRunner() as runner:
        host, player = Host(registry, runner, store, serves=False), store.owner()
        own = OwnFormations(host, player)
        if drawings := own.preview(*downloads):
            new = len(own.add(each for each, is_new in drawings if is_new))
            print(f"Formations added to yours: {new:,}. Already yours: {len(drawings) - new:,}.")
        brought = bring_matches(host, player, records)
    if records:
        print(f"Matches added to yours: {brought.new:,}. Duplicates left out: {brought.known:,}.")
    return brought.problems


def _id_in_pack(read: Formation, gallery: Mapping[str, Formation], *, replace: bool) -> str:
    """Its own id; or a numbered one, where another pack has a different formation under that."""

    def is_in_other_pack(id: str) -> bool:
        other = gallery.get(id.casefold())
        if not (other and read.pack) or other.pack in ("", read.pack):
            return False
        return (other.name, other.grid) != (read.name, read.grid)

    id = next(id for id in numbered_ids(read.id) if not is_in_other_pack(id))
    return read.id if replace and id.casefold() not in gallery else id


def _add_one(formation: Formation, shelf: Shelf, registry: Registry, *, replace: bool) -> str:
    id, files = formation.id, shelf.files(formation.id)
    if id in registry.formations and _is_private(id, registry):
        if not (replace or registry.formations[id] == formation):
            raise FormationError(
                f"the id {id!r} is taken by one that you drew or imported; use --replace, "
                "or choose another with --id"
            )
        shelf.store(formation)
        (kept,) = _discard_private([registry.formations[id]], shelf, registry)
        return f"Added {id} for everyone, in place of your private one, which is now {kept}."
    if id in registry.formations:
        installed, provider = registry.formations[id], registry.formations.provider(id)
        if provider != OWN_FORMATIONS:
            raise FormationError(
                f"the id {id!r} is taken by plugin {provider}; choose one with --id"
            )
        if (installed, installed.category) == (formation, formation.category):
            if files and formation.pack and not installed.pack:
                shelf.store(formation)
                return f"{id} was already there, and is now in the pack {formation.pack}."
            return f"{id} is already there, unchanged."
        if not files:
            raise FormationError(f"the id {id!r} is taken by a ZIP in {shelf.folder}; use --id")
        formation = attrs.evolve(formation, pack=formation.pack or installed.pack)
    if files and not replace:
        raise FormationError(
            f"the id {id!r} is taken by your {files[0]}; use --replace, or choose another with --id"
        )
    shelf.store(formation)
    what = f"{id} ({formation.name}; cells: {formation.cell_count})"
    return f"Replaced {what}. The old file is in {shelf.bin}." if files else f"Added {what}."


def remove(args: Namespace, registry: Registry) -> int:
    """Move formations, or a whole pack, to the bin."""
    if bool(args.ids) == (args.pack is not None):
        raise CreatorError("Name the formations to remove, or else a pack with --pack.")
    shelf, problems = Shelf(), []
    registry = registry.with_own_formations(*args.ids)
    if args.pack is not None:
        members = _pack(args.pack, registry)
        if private := [each for each in members if _is_private(each.id, registry)]:
            _discard_private(private, shelf, registry)
        if not (shelf.discard_pack(members[0].pack) or private):
            return exit_status([_why_not_removable(members[0].id, registry, shelf)])
        print(
            f"Removed the pack {members[0].pack} (formations: {len(members)}). "
            f"Its files are now in {shelf.bin}."
        )
    for id in dict.fromkeys(args.ids):
        if id in registry.formations and _is_private(id, registry):
            (kept,) = _discard_private([registry.formations[id]], shelf, registry)
            print(f"Removed {id}. Its file is now {kept}.")
            continue
        files = [file for file in shelf.files(id) if id_of(file) == id]
        for file in files:
            print(f"Removed {id}. Its file is now {shelf.discard(file)}.")
        if not files:
            problems.append(_why_not_removable(id, registry, shelf))
    return exit_status(problems)


def _why_not_removable(id: str, registry: Registry, shelf: Shelf) -> str:
    if id not in registry.formations:
        near = near_matches(id, shelf.ids())
        advice = f"Did you mean {', '.join(near)}?" if near else "`creator formations` lists them."
        return f"There is no formation {id!r} of yours. {advice}"
    provider = registry.formations.provider(id)
    if provider == CLUB_GALLERY:
        return f"{id} is in the club's gallery. Take it down on the web game's page /club."
    if provider == OWN_FORMATIONS:
        pack = registry.formations[id].pack
        return f"{id} is part of a ZIP in {user_folder()}. Remove it all with --pack {pack!r}."
    return (
        f"{id} comes from plugin {provider}. Uninstall that, or name it in CREATOR_DISABLE_PLUGINS."
    )


def packs(registry: Registry) -> dict[str, list[Formation]]:
    """Each pack's formations, by its name."""
    found: dict[str, list[Formation]] = {}
    for formation in registry.formations.values():
        if formation.pack:
            found.setdefault(formation.pack, []).append(formation)
    return found


def _pack(name: str, registry: Registry) -> list[Formation]:
    known = packs(registry)
    if name not in known:
        advice = f"Choose from {', '.join(known)}." if known else "You have none."
        raise CreatorError(f"There is no pack {name!r}. {advice}")
    return known[name]


def export(args: Namespace, registry: Registry) -> int:
    """Write a formation or a pack to a file, or print a formation."""
    if args.pack is not None:
        return _export_pack(args, registry)
    if args.id is None:
        raise CreatorError("Name the formation to export, or else a pack with --pack.")
    formation, file = registry.with_own_formations(args.id).formations[args.id], args.file
    format = args.format or (format_of(file) if file else "json")
    if format not in FORMATS:
        raise CreatorError(f"{file}: end its name in .{', .'.join(FORMATS)}, or give --format.")
    content = export_formation(formation, format)
    if file is None:
        sys.stdout.buffer.write(content)
    else:
        _write(file, content, formation.id, replace=args.replace)
    return 0


def _export_pack(args: Namespace, registry: Registry) -> int:
    file = Path(args.id or "")  # With no id, the file is the first argument.
    if format_of(file) != "zip" or args.file or args.format:
        raise CreatorError("A pack is exported as one ZIP: export --pack NAME FILE.zip")
    content = export_pack(_pack(args.pack, registry.with_own_formations()))
    _write(file, content, f"the pack {args.pack}", replace=args.replace)
    return 0


def _write(file: Path, content: bytes, what: str, *, replace: bool) -> None:
    if file.exists() and not replace:
        raise CreatorError(f"{file} exists. Use --replace to write over it.")
    write_atomically(file, content)
    print(f"Wrote {what} to {file}.")
