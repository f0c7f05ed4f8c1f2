"""`creator formations`: list, check, show, add, remove and export."""

import json
import sys
import unicodedata
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._cli.formation_report import describe, details, summary
from creator_core._cli.tables import add_json_option, print_rows
from creator_core._errors import CreatorError, FormationError
from creator_core._formation_files.loading import Pack
from creator_core._formation_files.reading import FORMATS, format_of, id_of
from creator_core._formation_files.shelf import Shelf, user_folder
from creator_core._formation_files.writing import write_formation
from creator_core._plugins.registry import Registry
from creator_core._plugins.specs import CommandSpec
from creator_core._rules.variant import Variant
from creator_core._storage import write_atomically

_USER_PLUGIN = "user_formations"


def _list(args: Namespace, registry: Registry) -> int:
    if not args.json:
        registry.formations.require_any()
    classic = Variant()
    rows = [
        summary(formation)
        | {
            "outlook": classic.outlook(formation).verdict,
            "plugin": registry.formations.provider(id),
        }
        for id, formation in registry.formations.items()
    ]
    columns = ["id", "name", "category", "cells", "shared", "outlook", "plugin"]
    print_rows(rows, columns, as_json=args.json)
    return 0


def _print_one(formation: Formation, args: Namespace, registry: Registry) -> None:
    print(json.dumps(details(formation, registry)) if args.json else describe(formation, registry))


def _show(args: Namespace, registry: Registry) -> int:
    _print_one(registry.formations[args.id], args, registry)
    return 0


def _check(args: Namespace, registry: Registry) -> int:
    pack = _open(args.path)
    if pack.is_single_file:
        _print_one(pack.formations[0], args, registry)
    elif args.json:
        print(json.dumps([details(formation, registry) for formation in pack.formations]))
    else:
        print("\n\n".join(describe(formation, registry) for formation in pack.formations))
    return _status(pack.problems)


def _open(path: Path) -> Pack:
    pack = Pack(path)
    if not pack.formations and not pack.problems:
        raise FormationError(f"{path}: it has no formation files (.{', .'.join(FORMATS)})")
    return pack


def _status(problems: Sequence[str]) -> int:
    for problem in problems:
        print(f"creator: {problem}", file=sys.stderr)
    return 2 if problems else 0


def _add(args: Namespace, registry: Registry) -> int:
    packs, problems = [], []
    for path in args.paths:
        try:
            packs.append(_open(path))
            problems += packs[-1].problems
        except FormationError as error:
            problems.append(str(error))
    found = [(pack.origins[each.id], each) for pack in packs for each in pack.formations]
    if args.id is not None and len(found) > 1:
        raise CreatorError(f"--id names one formation, but there are {len(found)} here.")
    shelf, origins = Shelf(), dict[str, str]()
    for origin, read in found:
        try:
            id = read.id if args.id is None else args.id
            if (first := origins.setdefault(id.casefold(), origin)) != origin:
                raise FormationError(f"the id {id!r} is taken by {first}; rename one of them")
            formation = Formation.from_grid(id, read.name, read.grid, read.category)
            print(_add_one(formation, shelf, registry, replace=args.replace))
        except FormationError as error:
            problems.append(f"{origin}: not added: {error}")
    return _status(problems)


def _add_one(formation: Formation, shelf: Shelf, registry: Registry, *, replace: bool) -> str:
    id, files = formation.id, shelf.files(formation.id)
    if id in registry.formations:
        installed, provider = registry.formations[id], registry.formations.provider(id)
        if provider != _USER_PLUGIN:
            raise FormationError(
                f"the id {id!r} is taken by plugin {provider}; choose one with --id"
            )
        if (installed, installed.category) == (formation, formation.category):
            return f"{id} is already there, unchanged."
        if not files:
            raise FormationError(f"the id {id!r} is taken by a ZIP in {shelf.folder}; use --id")
    if files and not replace:
        raise FormationError(
            f"the id {id!r} is taken by your {files[0]}; use --replace, or choose another with --id"
        )
    shelf.store(formation)
    what = f"{id} ({formation.name}; cells: {formation.cell_count})"
    return f"Replaced {what}. The old file is in {shelf.bin}." if files else f"Added {what}."


