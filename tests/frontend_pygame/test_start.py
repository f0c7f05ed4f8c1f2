import argparse
import json
import sys

import pygame
import pytest

import creator_core as cc
import creator_frontend_pygame
from creator_core._cli.main import main
from creator_frontend_pygame import environment
from creator_frontend_pygame.launch import first_match
from creator_frontend_pygame.ui.display import RetinaDisplay
from waiting import eventually

BOT = """
class Bot:
    def __init__(self, net=""): ...
    def choose(self, turn): return turn.moves[0]

if __name__ == "__main__":
    import json
    print(json.dumps({"move": json.loads(input())["moves"][0]}))
"""
FREE = """
@cc.hookimpl
def creator_agents():
    return [cc.AgentSpec("free", "Free", Bot, options=[cc.Option("net", "")])]
"""


def test_continue_resumes_the_last_match_with_its_roll(sit_down, database):
    first = sit_down(4, 6)
    assert "Continue" not in first.screen.controls
    first.start(red="human")
    first.click("h2", "h6")
    first.await_turn()
    second = sit_down(1)
    second.press("Continue")
    assert (str(second.table.history[0]), second.table.pending_roll) == ("4 h2-h6", 6)
    second.click("a15", "a9")
    assert len(second.app.store.matches().matches) == 1


def test_a_bad_dropped_file_is_named_and_the_match_stays(sit_down, tmp_path):
    player = sit_down()
    player.start()
    screen = player.screen
    (tmp_path / "notes.txt").write_text("hello")
    player.post(pygame.DROPFILE, file=str(tmp_path / "notes.txt"))
    assert "notes.txt" in player.app.problem
    assert player.screen is screen


def test_full_screen_and_back(sit_down):
    player = sit_down()
    player.keys("f11")
    assert player.app.display.surface().get_size() == pygame.display.get_desktop_sizes()[0]
    player.keys("f11")
    assert player.app.display.surface().get_size() == (800, 600)


def test_the_window_for_macos_plays_too(sit_down):
    player = sit_down(2, 1)
    player.app.display = RetinaDisplay((900, 700))
    player.start()
    player.click("h2", "h4")
    assert player.app.display.surface().get_size() == (900, 700)
    assert str(player.table.history[0]) == "2 h2-h4"


def asked_for(registry, *arguments):
    parser = argparse.ArgumentParser()
    creator_frontend_pygame.creator_frontends()[0].configure(parser)
    return first_match(parser.parse_args(arguments), registry)


def test_options_skip_the_setup_screen(registry, root):
    assert asked_for(registry) is None
    assert asked_for(registry, "--blue", "human") == cc.Choices.first(registry)
    choices = asked_for(registry, "--variant", "exact", "--blue", "advanced", "--red", "human")
    assert choices == cc.Choices("shape_LINE", "exact", "human", "BLUE", "advanced")
    with pytest.raises(cc.UnknownIdError, match="Did you mean letter_A"):
        asked_for(registry, "--formation", "letter_a")
    assert asked_for(registry, str(root / "tests/core/data/match-v1.json")).outcome
    with pytest.raises(cc.UnknownIdError, match="Did you mean basic"):
        asked_for(registry, "--red", "basci")


def test_without_a_display_it_suggests_the_web_game(creator, registry, monkeypatch):
    if environment.sys.platform != "linux":
        pytest.skip("only Linux can lack a display")
    for name in "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER":
        monkeypatch.delenv(name, raising=False)
    result = creator("desktop")
    assert (result.returncode, "`creator web`" in result.stderr) == (2, True)
    assert not registry.frontends["desktop"].usable()


def test_with_both_pygames_installed_it_says_what_to_do(install_plugin, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for name in "pygame", "pygame-ce":
        install_plugin(name, "", distribution=name)
    with pytest.raises(cc.CreatorError, match="pip uninstall pygame pygame-ce"):
        environment.prepare()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["file", "engine", "free option"])
def test_an_agent_from_the_command_line_plays_and_one_from_a_record_does_not(
    kind, install_plugin, monkeypatch, tmp_path
):
    bot = tmp_path / "bot.py"
    bot.write_text(BOT)
    install_plugin("free", BOT + FREE)
    name = {
        "file": f"{bot}:Bot",
        "engine": f'cmd:"{sys.executable}" "{bot}"',
        "free option": f"free:net={bot}",
    }[kind]
    sessions = []

    def run(app):
        sessions.append(session := app.screen.session)
        eventually(lambda: (app.step(), session.table.history or session.failure)[1])

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("creator_frontend_pygame.app.App.run", run)
    saved = tmp_path / "saved.json"
    assert main(["desktop", "--blue", name, "--red", "human"]) == 0
    assert (len(sessions[0].table.history), sessions[0].failure) == (1, None)
    saved.write_text(json.dumps({**json.loads(sessions[0].table.record().dumps()), "turns": []}))
    assert main(["desktop", str(saved)]) == 0
    assert "not installed" in str(sessions[1].failure)
