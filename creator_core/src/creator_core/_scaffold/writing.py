"""Filling the templates in, and writing them to a new folder."""

import shutil
from pathlib import Path
from string import Template

from creator_core._errors import CreatorError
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
}


def starting_point(plugin: NewPlugin) -> str:
    """What its author edits first."""
    return Template(_STARTING_POINTS[plugin.kind]).substitute(module=plugin.module)


def write_package(plugin: NewPlugin) -> None:
    """Write the whole package or nothing, and never into something that exists."""
    files, folder = _files(plugin), plugin.folder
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


def _files(plugin: NewPlugin) -> dict[str, str]:
    values = {
        "id": plugin.id,
        "title": plugin.title,
        "module": plugin.module,
        "distribution": plugin.distribution,
        "starting_point": starting_point(plugin),
        "uses": "\n".join(" ".join(["creator", *use]) for use in uses(plugin)),
    }
    files = {}
    for source in ("common", plugin.kind):
        for template in (_TEMPLATES / source).glob("*.tmpl"):
            place = _PLACES.get(template.stem, f"src/$module/formations/${{id}}_{template.stem}")
            text = template.read_text(encoding="utf-8")
            files[Template(place).substitute(values)] = Template(text).substitute(values)
    return files
