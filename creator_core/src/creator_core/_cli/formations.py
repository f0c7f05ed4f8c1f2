"""`creator formations`: its options, and the actions that change nothing."""

import json
import os
import sys
import unicodedata
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._cli import formation_changes as changes
from creator_core._cli.formation_report import describe, details, exit_status, read_all, summary
from creator_core._cli.tables import add_json_option, print_rows
from creator_core._errors import CreatorError
from creator_core._formation_files.reading import FORMATS, format_of
from creator_core._formation_files.shelf import user_folder
from creator_core._plugins.registry import CommandSpec, Registry
from creator_core._rules.variant import Variant


def _list(args: Namespace, registry: Registry) -> int:
    registry = changes.with_all_own(registry)
    if not args.json:
        registry.formations.require_any()
    classic = Variant()
    rows = [
        summary(formation)
        | {
            "outlook": classic.outlook(formation).verdict,
            "plugin": registry.formations.provider(id),
            "maker": formation.maker,
        }
        for id, formation in registry.formations.items()
    ]
    columns = ["id", "name", "category", "pack", "cells", "shared", "outlook", "plugin"]
    columns += ["maker"] * any(row["maker"] for row in rows)
    print_rows(rows, columns, as_json=args.json)
    return 0


def _print_one(formation: Formation, args: Namespace, registry: Registry) -> None:
    print(json.dumps(details(formation, registry)) if args.json else describe(formation, registry))


def _show(args: Namespace, registry: Registry) -> int:
    _print_one(registry.with_own_formations(args.id).formations[args.id], args, registry)
    return 0


def _packs(args: Namespace, registry: Registry) -> int:
    rows = [
        {"id": name, "count": len(members), "formations": [each.id for each in members]}
        for name, members in changes.packs(changes.with_all_own(registry)).items()
    ]
    print_rows(rows, ["id", "count"], as_json=args.json)
    return 0


def _check(args: Namespace, registry: Registry) -> int:
    found, problems = read_all(args.paths)
    formations = [formation for each in found for formation in each.formations.values()]
    [path, *others] = args.paths
    if records := sum(len(each.records) for each in found):
        print(f"creator: Saved matches are not checked. It has {records:,}.", file=sys.stderr)
    if not (others or os.path.isdir(path) or format_of(Path(path)) == "zip"):  # noqa: PTH112
        for formation in formations:
            _print_one(formation, args, registry)
    elif args.json:
        print(json.dumps([details(formation, registry) for formation in formations]))
    elif formations:
        print("\n\n".join(describe(formation, registry) for formation in formations))
    return exit_status(problems)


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
        if run in (_list, _packs, _check, _show):
            sub.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")
        return sub

    sources = "a file, a folder, a ZIP or a share link"
    action("list", _list, "list the formations (the default)")
    action("packs", _packs, "list your packs")
    check = action("check", _check, "draw a file's targets and say how it plays; adds nothing")
    check.add_argument("paths", nargs="+", metavar="path", help=sources)
    show = action("show", _show, "draw a formation's targets and say how it plays")
    show.add_argument("id", type=_id)
    add = action("add", changes.add, "add formations; a folder or a ZIP becomes a pack")
    add.add_argument("paths", nargs="+", metavar="path", help=sources)
    add.add_argument("--id", type=_id, help="use this id instead of the file's name")
    add.add_argument("--replace", action="store_true", help="replace your own with the same id")
    remove = action("remove", changes.remove, "remove formations that you added")
    remove.add_argument("ids", nargs="*", type=_id, metavar="id")
    remove.add_argument("--pack", type=_id, metavar="NAME", help="remove a whole pack")
    export = action("export", changes.export, "write a formation to a file, or print it")
    export.add_argument("id", nargs="?", type=_id)
    export.add_argument("file", nargs="?", type=Path, help="its extension chooses the format")
    export.add_argument("--pack", type=_id, metavar="NAME", help="write a whole pack to a ZIP")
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
