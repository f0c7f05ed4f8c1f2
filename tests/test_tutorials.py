import json
import runpy

import pytest

import creator_core as cc
from manual import blocks, commands, run
from projects import install_project


@pytest.fixture
def follow(root, tmp_path, monkeypatch):
    """Save every file and run every command of a tutorial, in order."""
    (folder := tmp_path / "work").mkdir()

    def follow(page):
        for language, content, name in blocks(
            (root / "docs/building" / page).read_text(encoding="utf-8")
        ):
            if name:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(content, encoding="utf-8")
                continue
            assert language == "console", f"nothing runs this block:\n{content}"
            for command, shown in commands(content):
                if command.startswith("creator install "):
                    install_project(folder / command.split()[-1], tmp_path / "site", monkeypatch)
                else:
                    run(command, shown, folder)
        return folder

    return follow


@pytest.mark.slow
def test_the_agent_tutorial_ends_with_a_player_that_beats_chance(follow):
    folder = follow("tutorial-agent.md")
    duel = "creator arena seeker random --formations shape_LINE --games 4 --jobs 1 --json"
    result = json.loads(run(duel, "", folder))
    assert (result["wins"], result["forfeits"]) == ([4, 0], [0, 0])


@pytest.mark.slow
def test_the_pack_tutorial_is_right_about_shared_squares(follow):
    package = runpy.run_path(follow("tutorial-pack.md") / "garden/__init__.py")
    shares = {formation.id: bool(formation.shared) for formation in package["creator_formations"]()}
    assert shares == {"tulip": True, "mushroom": False}


@pytest.mark.slow
def test_the_variant_tutorial_keeps_momentums_shields_beside_its_terrain(follow, registry):
    fortress = runpy.run_path(follow("tutorial-variant.md") / "fortress.py")["Fortress"]()
    start = fortress.start(registry.formations["shape_LINE"])
    marks = fortress.marks(fortress.apply(start, cc.Move.parse("h2-h8")))
    assert [(str(mark.square), mark.kind) for mark in marks] == [
        ("h8", "shield"),
        *((square, "shade") for square in ("h8", "i8", "h9", "i9")),
    ]


@pytest.mark.slow
def test_the_game_tutorial_ends_with_a_game_that_brings_a_page(follow):
    follow("tutorial-game.md")
    folder = cc.discover().games["race"].folder
    assert (folder / "templates/match.html").is_file()
    assert (folder / "static/race.js").is_file()
