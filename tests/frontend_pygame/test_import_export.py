import zipfile
from pathlib import Path

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.ui import clipboard
from formation_samples import sprite_in_a_corner

LINK = "https://example.org/editor?f=custom:Tee:111-010-010"


@pytest.fixture
def downloads(tmp_path):
    folder = tmp_path / "Downloads"
    folder.mkdir()
    (folder / "kite.txt").write_text("Kite\n.#.\n###\n.#.\n.#.\n")
    with zipfile.ZipFile(folder / "Class 4.zip", "w") as archive:
        archive.writestr("ann.txt", "Ann\n##\n#.\n")
        archive.writestr("ben.csv", "1,0,1\n0,1,0\n")
        archive.writestr("cy.txt", "#" * 40)
    return folder


def names(player):
    return {each.name for each in player.app.store.formations.all().values()}


def test_a_pack_is_previewed_grouped_exported_removed_and_restored(sit_down, downloads):
    player = sit_down()
    player.press("Import")
    player.keys(*"class", "return")
    for words in "the pack Class 4", "Ann", "Class 4.zip/cy.txt: ", "1 could not be read":
        assert words in player.reads()
    assert not names(player)
    player.press("Add")
    assert "Class 4" in player.reads()
    before = (downloads / "Class 4.zip").read_bytes()
    player.press("export pack Class 4")
    player.keys("return")
    assert "Class 4.zip exists already" in player.reads()
    player.keys(*"v1.2", "return")
    assert (downloads / "Class 4.zip").read_bytes() == before
    exported = cc.FormationImport.of_path(downloads / "v1.2.zip").formations.values()
    assert {(each.name, each.pack) for each in exported} == {("Ann", "Class 4"), ("ben", "Class 4")}
    player.tab_to("remove pack Class 4")
    player.keys("return", "tab", "return")
    assert not names(player)
    player.press("Restore")
    assert names(player) == {"Ann", "ben"}
    assert "remove pack Class 4" in player.screen.controls


def test_files_dropped_together_make_one_preview(sit_down, downloads, root):
    player = sit_down()
    for path in downloads / "kite.txt", downloads / "gone", root / "tests/core/data/match-v1.json":
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
    for words in "Kite", "gone: it cannot be read", "1 formation and 1 match":
        assert words in player.reads()
    player.keys("return")
    assert "Matches added: 1. Duplicates left out: 0." in player.reads()
    player.post(pygame.DROPTEXT, text=f"file://{downloads}/k%69te.txt")
    assert "Already yours" in player.reads()
    player.keys("return")
    assert "You have all of these already." in player.reads()
    player.keys("return")
    assert player.table.formation.name == "Kite"


def test_a_note_is_shown_and_is_no_fault(sit_down, downloads):
    (downloads / "bar.png").write_bytes(sprite_in_a_corner())
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(downloads / "bar.png"))
    assert "bar.png: its empty margin was trimmed" in player.reads()
    assert "could not be read" not in player.reads()
    player.press("Add")
    assert names(player) == {"bar"}


def test_a_double_click_on_a_file_leaves_its_preview_open(sit_down, downloads):
    player = sit_down()
    player.press("Import")
    point = player.app.dialog.controls["item 2"].rect.center
    player.drag(point, point)
    player.drag(point, point)
    player.press("Add")
    assert names(player) == {"Kite"}


def test_a_damaged_record_is_refused_as_a_record(sit_down, tmp_path):
    (tmp_path / "torn.json").write_text('{"format": "creator-match", ', encoding="utf-16")
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(tmp_path / "torn.json"))
    assert "torn.json, line 1: it is damaged" in player.app.problem


@pytest.mark.parametrize("way", ["drop", "paste", "field", "button"])
def test_a_share_link_is_imported(sit_down, monkeypatch, way):
    player, message = sit_down(), f"Try mine ({LINK})."
    monkeypatch.setattr(clipboard, "pasted_text", lambda: message)
    if way == "drop":
        player.post(pygame.DROPTEXT, text=message)
    elif way == "paste":
        player.keys("ctrl+v")
    elif way == "field":
        player.keys("ctrl+i", "ctrl+v", "return")
    else:
        player.press("Import")
        player.press("Paste a share link")
    player.keys("return", "return")
    assert player.table.formation.rows == ("###", ".#.", ".#.")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "nothing to paste"), ("hello", "no share link"), ("https://a.org/b", "not a share link")],
)
def test_other_pasted_text_is_refused_with_the_reason(sit_down, monkeypatch, text, reason):
    player = sit_down()
    monkeypatch.setattr(clipboard, "pasted_text", lambda: text)
    player.keys("ctrl+v")
    assert reason in player.app.problem


