"""Pressing twice never answers a question that loses something."""

import attrs
import pygame
import pytest

import creator_core as cc

pytestmark = pytest.mark.slow


def in_a_match(player):
    player.start()
    player.await_turn()


def with_a_removed_match(player):
    in_a_match(player)
    player.keys("n")
    player.press("My matches")
    player.keys("delete")


def with_a_drawing(player):
    player.keys("ctrl+n", "space", *"pip", "return")


def with_a_pack(player):
    dot = attrs.evolve(cc.Formation.from_grid("dot", "Dot", [[1]]), pack="Dots")
    player.app.store.formations.add([dot])
    player.keys(*"dot")


@pytest.mark.parametrize(
    ("prepare", "opener"),
    [
        (in_a_match, "Resign"),
        (in_a_match, "Hint"),
        (with_a_removed_match, "Delete for good"),
        (with_a_drawing, "Home"),
        (with_a_pack, "Delete"),
        (with_a_pack, "remove pack Dots"),
    ],
)
def test_only_its_own_button_confirms(sit_down, monkeypatch, prepare, opener):
    player, confirmed = sit_down(), []
    prepare(player)
    app, say = player.app, player.app.say

    def ask(title, entries, action):
        say(title, entries, type(action)(action.label, lambda: confirmed.append(title)))

    monkeypatch.setattr(app, "say", ask)
    for keys in ["return"], ["space"], ["enter"], ["down", "return"]:
        player.tab_to(opener)
        player.keys("return")
        assert app.dialog
        player.keys(*keys)
        assert (app.dialog, confirmed) == (None, [])
    point = player.screen.controls[opener].rect.center
    for pause in 0.1, 2:
        player.press(opener)
        player.now += pause
        player.drag(point, point)
        assert not confirmed
        app.close_dialog()
        player.post(pygame.MOUSEMOTION, pos=(0, 0), buttons=(0, 0, 0))
    player.tab_to(opener)
    player.keys("return", "tab", "return")
    assert len(confirmed) == 1
