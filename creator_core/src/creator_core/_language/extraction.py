"""Finds the messages in Python, templates and scripts."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import attrs

from creator_core._board.formation import Formation
from creator_core._message import Message

_TEXTS_OF = {"tr": 1, "trNodes": 1, "trn": 2, "trc": 2}
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
# Babel's own readers miss a message that is a value of another, or within a template literal.
_CALL = re.compile(rf"\b({'|'.join(_TEXTS_OF)})\(\s*({_STRING})(?:\s*,\s*({_STRING}))?\s*[,)]")


class Found(NamedTuple):
    """A message, and where it is."""

    context: str
    source: str
    plural: str
    file: str


def found_in(package: Path) -> Iterator[Found]:
    """Each message of a package's files, or of a lone module."""
    for path in [package, *sorted(package.rglob("*"), key=Path.as_posix)]:
        read = {".py": _python_calls, ".js": _other_calls, ".html": _other_calls}.get(path.suffix)
        if read is None:
            continue
        file = path.relative_to(package.parent).as_posix()
        for name, texts in read(path.read_text(encoding="utf-8")):
            if len(texts) >= _TEXTS_OF[name]:
                context = texts.pop(0) if name == "trc" else ""
                yield Found(context, texts[0], texts[1] if name == "trn" else "", file)


def found_within(item: object, place: str) -> Iterator[Found]:
    """Each message in the fields of what a plugin offers, which it may have made from data."""
    if isinstance(item, Message):
        if item and not item.values:
            yield Found(item.context, item.source, "", place)
        return
    parts: Iterable[object] = ()
    if isinstance(item, Formation):
        parts = item.title, item.group
    elif isinstance(item, tuple | list):
        parts = item
    elif isinstance(item, Mapping):
        parts = item.values()
    elif attrs.has(kind := type(item)):
        parts = (getattr(item, field.name) for field in attrs.fields(kind))
    for part in parts:
        yield from found_within(part, place)


def _python_calls(text: str) -> Iterator[tuple[str, list[str]]]:
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if name in _TEXTS_OF:
            values = (getattr(each, "value", None) for each in call.args[: _TEXTS_OF[name]])
            yield name, [value for value in values if isinstance(value, str)]


def _other_calls(text: str) -> Iterator[tuple[str, list[str]]]:
    for name, *literals in _CALL.findall(text):
        yield name, [ast.literal_eval(each) for each in literals if each]
