"""Getting a plugin and its libraries: by pip, or where there is none, from a plain wheel."""

import importlib.util
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from creator_core._errors import CreatorError
from creator_core._install.packages import Packages, Wheel
from creator_core._plugins.added import package_name
from creator_core._plugins.discovery import BUILT_IN_DISTRIBUTIONS
from creator_core._runner.process import python_program
from creator_core._version import __version__

_SHOWN_LINES = 20


def build_wheel(source: str, scratch: Path) -> Wheel:
    """The source as a wheel, so that its name is known before any library is fetched."""
    if source.endswith(".whl") and Path(source).is_file():
        return Wheel.read(Path(source))
    _pip("wheel", "--no-deps", "--wheel-dir", scratch / "built", source)
    [path] = (scratch / "built").iterdir()
    return Wheel.read(path)


def unpack(wheel: Wheel, editable: str | None, fixed: Packages, scratch: Path) -> Path:
    """A new folder with the plugin and what it needs. Each `fixed` library is only named there."""
    folder = scratch / "new"
    if _has_pip():
        constraints = _stand_ins(fixed, scratch / "stand-ins")
        what = ["--editable", editable] if editable else [str(wheel.path)]
        _pip("install", "--target", folder, "--constraint", constraints, *what)
        return folder
    needs = {package_name(re.split(r"[^\w.-]", n)[0]) for n in wheel.requirements if ";" not in n}
    if missing := sorted(needs - {*fixed, *BUILT_IN_DISTRIBUTIONS}):
        raise _without_pip(f"{wheel.name} needs {', '.join(missing)}")
    if not wheel.path.name.endswith("-none-any.whl"):
        raise _without_pip(f"{wheel.name} is not pure Python")
    try:
        with zipfile.ZipFile(wheel.path) as archive:
            archive.extractall(folder)
    except zipfile.BadZipFile as error:
        raise CreatorError(f"{wheel.path.name} is damaged: {error}.") from error
    return folder


def _stand_ins(fixed: Packages, folder: Path) -> Path:
    """A file of constraints that ties each name to an empty wheel of the version in use.

    So pip neither looks those names up, nor fetches them again, nor picks another version.
    """
    folder.mkdir()
    facts = dict.fromkeys(BUILT_IN_DISTRIBUTIONS, (__version__, ""))
    for name, package in fixed.items():
        extras = [f"Provides-Extra: {e}\n" for e in package.metadata.get_all("Provides-Extra", [])]
        extras += [f"Requires-Dist: {n}\n" for n in package.requires or () if "extra ==" in n]
        if re.fullmatch(r"\d[\w.+!]*", package.version or ""):
            facts.setdefault(name, (package.version, "".join(extras)))
    lines = []
    for name, (version, more) in facts.items():
        stem = f"{name.replace('-', '_')}-{version}"
        with zipfile.ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as archive:
            metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{more}"
            archive.writestr(f"{stem}.dist-info/METADATA", metadata)
            archive.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
            archive.writestr(f"{stem}.dist-info/RECORD", "")
        lines.append(f"{name} @ {path.absolute().as_uri()}\n")
    (folder / "constraints.txt").write_text("".join(lines), encoding="utf-8")
    return folder / "constraints.txt"


def _has_pip() -> bool:
    return not getattr(sys, "frozen", False) and importlib.util.find_spec("pip") is not None


def _without_pip(problem: str) -> CreatorError:
    advice = "Creator with pip or uv" if getattr(sys, "frozen", False) else "pip beside it"
    return CreatorError(
        f"{problem}, and this Creator has no pip. It takes only a wheel of pure Python that needs "
        f"no other library. For more, install {advice}."
    )


def _pip(action: str, *arguments: str | Path) -> None:
    if not _has_pip():
        raise _without_pip("That is no wheel")
    options = ["--disable-pip-version-check", "--no-input", "--no-color"]
    done = subprocess.run(
        [python_program(), "-P", "-m", "pip", action, *options, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        lines = [line for line in done.stdout.splitlines() if line.strip()]
        cause = "It could not be installed"
        if "ResolutionImpossible" in done.stdout:
            cause = "It needs another version of a library than Creator or another plugin runs on"
        said = "".join(f"\n  {line}" for line in lines[-_SHOWN_LINES:])
        raise CreatorError(f"{cause}. Nothing has changed. pip said:{said}")
