"""`creator translations`: brings a catalogue up to date, and says what is left to do in it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from creator_core._errors import CreatorError
from creator_core._language.catalogues import (
    UNTRANSLATED,
    fault_of,
    faults_in,
    key_of,
    plural_rule,
    read_catalogue,
)
from creator_core._language.names import language_named
from creator_core._language.updating import (
    BUILT_IN,
    bring_up_to_date,
    is_current,
    po_file,
    template_of,
)
from creator_core._plugins.messages import built_in_messages, messages_of
from creator_core._plugins.registry import CommandSpec, Registry
from creator_core._storage import write_atomically
from creator_core._text import inert

_MOST_LISTED = 20


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a catalogue; a new one is named as fr.po is"
    )
    parser.add_argument(
        "--plugin", metavar="ID", help="for this plugin's own text; the file then remembers it"
    )


def _run(args: Namespace, registry: Registry) -> int:
    if getattr(sys, "frozen", False):
        raise CreatorError("Finding messages needs the source. Install Creator with pip or uv.")
    path: Path = args.file
    is_new, loaded = not path.exists(), [it.id for it in registry.plugins if it.status == "loaded"]
    catalogue = template_of([], _code_of(path)) if is_new else read_catalogue(path, whole=True)
    plural_rule(catalogue, path)
    plugin = args.plugin or catalogue.project.partition(f"{BUILT_IN} plugin ")[2]
    if plugin and plugin not in loaded:
        raise CreatorError(f"No plugin {plugin!r} is loaded. `creator plugins` lists them.")
    template = template_of(
        messages_of(registry, [plugin]) if plugin else built_in_messages(registry)
    )
    if is_new or not is_current(catalogue, template):
        catalogue.project = f"{BUILT_IN} plugin {plugin}" if plugin else BUILT_IN
        bring_up_to_date(catalogue, template)
        write_atomically(path, po_file(catalogue))
        print(inert(f"Wrote {path}."))
    return _report(path)


def _code_of(path: Path) -> str:
    if named := path.suffix == ".po" and language_named(path.stem):
        return named[0]
    raise CreatorError(f"There is no {path}. Name a new catalogue by its language, as in fr.po.")


def _report(path: Path) -> int:
    catalogue = read_catalogue(path)
    entries, broken = [entry for entry in catalogue if entry.id], faults_in(catalogue, path)
    empty = [entry for entry in entries if fault_of(entry) == UNTRANSLATED]
    for entry in empty[:_MOST_LISTED]:
        print(inert(f"{path}:{entry.lineno}: {key_of(entry)[1]!r} is not translated"))
    if empty[_MOST_LISTED:]:
        print(f"... and {len(empty) - _MOST_LISTED} more are not translated")
    for fault in broken:
        print(inert(fault))
    done = len(entries) - len(empty) - len(broken)
    print(f"{done} of {len(entries)} messages are translated. Broken: {len(broken)}.")
    if catalogue.obsolete:
        print(f"No longer used, and kept at the end after #~: {len(catalogue.obsolete)}.")
    return 1 if broken else 0


COMMAND = CommandSpec(
    "translations",
    _run,
    description="update and check a language's catalogue",
    configure=_configure,
)
