"""Telling whether a third party's variant is still the one that was measured."""

import contextlib
import hashlib
import sys
from collections.abc import Iterator
from importlib.metadata import EntryPoint
from pathlib import Path

from creator_core._rules.variant import Variant

# Their rules never change, since old records must replay. So an upgrade leaves figures fresh.
_OUR_RULES = ("creator_core", "creator_variants_builtin")


def fingerprint(variant: Variant, entry_point: EntryPoint, version: str) -> str:
    """Of the plugin's version and Python files, and those of any package that it builds on.

    It is the same wherever they are installed, so that figures outlive a backup and a restore.
    """
    digests = set()
    for file in _sources(variant, entry_point):
        with contextlib.suppress(OSError):
            digests.add(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest())
    return hashlib.sha256(repr((variant.id, version, sorted(digests))).encode()).hexdigest()


def _sources(variant: Variant, entry_point: EntryPoint) -> Iterator[Path]:
    installed = (entry_point.dist and entry_point.dist.files) or ()
    yield from (Path(file.locate()) for file in installed if file.suffix == ".py")
    # An editable install lists none of its code.
    modules = entry_point.module, *(kind.__module__ for kind in type(variant).__mro__)
    for name in {module.partition(".")[0] for module in modules}:
        if name in _OUR_RULES or name in sys.stdlib_module_names:
            continue
        package = sys.modules.get(name)
        for folder in getattr(package, "__path__", ()):
            yield from Path(folder).rglob("*.py")
        if own_file := getattr(package, "__file__", None):
            yield Path(own_file)
