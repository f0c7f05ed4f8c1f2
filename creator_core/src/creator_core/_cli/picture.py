"""`creator picture`: a saved match as a picture or a replay."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from creator_core._errors import CreatorError
from creator_core._match.record import Record
from creator_core._pictures.moments import moment_of, moments_of
from creator_core._pictures.rendering import gif, png
from creator_core._plugins.registry import CommandSpec, Registry
from creator_core._storage import write_atomically
from creator_core._table.table import Table


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="a match record")
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a .png of the end, or a .gif of the whole match"
    )
    parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")


def _run(args: Namespace, registry: Registry) -> None:
    if (kind := args.file.suffix.lower()) not in (".png", ".gif"):
        raise CreatorError(f"{args.file} must end in .png or .gif.")
    if args.file.exists() and not args.replace:
        raise CreatorError(f"{args.file} exists. Use --replace to write over it.")
    table = Table.from_record(Record.load(args.record, registry.variants))
    write_atomically(args.file, png(moment_of(table)) if kind == ".png" else gif(moments_of(table)))
    print(f"Wrote {args.file}")


COMMAND = CommandSpec(
    "picture", _run, description="draw a saved match, as a PNG or a GIF", configure=_configure
)
