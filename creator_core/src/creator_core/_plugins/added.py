"""The plugins that `creator install` has put in the data folder."""

import contextlib
import functools
import json
import re
import site
import sys
from collections.abc import Mapping
from pathlib import Path

import attrs

from creator_core._errors import CreatorError
from creator_core._json_fields import required
from creator_core._plugins.credentials import without_credentials
from creator_core._storage import data_dir, write_atomically

_LIST = "creator-plugins.json"
_VERSION = 1
# A key of the list, so that a release which stores credentials drops it as it writes the list.
_SCRUBBED = "without_credentials"
_JSON_ADDRESS = re.compile(r'"[\w+]+://(?:[^"\\]|\\.)*')
_REQUIRED_ADDRESS = re.compile(r"\nRequires-Dist:.*://.*")


@attrs.frozen
class Added:
    """A package that its owner asked for."""

    source: str = attrs.field(converter=without_credentials)
    """A path, a URL or a package's name."""
    editable: bool
    packages: list[str]
    """Itself, and the libraries in the folder that it needs."""


def package_name(name: str) -> str:
    """The spelling that all of a package's names share."""
    return re.sub(r"[-_.]+", "-", name).lower()


def added_folder() -> Path:
    """The folder for this version of Python, since compiled libraries work under no other."""
    return data_dir() / "plugins" / "python{}.{}".format(*sys.version_info)


def added_folders() -> list[Path]:
    """The folders of every version of Python."""
    return sorted(added_folder().parent.glob("python*"))


@functools.cache
def put_on_path(folder: Path) -> None:
    """Last, so that nothing in it can stand in for a library that Creator runs on."""
    site.addsitedir(str(folder))


def read_added(folder: Path) -> dict[str, Added]:
    """What was installed in a folder, by package."""
    file = folder / _LIST
    try:
        data = json.loads(file.read_bytes())
        if required(data, "version", int) != _VERSION:
            raise CreatorError(f"{file} is from a newer Creator. Update Creator to change it.")
        return {name: Added(**each) for name, each in required(data, "plugins", dict).items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, TypeError) as error:
        raise CreatorError(
            f"{file} cannot be read ({error}). Delete its folder, and install your plugins again."
        ) from error


def write_added(folder: Path, added: Mapping[str, Added], *, scrubbed: bool = False) -> None:
    """Write what `read_added` reads."""
    plugins = {name: attrs.asdict(each) for name, each in added.items()}
    text = json.dumps({"version": _VERSION, _SCRUBBED: scrubbed, "plugins": plugins}, indent=1)
    write_atomically(folder / _LIST, text + "\n")


def forget_credentials(folder: Path) -> None:
    """Take them out of the list, and out of the packages' notes of what came from where; once."""
    # A folder that is damaged or read-only stops no game, and is tried again at the next start.
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        if json.loads((folder / _LIST).read_bytes())[_SCRUBBED]:
            return
    origins = folder / _LIST, *folder.glob("*.dist-info/direct_url.json")
    done = [_scrub(file, _JSON_ADDRESS) for file in origins]
    done += [_scrub(file, _REQUIRED_ADDRESS) for file in folder.glob("*.dist-info/METADATA")]
    if all(done):
        with contextlib.suppress(OSError, CreatorError):
            write_added(folder, read_added(folder), scrubbed=True)


def _scrub(file: Path, addresses: re.Pattern[str]) -> bool:
    try:
        text = file.read_bytes().decode(errors="surrogateescape")
        if (clean := addresses.sub(lambda found: without_credentials(found[0]), text)) != text:
            write_atomically(file, clean.encode(errors="surrogateescape"))
    except OSError:
        return False
    return True