def test_a_drop_that_brings_nothing_says_what_to_do(sit_down):
    player = sit_down()
    player.post(pygame.DROPCOMPLETE)
    assert "paste it in Import" in player.app.problem


def test_the_real_clipboard_can_be_asked(sit_down):
    sit_down()
    assert isinstance(clipboard.pasted_text(), str)


def test_a_formation_is_exported_in_the_chosen_format_under_a_safe_name(sit_down, downloads):
    player = sit_down()
    player.keys("ctrl+n", "space", "shift+down", *"../a/b?", "ctrl+s", "escape")
    player.press("Export")
    player.keys("down", "return", "return")
    assert (downloads / "a b.txt").read_text() == "Name: ../a/b?\n#\n#\n"
    assert "a b.txt" in player.reads()


def test_the_arrows_walk_from_a_short_group_into_the_next(sit_down, downloads, registry):
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(downloads / "kite.txt"))
    player.keys("return", "down")
    assert player.screen.settings.choices.formation == "shape_CROSS"
    player.keys("right", "up")
    assert player.screen.settings.choices.formation == "kite"


def test_zips_of_one_name_stay_apart_and_an_export_makes_no_twin(sit_down, downloads, tmp_path):
    with zipfile.ZipFile(tmp_path / "Class 4.zip", "w") as archive:
        archive.writestr("ann.txt", "Heart\n###\n")
    player = sit_down()
    for folder in downloads, tmp_path:
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(folder / "Class 4.zip")))
    assert "Name in use" in player.reads()
    player.press("Add")
    kept = player.app.store.formations.all()
    packs = {each.name: each.pack for each in kept.values()}
    assert packs == {"Ann": "Class 4", "ben": "Class 4", "Heart": "Class 4 (2)"}
    (file := tmp_path / "Ann.json").write_bytes(cc.export_formation(kept["ann"]))
    player.post(pygame.DROPFILE, file=str(file))
    player.press("Add")
    assert player.app.store.formations.all() == kept


def test_records_of_one_name_are_both_added(sit_down, downloads, tmp_path, root):
    player = sit_down()
    released = root / "tests/data/released/7fd28fc/data/matches"
    for folder, record in zip((downloads, tmp_path), sorted(released.glob("*.json")), strict=False):
        (folder / "a.json").write_bytes(record.read_bytes())
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(folder / "a.json")))
    assert "2 matches" in player.reads()
    player.press("Add")
    assert "Matches added: 2." in player.reads()


def test_your_own_saved_match_is_not_imported_again(sit_down, downloads):
    player = sit_down()
    player.start(red="human")
    player.keys("n")
    player.press("My matches")
    ids = player.screen.ids
    player.keys("s", "return", "escape", "ctrl+i", *"crea", "return")
    assert "You have all of these already." in player.reads()
    player.keys("return")
    assert "Matches added: 0. Duplicates left out: 1." in player.reads()
    assert player.screen.ids == ids

    player.keys("delete", "escape", "ctrl+i", *"crea", "return")
    assert "The matches will be added to My matches." in player.reads()
    player.keys("return")
    assert "Matches added: 1. Duplicates left out: 0." in player.reads()
    assert player.screen.ids == ids


def test_an_opened_record_s_computer_has_a_name_that_can_be_translated(
    sit_down, registry, tmp_path
):
    red = registry.levels()[0].player
    table = cc.Table(registry.formations["letter_A"], registry.variants["classic"], red=red)
    table.record().save(file := tmp_path / "match.json")
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(file))
    name = player.table.players[cc.Team.RED].name
    assert registry.language("es").word(name) == "Nivel 1"


def test_a_friend_s_shape_is_the_one_to_play_though_you_have_it(sit_down, registry, tmp_path):
    (file := tmp_path / "A.json").write_bytes(cc.export_formation(registry.formations["letter_A"]))
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(file))
    player.keys("return", "return")
    assert (player.table.formation.id, names(player)) == ("letter_A", set())


def test_a_folder_s_files_are_named_from_the_folder_down(sit_down, downloads, root):
    record = (root / "tests/core/data/match-v1.json").read_text()
    (downloads / "odd.json").write_text(record.replace('"turns"', '"moves"'))
    player = sit_down()
    player.post(pygame.DROPFILE, file=str(downloads))
    assert f" {Path('Downloads/Class 4.zip')}/cy.txt: " in player.reads()
    player.press("Add")
    assert player.app.dialog.entries[1].startswith(f"{Path('Downloads/odd.json')}: ")
    assert "The file" not in player.reads()
