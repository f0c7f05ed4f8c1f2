# PyInstaller's recipe for the folder build; build.py runs it.
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from creator_languages_builtin import creator_languages

DISTRIBUTION = "creator-game"
LEFT_OUT = [
    *("dask", "distributed", "psycopg", "psycopg2"),
    *("pettingzoo", "gymnasium", "pyspiel", "open_spiel", "creator_rl.openspiel"),
    *("creator_rl._pettingzoo", "creator_rl._versus", "creator_rl._spaces"),
    "creator_exercises_builtin.mining",
    *("creator_core.testing", "pytest", "_pytest", "hypothesis"),
    # Libraries import these if they happen to be installed, and the game needs none of them.
    *("tkinter", "setuptools", "pkg_resources", "mypy", "rich", "pygments", "IPython", "pandas"),
    *("matplotlib", "yaml"),
    "readline",  # Under the GPL, and only for editing a typed line.
]
# The player's graphics driver needs the system's own copies, which may be newer than ours.
SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so")
# An installer's notes, which hold paths on the machine that builds.
INSTALLER_FILES = {"direct_url.json", "RECORD", "uv_cache.json", "uv_build.json"}
# Babel has over 30 MB of other languages' numbers and dates.
LOCALES = {"root", "en", *(language.code for language in creator_languages())}


def is_needed(file):
    if file.parent.name == "locale-data" and file.suffix == ".dat":
        return file.stem in LOCALES
    return file.name not in INSTALLER_FILES


def is_wanted(module):
    return not any(f"{module}.".startswith(f"{name}.") for name in LEFT_OUT)


# Plugins are found through metadata and import lazily, so following imports finds none of this.
plugins = distribution(DISTRIBUTION).entry_points.select(group="creator")
modules = []
files = copy_metadata(DISTRIBUTION, recursive=True)  # The libraries' licences come with it.
# creator_rl has no entry point. Trained agents that are installed later play through it.
for package in sorted({"creator_rl", *(plugin.module.partition(".")[0] for plugin in plugins)}):
    modules += collect_submodules(package, filter=is_wanted, on_error="raise")
    files += collect_data_files(package)
# OpenSkill is compiled, and its code lies in a module whose name changes with each release.
compiled = (file.name.partition(".")[0] for file in distribution("openskill").files)
modules += [name for name in compiled if name.endswith("__mypyc")]

analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))], datas=files, hiddenimports=modules, excludes=LEFT_OUT
)
binaries = [entry for entry in analysis.binaries if not entry[0].startswith(SYSTEM_LIBRARIES)]
datas = [entry for entry in analysis.datas if is_needed(Path(entry[0]))]
archive = PYZ(analysis.pure)

# A Windows program either always has a console or never does, so Windows gets one of each.
consoles = {"Creator": False, "Creator-cli": True} if sys.platform == "win32" else {"Creator": True}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False)
    for name, console in consoles.items()
]
COLLECT(*programs, binaries, datas, name="Creator", upx=False)
