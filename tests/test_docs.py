import doctest
import re
from pathlib import Path

import pytest

import creator_core as cc

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pages(containing):
    chosen = [page for page in PAGES if containing in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pages(">>>")
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pages("](")
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_is_in_the_manual(creator):
    commands = re.findall(r"^  (\w[\w-]*) ", creator("--help").stdout, re.MULTILINE)
    manual = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    assert "replay" in commands
    assert [name for name in commands if f"`creator {name}" not in manual] == []


def test_the_plugin_example_plays(install_plugin):
    page = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    install_plugin("wanderer", re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    registry = cc.discover()
    table = cc.Table(registry.formations["shape_LINE"], cc.Variant(), dice=cc.SeededDice(1))
    table.roll()
    assert registry.agents["wanderer"].create().choose(table.turn()) in table.turn().moves
