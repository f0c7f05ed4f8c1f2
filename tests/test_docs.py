import doctest
import inspect
import re
from pathlib import Path

import attrs
import pytest

import creator_core as cc
from creator_core import frontend, pictures, store, testing, tournament, workers
from creator_core._plugins import hookspecs
from creator_core.testing import check_agent, check_formation, check_variant
from manual import blocks, commands, run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/building/hooks.md").read_text(encoding="utf-8")
HOOKS = [name for name in vars(hookspecs) if name.startswith("creator_")]


def pages(containing):
    chosen = [page for page in PAGES if containing in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pages(">>>")
@pytest.mark.slow
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages("](")
def test_the_links_lead_somewhere(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [
        page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


def test_every_command_is_in_the_manual(creator):
    names = re.findall(r"^  (\w[\w-]*) ", creator("--help").stdout, re.MULTILINE)
    manual = (ROOT / "docs/hosting/cli.md").read_text(encoding="utf-8")
    assert "replay" in names
    assert [name for name in names if f"`creator {name}" not in manual] == []


def names_in_code(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))))


def test_every_top_level_name_is_in_the_manual():
    given = set().union(*(names_in_code(page.read_text(encoding="utf-8")) for page in PAGES))
    assert sorted(set(cc.__all__) - given) == []


@pytest.mark.parametrize(
    "module", [frontend, pictures, store, testing, tournament, workers], ids=lambda m: m.__name__
)
def test_every_name_of_a_submodule_is_in_its_row_and_not_at_the_top(module):
    manual = (ROOT / "docs/building/python.md").read_text(encoding="utf-8")
    (row,) = (line for line in manual.splitlines() if line.startswith(f"| `{module.__name__}` |"))
    assert sorted(set(module.__all__) - names_in_code(row)) == []
    assert [name for name in module.__all__ if hasattr(cc, name)] == []


def entry(name):
    """The reference's text under the heading `name`, up to the next of the same level or above."""
    found = re.search(rf"^(##+) `{name}`\n(.*?)(?=^(?:##|\1) |\Z)", REFERENCE, re.S | re.M)
    assert found, f"docs/building/hooks.md has no heading for `{name}`"
    return found[2]


def rows(text):
    return sorted(re.findall(r"^\| `(\w[^`]*)` \| \S", text, re.MULTILINE))


def members(kind):
    """Public attributes by name, and methods with their parameters."""
    for name in dir(kind):
        if name.startswith("_"):
            continue
        if inspect.isfunction(member := getattr(kind, name)):
            yield f"{name}({', '.join(list(inspect.signature(member).parameters)[1:])})"
        else:
            yield name


def test_the_reference_has_exactly_the_hooks():
    assert sorted(re.findall(r"^## `(\w+)`", REFERENCE, re.MULTILINE)) == sorted(HOOKS)


@pytest.mark.parametrize("hook", HOOKS)
def test_the_reference_has_exactly_the_fields_of_what_a_hook_returns(hook):
    kind = hookspecs.ITEM_TYPES[hook.removeprefix("creator_")]
    if attrs.has(kind):
        fields = [field.name for field in attrs.fields(kind) if field.init]
        assert rows(entry(hook).split("\n### ")[0]) == sorted(fields)
    else:
        assert rows(entry(hook)) == sorted(members(kind))


@pytest.mark.parametrize("kind", [cc.Turn, cc.Ending])
def test_the_reference_has_exactly_what_an_agent_is_told(kind):
    assert rows(entry(kind.__name__)) == sorted(members(kind))


@pytest.mark.slow
@pytest.mark.parametrize("hook", HOOKS)
def test_the_example_of_each_hook_works(hook, install_plugin, registry, tmp_path):
    kind = hook.removeprefix("creator_")
    (_, source, _), *transcripts = blocks(entry(hook))
    install_plugin("example", source)
    extended = cc.discover()
    assert not extended.problems
    added = [
        item for id, item in getattr(extended, kind).items() if id not in getattr(registry, kind)
    ]
    assert added
    checks = {"agents": check_agent, "formations": check_formation, "variants": check_variant}
    if kind in checks:
        for item in added:
            checks[kind](item)
    else:
        assert transcripts, "show the example in use"
    for _, transcript, _ in transcripts:
        for command, shown in commands(transcript):
            run(command, shown, tmp_path)
