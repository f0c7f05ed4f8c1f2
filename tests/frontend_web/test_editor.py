import re
from urllib.parse import urljoin

import pytest

import creator_core as cc
from first_page import PHONE, arrived, own
from game_page import lose_first_reply

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


@pytest.fixture
def editor(visit, make_app):
    page = visit(make_app())
    page.get_by_role("link", name="Editor", exact=True).click()
    return page


def cell(page, row, column):
    return page.get_by_role("gridcell", name=f"Row {row}, column {column}", exact=True)


def test_a_drawing_is_judged_downloaded_shared_and_played(editor, creator, tmp_path):
    editor.select_option("#width", "3")
    editor.select_option("#height", "4")
    cell(editor, 1, 1).drag_to(cell(editor, 4, 1))
    cell(editor, 4, 2).click()
    editor.fill("#name", "<i>Boot</i>: 100%")
    expect(editor.locator("#summary")).to_have_text("5 squares, 4 shared.")
    expect(editor.locator("#preview svg")).to_have_accessible_name(re.compile("g7, g8, g9, g10"))
    expect(editor.locator("#outlook")).to_be_visible()
    drawn = ("<i>Boot</i>: 100%", ("#..", "#..", "#..", "##."))

    with editor.expect_download() as download:
        editor.click("#download")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    creator("formations", "add", str(file))
    assert drawn in [(each.name, each.rows) for each in cc.discover().formations.values()]

    editor.click("#share")
    expect(editor.locator("#link")).to_be_focused()
    friend = editor.context.new_page()
    friend.goto(editor.input_value("#link"))
    friend.select_option("#opponent", "human")
    friend.select_option("#variant", "momentum")
    friend.click("#play")
    friend.wait_for_url(re.compile("/match/"))
    match = friend.request.get(friend.url.replace("/match/", "/api/v1/matches/")).json()
    played = cc.Formation.from_grid(**match["formation"])
    assert (played.name, played.rows) == drawn
    assert (match["mode"], match["variant"]["id"]) == ("local", "momentum")


def test_a_name_that_is_cleaned_counts_as_saved(editor):
    cell(editor, 1, 1).click()
    editor.fill("#name", "Big  kite\u17b4")
    editor.click("#save")
    expect(editor.locator("#save-state")).to_have_text("Big kite is saved.")
    expect(editor.locator("#name")).to_have_value("Big kite")


def test_the_editor_plays_with_the_choices_of_the_first_page(visit, make_app):
    page = visit(make_app())
    held = []
    page.route("**/player/choices", lambda route: held.append(route), times=1)
    page.click("#free")
    page.click("#more-choices summary")
    page.select_option("#opponent", "advanced:level=2")
    page.check('#side [value="RED"]')
    page.select_option("#variant", "exact")
    page.get_by_role("link", name="Change Line in the editor").click()
    held[0].continue_()
    expect(page.locator("#name")).to_have_value("Line")
    page.click("#play")
    page.wait_for_url(re.compile("/match/"))
    match = page.request.get(page.url.replace("/match/", "/api/v1/matches/")).json()
    assert (match["variant"]["id"], match["sides"]["BLUE"]["name"]) == ("exact", "Level 2")


def test_keys_draw_and_neither_a_resize_nor_a_reload_loses_cells(editor):
    expect(editor.locator("#canvas")).to_be_visible()
    editor.press("#clear", "Tab")
    for key in ("Space", "ArrowDown", "Shift+End", "Space"):
        editor.keyboard.press(key)
    filled = editor.get_by_role("gridcell", selected=True)
    expect(filled).to_have_count(7)
    editor.keyboard.press("Control+z")
    expect(filled).to_have_count(8)
    editor.keyboard.press("Space")
    expect(filled).not_to_have_count(8)
    russian_z = {"key": "я", "code": "KeyZ", "ctrlKey": True}
    editor.locator(":focus").dispatch_event("keydown", russian_z)
    expect(filled).to_have_count(8)
    editor.select_option("#width", "2")
    expect(filled).to_have_count(3)
    editor.click("#undo")
    expect(filled).to_have_count(8)
    expect(editor.locator("#width")).to_have_value("7")
    editor.click("#clear")
    editor.reload()
    expect(editor.locator("#summary")).to_have_text("Draw at least one square.")
    editor.click("#undo")
    expect(editor.locator("#summary")).to_have_text("8 squares, none shared.")


def test_a_bad_link_and_an_unplayable_drawing_say_why(editor):
    editor.goto(f"{editor.url}?f=nonsense")
    expect(editor.get_by_role("alert")).to_contain_text("not a formation")
    editor.click("#play")
    expect(editor.get_by_role("alert")).to_have_text("Draw at least one square.")
    for row in range(1, 6):
        cell(editor, row, 1).drag_to(cell(editor, row, 7))
    editor.reload()
    expect(editor.get_by_role("gridcell", selected=True)).to_have_count(35)

    friend = editor.context.new_page()
    friend.set_viewport_size(PHONE)
    friend.goto(editor.url)
    friend.select_option("#height", "12")
    expect(friend.locator("#summary")).to_contain_text("35 cells; a team has only 32 pawns")
    for part in "#canvas", "#summary":
        expect(friend.locator(part)).to_be_in_viewport(ratio=1)


