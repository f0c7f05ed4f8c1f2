"""Builds the Creator that needs no Python: a folder and its ZIP, for this operating system."""

import argparse
import importlib.util
import platform
import shutil
import stat
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def freeze(out: Path) -> Path:
    """Run PyInstaller, and give the folder that it made."""
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={work}"]
        command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "creator.spec")]
        if subprocess.call(command):
            sys.exit("PyInstaller failed, so no ZIP was made.")
    return out / "Creator"


def add_documents(folder: Path) -> None:
    """Put the licences and the player's instructions beside the program."""
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(HERE / "README.txt", folder)
    for licence in (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE_PYTHON.txt"),  # Conda's, on Windows.
    ):
        if licence.is_file():
            shutil.copy(licence, folder / "_internal" / "LICENSE-Python.txt")


def write_zip(folder: Path, target: Path) -> None:
    """Pack `folder`, keeping permissions and symbolic links (`shutil` would follow the links)."""
    partial = target.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, path.readlink().as_posix())
            else:
                archive.write(path, name)
    partial.replace(target)


def zip_name() -> str:
    """Such as `Creator-0.1.0-linux-x86_64.zip`."""
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    return f"Creator-{version('creator-game')}-{system}-{platform.machine().lower()}.zip"


def main() -> None:
    """Build, and print the ZIP's path."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    out = parser.parse_args().out.resolve()
    if not all(map(importlib.util.find_spec, ("PyInstaller", "creator_core"))):
        sys.exit(
            "The build needs PyInstaller and Creator installed. "
            "Run `uv run --group standalone python standalone/build.py`."
        )
    target = out / zip_name()
    folder = freeze(out)
    add_documents(folder)
    write_zip(folder, target)
    print(f"{target} ({target.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