def _remove(args: Namespace, registry: Registry) -> int:
    shelf, problems = Shelf(), []
    for id in args.ids:
        files = [file for file in shelf.files(id) if id_of(file) == id]
        for file in files:
            print(f"Removed {id}. Its file is now {shelf.discard(file)}.")
        if not files:
            problems.append(_why_not_removable(id, registry))
    return _status(problems)


def _why_not_removable(id: str, registry: Registry) -> str:
    try:
        provider = registry.formations.provider(registry.formations[id].id)
    except CreatorError as error:
        return str(error)
    if provider == _USER_PLUGIN:
        return f"{id} is part of a ZIP in {user_folder()}. Take the ZIP out of that folder."
    return (
        f"{id} comes from plugin {provider}. Uninstall that, or name it in CREATOR_DISABLE_PLUGINS."
    )


def _export(args: Namespace, registry: Registry) -> int:
    formation, file = registry.formations[args.id], args.file
    format = args.format or (format_of(file) if file else "json")
    if format not in FORMATS:
        raise CreatorError(f"{file}: end its name in .{', .'.join(FORMATS)}, or give --format.")
    text = write_formation(formation, format)
    if format in ("csv", "tsv") and not text.isascii():
        text = f"\ufeff{text}"  # Without it, Excel takes UTF-8 for Windows-1252.
    if file is None:
        sys.stdout.buffer.write(text.encode())
    elif file.exists() and not args.replace:
        raise CreatorError(f"{file} exists. Use --replace to write over it.")
    else:
        write_atomically(file, text)
        print(f"Wrote {formation.id} to {file}.")
    return 0


def _id(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _configure(parser: ArgumentParser) -> None:
    add_json_option(parser)
    parser.set_defaults(action=_list)
    parser.epilog = f"Files that you drop into {user_folder()} are formations too.".replace(
        "%", "%%"
    )
    actions = parser.add_subparsers(title="actions", metavar="[ACTION]")

    def action(name: str, run: Callable[[Namespace, Registry], int], help: str) -> ArgumentParser:
        sub = actions.add_parser(name, help=help, description=help)
        sub.set_defaults(action=run)
        if run in (_list, _check, _show):
            sub.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")
        return sub

    action("list", _list, "list the formations (the default)")
    check = action("check", _check, "draw a file's targets and say how it plays; adds nothing")
    check.add_argument("path", type=Path, help="a file, a folder or a ZIP")
    show = action("show", _show, "draw a formation's targets and say how it plays")
    show.add_argument("id", type=_id)
    add = action("add", _add, "add formations from files, folders or ZIPs")
    add.add_argument("paths", nargs="+", type=Path, metavar="path")
    add.add_argument("--id", type=_id, help="use this id instead of the file's name")
    add.add_argument("--replace", action="store_true", help="replace your own with the same id")
    remove = action("remove", _remove, "remove formations that you added")
    remove.add_argument("ids", nargs="+", type=_id, metavar="id")
    export = action("export", _export, "write a formation to a file, or print it")
    export.add_argument("id", type=_id)
    export.add_argument("file", nargs="?", type=Path, help="its extension chooses the format")
    export.add_argument("--format", type=str.lower, choices=FORMATS, help="default: json")
    export.add_argument("--replace", action="store_true", help="write over an existing file")


def _run(args: Namespace, registry: Registry) -> int:
    try:
        return int(args.action(args, registry))
    except OSError as error:
        if error.filename is None:
            raise
        raise CreatorError(f"Cannot write {error.filename}: {error.strerror}.") from error


COMMAND = CommandSpec(
    "formations", _run, description="list, check, add and export formations", configure=_configure
)
