"""What `creator install` was given. Only what is plainly a package's name reaches an index."""

import re
from pathlib import Path

from creator_core._errors import CreatorError, near_matches
from creator_core._plugins.added import package_name
from creator_core._plugins.discovery import BUILT_IN_DISTRIBUTIONS

_URL = re.compile(r"(git\+\w+|https?|ssh|git)://\S+")
_REQUIREMENT = re.compile(r"([a-z\d][\w.-]*)([ ]*[<>=!~]=?[\w.*+!<>=~, -]+)?", re.I | re.A)
_FILE_NAME = re.compile(r"\.(whl|zip|gz|tgz|bz2|py|toml|txt)$", re.IGNORECASE)


def resolve_source(spec: str, *, editable: bool) -> str:
    """A full path, a URL or a requirement, as pip takes it."""
    if spec.strip() and (path := Path(spec).expanduser()).exists():
        return str(_checked_path(path.resolve(), editable=editable))
    if not editable and _URL.fullmatch(spec):
        is_bare_git = spec.endswith(".git") and not spec.startswith("git+")
        return f"git+{spec}" if is_bare_git else spec
    requirement = _REQUIREMENT.fullmatch(spec)
    if editable or not requirement or _FILE_NAME.search(spec):
        raise CreatorError(f"There is no {'' if editable else 'file or '}folder {spec!r}.")
    name, versions = requirement.groups()
    if package_name(name) in BUILT_IN_DISTRIBUTIONS:
        raise CreatorError(
            f"{name} is part of Creator, and is on no package index. Install it from a clone of "
            "Creator, with pip or uv."
        )
    folders = [each.parent.name for each in Path().glob("*/pyproject.toml")]
    if not versions and (near := near_matches(name, folders, limit=1)):
        raise CreatorError(
            f"There is no folder {spec!r}. Did you mean {near[0]}? For the package of that name on "
            f'an index, write "{name}>=0".'
        )
    return spec


def without_password(source: str) -> str:
    """A source as it may be kept and shown."""
    return re.sub(r"^((?:git\+)?https?://)[^/@]*@", r"\1", source)


def _checked_path(path: Path, *, editable: bool) -> Path:
    if path.is_dir():
        if not any((path / name).exists() for name in ("pyproject.toml", "setup.py")):
            raise CreatorError(
                f"{path} is no plugin: it has no pyproject.toml. If it holds formation files, use "
                "`creator formations add`."
            )
    elif editable:
        raise CreatorError(f"Only a folder can be editable, and {path} is a file.")
    elif not path.name.endswith((".whl", ".tar.gz", ".zip")):
        raise CreatorError(
            f"{path} is no package. Give a plugin's folder or its wheel; `creator new-plugin` "
            'writes such a folder. An engine is given as "cmd:COMMAND".'
        )
    return path
