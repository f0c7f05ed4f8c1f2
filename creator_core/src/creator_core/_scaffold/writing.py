"""Filling the templates in, and writing them to a new folder."""

import json
import shutil
from pathlib import Path
from string import Template

from creator_core._errors import CreatorError
from creator_core._language.names import UNKNOWN_CODE, language_named
from creator_core._language.updating import po_file, template_of
from creator_core._plugins.messages import built_in_messages
from creator_core._plugins.registry import Registry
from creator_core._scaffold.naming import NewPlugin
from creator_core._scaffold.steps import uses

_TEMPLATES = Path(__file__).with_name("templates")

# Where each template goes. Any other is a formation.
_PLACES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "plugin.py": "src/$module/__init__.py",
    "test.py": "tests/test_$module.py",
}

_STARTING_POINTS = {
    "agent": "Change `Bot.worth` in src/$module/__init__.py",
    "variant": "Change `Rules` in src/$module/__init__.py",
    "frontend": "Change `play` in src/$module/__init__.py",
    "game": "Change `Race` in src/$module/__init__.py",
    "formations": "Add text files to src/$module/formations",
    "language": "Check the code and the name in src/$module/__init__.py, and fill in messages.po",
}


def starting_point(plugin: NewPlugin) -> str:
    """What its author edits first."""
    return Template(_STARTING_POINTS[plugin.kind]).substitute(module=plugin.module)


def write_package(plugin: NewPlugin, registry: Registry) -> None:
    """Write the whole package or nothing, and never into something that exists."""
    files, folder = _files(plugin, registry), plugin.folder
    try:
        folder.mkdir(parents=True)
        try:
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except FileExistsError:
        raise CreatorError(f"{folder} already exists. Choose another name, or move it.") from None
    except OSError as error:
        raise CreatorError(f"{folder} cannot be written: {error.strerror or error}") from error


def _files(plugin: NewPlugin, registry: Registry) -> dict[str, str]:
    values = {
        "id": plugin.id,
        "title": plugin.title,
        "module": plugin.module,
        "distribution": plugin.distribution,
        "starting_point": starting_point(plugin),
        "uses": "\n".join(" ".join(["creator", *use]) for use in uses(plugin)),
    }
    files = {}
    if plugin.kind == "language":
        code, name = language_named(plugin.id) or (UNKNOWN_CODE, plugin.title)
        # It corrects an installed language, and what is said of that one still holds.
        notes = (each.note for each in registry.language_menu() if each.code == code)
        values |= {
            "code": code,
            "name": name,
            "note": json.dumps(next(notes, ""), ensure_ascii=False),
        }
        files[plugin.catalogue] = po_file(template_of(built_in_messages(registry), code)).decode()
    for source in ("common", plugin.kind):
        for template in (_TEMPLATES / source).glob("*.tmpl"):
            place = _PLACES.get(template.stem, f"src/$module/formations/${{id}}_{template.stem}")
            text = template.read_text(encoding="utf-8")
            files[Template(place).substitute(values)] = Template(text).substitute(values)
    return files
