import tomllib

import pytest

from creator_core import __version__
from creator_core._cli.main import CORE_COMMANDS as COMMAND_SPECS
from creator_core._plugins.discovery import BUILT_IN_DISTRIBUTIONS, CORE_COMMANDS


def settings(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())


@pytest.fixture
def folders(root):
    return [root / "creator_core", *(path.parent for path in root.glob("plugins/*/pyproject.toml"))]


def test_the_root_repeats_its_members(root, folders):
    whole, members = settings(root)["project"], [settings(f)["project"] for f in folders]
    entry_points = [
        item for m in members for item in m.get("entry-points", {}).get("creator", {}).items()
    ]
    assert sorted(whole["entry-points"]["creator"].items()) == sorted(entry_points)
    needs = {need for member in members for need in member["dependencies"]} - {
        *BUILT_IN_DISTRIBUTIONS
    }
    extras = members[0]["optional-dependencies"]
    assert set(whole["dependencies"]) == needs.union(
        *map(extras.get, ("install", "languages", "pictures"))
    )
    for member in members:
        assert (
            member.get("optional-dependencies", {}).items()
            <= whole["optional-dependencies"].items()
        )
    assert whole["scripts"] == members[0]["scripts"]
    assert {project["version"] for project in [whole, *members]} == {__version__}
    assert {project["name"] for project in [whole, *members]} == set(BUILT_IN_DISTRIBUTIONS)


def test_the_wheel_and_the_import_rules_cover_every_package(root, folders):
    tools = settings(root)["tool"]
    packages = [path for folder in folders for path in folder.glob("src/creator_*")]
    listed = tools["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert sorted(root / path for path in listed) == sorted(packages)
    names = {path.name for path in packages}
    assert set(tools["importlinter"]["root_packages"]) == names
    plugins, core = tools["importlinter"]["contracts"][0]["layers"]
    assert {*plugins.replace("|", " ").split(), core} == names


def test_no_plugin_can_take_a_command_of_the_core():
    assert {command.id for command in COMMAND_SPECS} == set(CORE_COMMANDS)