def test_a_drawing_is_saved_reopened_changed_renamed_and_deleted(editor, findings):
    editor.set_viewport_size(PHONE)
    cell(editor, 1, 1).click()
    editor.fill("#name", "heart")
    expect(editor.locator("#name-note")).to_contain_text("has a formation named heart")
    found = findings(editor)
    editor.fill("#name", "<b>Dot")
    editor.keyboard.press("Enter")
    expect(editor.locator("#room")).to_contain_text("200 formations here, and have 1")
    editor.click("#to-gallery")
    expect(editor.locator(".tile:has(:checked)")).to_be_in_viewport()
    editor.get_by_role("link", name="Change <b>Dot in the editor").click()
    cell(editor, 1, 2).click()
    editor.reload()
    editor.get_by_role("button", name="Save changes").click()
    expect(editor.locator("#save-state")).to_have_text("<b>Dot is saved.")

    editor.fill("#name", "Dash")
    editor.get_by_role("button", name="Rename <b>Dot").click()
    expect(editor.locator("#save-state")).to_have_text("Dash is saved.")
    cell(editor, 1, 3).click()
    editor.fill("#name", "Bar")
    editor.keyboard.press("Enter")
    expect(editor.locator("#save-state")).to_have_text("Bar is saved.")
    assert own(editor) == {"Dash": 2, "Bar": 3}
    assert found + findings(editor) == []

    editor.click("#delete")
    editor.click("#delete-now")
    expect(editor.locator("#save-state")).to_contain_text("Deleted Bar")
    assert own(editor) == {"Dash": 2}
    editor.click("#save")
    expect(editor.locator("#save-state")).to_have_text("Bar is saved.")
    editor.click("#play")
    assert arrived(editor)["formation"]["id"] == "bar"


def save_dot(editor):
    cell(editor, 1, 1).click()
    editor.fill("#name", "Dot")
    editor.click("#save")
    expect(editor.locator("#save-state")).to_have_text("Dot is saved.")


def elsewhere(page, path="", **body):
    assert page.request.post(urljoin(page.url, f"/api/v1/formations{path}"), data=body).ok


@pytest.mark.parametrize("step", ["focus", "reload", "save", "delete"])
def test_a_stale_tab_says_so_and_spares_the_formation_that_took_its_id(editor, step):
    save_dot(editor)
    elsewhere(editor, "/delete", id="dot")
    elsewhere(editor, name="Dot!", grid=[[1, 1, 1]])
    if step == "focus":
        editor.evaluate("dispatchEvent(new Event('focus'))")
    elif step == "reload":
        editor.reload()
    else:
        editor.click(f"#{step}")
    if step == "delete":
        editor.click("#delete-now")
    state = editor.locator("#save-state")
    expect(state).to_have_text("Dot was changed elsewhere. This drawing is not saved.")
    editor.click("#save")
    expect(state).to_have_text("Dot is saved.")
    assert own(editor) == {"Dot!": 3, "Dot": 1}


def test_a_stale_tab_plays_the_shape_that_it_shows(editor):
    save_dot(editor)
    elsewhere(editor, name="Dot", grid=[[1, 1, 1]], replacing="dot")
    editor.click("#play")
    assert sum(map(sum, arrived(editor)["formation"]["grid"])) == 1


def test_a_save_whose_reply_is_lost_is_repeated_and_kept_once(editor):
    attempts = lose_first_reply(editor, "**/formations")
    editor.select_option("#opponent", "human")
    save_dot(editor)
    expect(editor.locator("#problem")).to_be_hidden()
    assert (len(attempts), own(editor)) == (2, {"Dot": 1})


def test_a_rename_in_a_stale_gallery_keeps_the_latest_drawing(editor):
    save_dot(editor)
    editor.click("#to-gallery")
    editor.click("#chosen-rename")
    elsewhere(editor, name="Dot", grid=[[1, 1, 1]], replacing="dot")
    editor.keyboard.type("Dash\n")
    expect(editor.locator("#gallery-news")).to_have_text("Renamed Dot to Dash.")
    assert own(editor) == {"Dash": 3}

    editor.click("#chosen-delete")
    elsewhere(editor, name="Dash", grid=[[1, 1]], replacing="dot")
    editor.click("#delete-now")
    expect(editor.locator("#gallery-news")).to_have_text("Dash was changed elsewhere.")
    assert own(editor) == {"Dash": 2}
