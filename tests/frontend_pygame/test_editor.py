import random

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.editor.sketch import COLUMNS, ROWS, Sketch


def stroke(player, start, end=None):
    player.drag(*(player.screen.canvas.rect(cell).center for cell in (start, end or start)))


def cells_of(formation):
    return {(square.row, square.col) for square in formation.targets(cc.Team.BLUE)}


def own(player):
    return {each.name: each for each in player.app.store.formations.all().values()}


def test_a_drawing_is_played_on_the_very_squares_that_were_drawn():
    rng, board = random.Random(1), [(row, col) for row in ROWS for col in COLUMNS]
    for _ in range(200):
        sketch = Sketch()
        sketch.paint(rng.sample(board, rng.choice([1, 2, 3, 32])), filled=True)
        assert cells_of(cc.Formation("a", "A", sketch.grid)) == sketch.cells
        sketch.centre()
        grid = sketch.grid
        assert all(map(any, (grid[0], grid[-1], [r[0] for r in grid], [r[-1] for r in grid])))


def test_a_formation_is_drawn_by_mouse_saved_and_played(sit_down):
    player = sit_down()
    player.press("Draw new")
    stroke(player, (4, 5), (4, 9))
    stroke(player, (5, 7), (0, 7))
    stroke(player, (9, 0), (9, 9))
    player.press("Undo")
    assert "8 squares to hold, 0 shared" in player.reads()
    assert ", because" in player.reads()
    drawn = player.screen.sketch.cells
    player.press("Save and play")
    assert "Give the formation a name" in player.reads()
    player.keys(*"big tee")
    player.press("Save and play")
    assert (player.table.formation.name, cells_of(player.table.formation)) == ("big tee", drawn)
    player.keys("n")
    player.press("journey")
    assert "My formations" in player.reads()
    assert "formation big_tee" in player.screen.controls
    assert sit_down().screen.settings.choices.formation == "big_tee"


def test_the_keyboard_alone_draws_saves_renames_deletes_and_restores(sit_down):
    player = sit_down()
    player.keys("ctrl+n", "space", "shift+right", "shift+down", "shift+end", "ctrl+z", "ctrl+up")
    player.keys(*"hook", "ctrl+s", "escape")
    assert cells_of(own(player)["hook"]) == {(6, 7), (6, 8), (7, 8)}
    player.keys("f2", *"claw", "return")
    assert {name: each.id for name, each in own(player).items()} == {"claw": "hook"}
    player.keys("delete", "escape")
    assert own(player)
    player.keys("delete", "tab", "return")
    assert not own(player)
    assert "formation hook" not in player.screen.controls
    player.keys("ctrl+z", "return")
    assert player.table.formation.name == "claw"


def test_a_built_in_starts_a_copy_and_a_taken_name_is_flagged(sit_down, registry):
    player, heart = sit_down(), registry.formations["symbol_HEART"]
    player.keys(*"heart", "delete")
    assert "Heart is not one of your own" in player.reads()
    player.press("Edit a copy")
    player.keys(*"letter a")
    assert "already has this name" in player.reads()
    player.press("Save")
    assert not own(player)
    player.keys(*"love", "ctrl+s")
    assert own(player)["love"].grid == heart.grid
    assert "already has" not in player.reads()
    player.keys("2")
    player.press("Save as new")
    assert set(own(player)) == {"love", "love2"}


def test_too_many_squares_are_counted_and_refused(sit_down):
    player = sit_down()
    player.keys("ctrl+n", *"big")
    for row in 3, 4, 5:
        stroke(player, (row, 0), (row, 10))
    assert "33 squares The grid has 33 cells; a team has only 32 pawns." in player.reads()
    player.press("Save and play")
    assert not own(player)


@pytest.mark.parametrize("way_out", ["escape", "close", "record"])
def test_no_way_out_loses_a_drawing_unasked(sit_down, root, way_out):
    player = sit_down()
    player.keys("ctrl+n", "space")
    editor, record = player.screen, str(root / "tests/core/data/match-v1.json")
    go = {
        "escape": lambda: player.keys("escape"),
        "close": lambda: player.post(pygame.QUIT),
        "record": lambda: player.post(pygame.DROPFILE, file=record),
    }[way_out]
    go()
    player.press("Cancel")
    assert (player.screen, player.app.running) == (editor, True)
    go()
    player.press("Discard")
    assert (player.screen, player.app.running) != (editor, True)


def test_a_disk_that_refuses_says_so_and_the_drawing_stays(sit_down, disk_full):
    player = sit_down()
    with disk_full("INSERT ON creator_formations"):
        player.keys("ctrl+n", "space", *"pip", "ctrl+return")
    assert "Cannot write" in player.reads()
    assert player.screen.unsaved


def test_a_formation_that_has_gone_leaves_the_gallery_and_can_be_saved_again(
    sit_down, command, database
):
    player = sit_down()
    player.keys("ctrl+n", "space", *"pip", "ctrl+s")
    player.app.store.formations.delete("pip")
    player.keys("ctrl+s", "escape")
    assert command("formations", "remove", "pip").returncode == 0
    player.keys("return")
    assert player.table.formation.id == "shape_LINE"


@pytest.mark.parametrize("noticed_on", ["saving", "focus"])
def test_what_was_changed_elsewhere_stays_and_the_drawing_becomes_a_new_one(sit_down, noticed_on):
    player = sit_down()
    player.keys("ctrl+n", "space", *"pip", "ctrl+s")
    editor, drawn = player.screen, own(player)["pip"].grid
    theirs = player.app.store.formations.save("pip", ["###"], replacing="pip")
    if noticed_on == "saving":
        player.keys("ctrl+return")
    else:
        player.post(pygame.WINDOWFOCUSGAINED)
    assert "pip was changed elsewhere. This drawing is not saved." in player.reads()
    assert (player.screen, bool(editor.unsaved)) == (editor, True)
    player.keys("2", "ctrl+s")
    assert {name: each.grid for name, each in own(player).items()} == {
        "pip": theirs.grid,
        "pip2": drawn,
    }


def test_a_rename_from_an_old_tile_keeps_the_latest_drawing(sit_down):
    player = sit_down()
    player.keys("ctrl+n", "space", *"pip", "ctrl+s", "escape")
    theirs = player.app.store.formations.save("pip", ["###"], replacing="pip")
    player.keys("f2", *"dash", "return")
    assert cells_of(own(player)["dash"]) == cells_of(theirs)


def test_a_copy_needs_a_name_of_its_own(sit_down):
    player = sit_down()
    player.keys("ctrl+n", "space", *"pip", "ctrl+s")
    player.press("Save as new")
    assert "a name of its own" in player.reads()
