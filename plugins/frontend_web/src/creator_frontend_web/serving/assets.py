"""The templates, scripts and styles of every feature.

All the `static/` folders are served as one, so scripts import each other by file name alone.
`/static/DIGEST/js/dom.js` is cached for good, since the digest is that of all the files.
`/static/js/dom.js` is for pages that do not know the digest, and is checked at every use.
"""

import hashlib
import mimetypes
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

import creator_core as cc
from creator_frontend_web.serving.errors import NoRouteError
from creator_frontend_web.serving.words import script_of, template_functions

_FEATURES = Path(__file__).parents[1]
_ADDRESS = re.compile(r"(?:([0-9a-f]{12})/)?(.*)", re.DOTALL)
_IMPORT = re.compile(rb"""^(?:import|(?:import|export)\b[^;"']*\bfrom)\s*["'](\.[^"']+)""", re.M)
FOR_GOOD = "public, max-age=31536000, immutable"
# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    path: str
    state: tuple[int, ...]

    @classmethod
    def at(cls, path: str) -> "_File":
        status = os.stat(path)  # noqa: PTH116
        # An installer may give every file the same time of modification, but not of change.
        return cls(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


class Edition:
    """The static files as they were at one moment, by the names that they are served under."""

    def __init__(self, files: dict[str, _File]) -> None:
        self.files = files
        self._imports: dict[str, list[str]] = {}
        whole = hashlib.sha256()
        for name, file in sorted(files.items()):
            content, folder = b"", posixpath.dirname(name)
            with suppress(OSError):  # One unreadable file must not fail every page.
                content = Path(file.path).read_bytes()
            whole.update(os.fsencode(f"{name} {len(content)} ") + content)
            if name.endswith(".js"):
                imported = (
                    f"{folder or '.'}/{os.fsdecode(each)}" for each in _IMPORT.findall(content)
                )
                self._imports[name] = list(map(posixpath.normpath, imported))
        self.digest = whole.hexdigest()[:12]

    def modules(self, script: str) -> list[str]:
        """A script and all that it imports, which a browser would find a level at a time."""
        found = [script]
        for name in found:
            found.extend(each for each in self._imports.get(name, ()) if each not in found)
        return found

    def path(self, name: str) -> Path:
        """Where a file is. `FileNotFoundError` unless it is still as the digest has it."""
        file = self.files.get(name)
        if file is None or file != _File.at(file.path):
            raise FileNotFoundError(name)
        return Path(file.path)


class Assets(StaticFiles):
    """The application to mount at `/static`, and the `templates`."""

    def __init__(self, games: Mapping[str, Path] | None = None) -> None:
        """What is in the `templates/` and `static/` of a game's folder is named `games/ID/...`."""
        super().__init__()
        games = games or {}
        self._folders = [("", each) for each in sorted(_FEATURES.glob("*/static"))]
        self._folders += [(f"games/{id}/", each / "static") for id, each in games.items()]
        own = FileSystemLoader(sorted(_FEATURES.glob("*/templates")))
        theirs = PrefixLoader({id: FileSystemLoader(it / "templates") for id, it in games.items()})
        self._loader = ChoiceLoader([own, PrefixLoader({"games": theirs})])
        self._templates: dict[cc.Language, Environment] = {}
        self._edition = Edition({})

    def templates(self, language: cc.Language) -> Environment:
        """They word their own messages in that language, and any that they are given."""
        if language not in self._templates:
            made = Environment(loader=self._loader, autoescape=True, finalize=language.word)
            words = "" if language is cc.ENGLISH else script_of(language).name
            made.globals |= {**template_functions(language), "language": language, "words": words}
            self._templates[language] = made
        return self._templates[language]

    def edition(self) -> Edition:
        """The files as they are now."""
        files = dict(each for prefix, folder in self._folders for each in _files(prefix, folder))
        if files != self._edition.files:
            self._edition = Edition(files)
        return self._edition

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Answer for a path under the mount."""
        if scope["method"] not in ("GET", "HEAD"):
            raise NoRouteError
        try:
            response = await run_in_threadpool(self._response, path.replace(os.sep, "/"))
        except FileNotFoundError:
            raise NoRouteError from None
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response

    def _response(self, address: str) -> Response:
        digest, name = _ADDRESS.findall(address)[0]
        if digest == (edition := self._edition).digest:
            with suppress(FileNotFoundError):  # It may only have been touched.
                return _served(edition, name, for_good=True)
        # Another process may have seen a change first.
        if digest not in ("", (edition := self.edition()).digest):
            raise NoRouteError  # Today's file must not be kept as, or run with, another edition's.
        return _served(edition, name, for_good=bool(digest))


def _served(edition: Edition, name: str, *, for_good: bool) -> Response:
    headers = {
        "Cache-Control": FOR_GOOD if for_good else "no-cache",
        "ETag": f'"{edition.digest}"',
    }
    stem, suffix = posixpath.splitext(name)
    kind = _TYPES.get(suffix) or mimetypes.guess_type(name)[0]
    if suffix == ".css" and "," in name:
        return Response(_joined(edition, stem), media_type=kind, headers=headers)
    path = edition.path(name)
    if suffix == ".js" and not for_good:
        return Response(_forwarding(edition, name), media_type=kind, headers=headers)
    return FileResponse(path, media_type=kind, headers=headers)


def _files(prefix: str, folder: Path | str) -> Iterator[tuple[str, _File]]:
    """Hidden files are left out, and any that vanish meanwhile, as an editor's do."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir():
                yield from _files(f"{prefix}{entry.name}/", entry.path)
            else:
                with suppress(OSError):
                    yield prefix + entry.name, _File.at(entry.path)


def _joined(edition: Edition, stem: str) -> bytes:
    """`css/a,b.css` is `css/a.css` and then `css/b.css`: a browser asks for only six at once."""
    folder, names = posixpath.split(stem)
    sheets = (posixpath.join(folder, f"{each}.css") for each in dict.fromkeys(names.split(",")))
    return b"\n".join(edition.path(each).read_bytes() for each in sheets)


def _forwarding(edition: Edition, name: str) -> str:
    """A module runs once for each address that it has, so the plain one only passes it on."""
    address = f"./{'../' * name.count('/')}{edition.digest}/{quote(name)}"
    return f'export * from "{address}";\n'
