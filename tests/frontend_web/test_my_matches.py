"""My matches, on the first page."""

import re

import pytest

from coached import blundered
from first_page import act, arrived, create, damage
from game_page import expect


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def page(visit, app):
    page = visit(app)
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def test_each_line_has_the_opponent_the_state_and_the_date_in_both_games(page):
    create(page, game="creation", size=[7, 7], life=3, seats=["here", "easy"])
    create(page, opponent="link")
    create(page, opponent="basic", side="RED", formation="shape_L_SHAPE")
    act(page, create(page, custom="x:%3Cb%3EBar:111", opponent="advanced:level=3"), "resign")
    page.reload()
    page.get_by_role("link", name="All my matches").click()
    lines = [
        "L shape · Basic.*The computer's turn",
        "Line · A friend by link.*Waiting for a friend",
        "Creation · The computer.*Your turn",
        "<b>Bar · Level 3.*You resigned",
    ]
    expect(page.locator(".matches li")).to_have_text(list(map(re.compile, lines)))
    expect(page.locator(".matches time")).to_have_text([re.compile(r"\d{4}")] * 4)
    expect(page.locator("#unfinished li").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#pages")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_link_to_the_list_scrolls_to_it(page):
    create(page, opponent="human")
    other = page.context.new_page()
    other.goto(f"{page.url}#mine")
    expect(other.locator("#unfinished li")).to_be_in_viewport()


def test_an_old_unfinished_match_leads_and_the_rest_come_in_pages(page):
    oldest = create(page, opponent="human")
    for _ in range(12):
        act(page, create(page, opponent="human"), "resign")
    page.reload()
    expect(page.locator("#unfinished li")).to_have_count(1)
    expect(page.locator("#previous")).to_be_disabled()
    page.press("#next", "Enter")
    expect(page.locator(".matches li")).to_have_count(1)
    expect(page.locator("#page-number")).to_have_text("Page 2")
    expect(page.locator("#resume")).to_have_attribute("href", f"/match/{oldest['id']}")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".matches li")).to_have_count(12)
    expect(page.locator("#pages")).to_be_hidden()


def test_removals_are_undone_one_by_one_by_keyboard(page):
    for formation in "symbol_STAR", "symbol_HEART":
        create(page, formation=formation)
    page.reload()
    for name in "Star", "Heart":
        page.get_by_role("button", name=f"Remove {name}").press("Enter")
        expect(page.locator("#removed")).to_contain_text(name)
        expect(page.locator("#restore")).to_be_focused()
        expect(page.locator("#restore")).to_be_in_viewport(ratio=1)
        expect(page.locator("#unfinished")).not_to_contain_text(name)
    expect(page.locator("#resume")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("#removed")).to_contain_text("Star")
    expect(page.locator("#resume")).to_contain_text("Heart")
    page.keyboard.press("Enter")
    expect(page.locator("#unfinished li")).to_have_count(2)
    expect(page.locator("#mine-title")).to_be_focused()


def test_a_damaged_match_is_named_and_can_be_removed(page, app):
    create(page)
    bad = create(page)["id"]
    damage(app, bad)
    page.reload()
    expect(page.locator("#damaged")).to_contain_text(bad)
    expect(page.locator("#unfinished li")).to_have_count(1)
    page.locator("#damaged").get_by_role("button", name="Remove").click()
    expect(page.locator("#damaged")).to_be_hidden()


def test_a_downloaded_record_opens_again_and_a_bad_file_is_refused_in_plain_words(page, tmp_path):
    over = act(page, create(page, custom="x:Bar:111"), "resign")
    page.reload()
    file = tmp_path / "saved.json"
    refusals = {"x": "not a match record", "x" * 2_100_000: "too large: this server takes 2 MB"}
    for content, words in refusals.items():
        file.write_text(content)
        page.set_input_files("#record", file)
        alert = re.compile(f"saved.json was not opened.*{words}")
        expect(page.get_by_role("alert")).to_contain_text(alert)
        expect(page.get_by_role("alert")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Bar").click()
    download.value.save_as(file)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a match record").click()
    chooser.value.set_files(file)
    opened = arrived(page)
    assert opened["id"] != over["id"]
    assert (opened["formation"]["name"], opened["outcome"]["winner"]) == ("Bar", "RED")


def test_a_download_is_known_and_an_imported_record_is_shown_in_the_list(page, registry):
    act(page, create(page), "resign")
    page.reload()
    with page.expect_download() as download:
        page.click("#finished a[download]")
    own = download.value.suggested_filename, download.value.path().read_bytes()
    files = own, ("sent.json", blundered(registry).record().dumps().encode())
    picked = [{"name": name, "mimeType": "application/json", "buffer": it} for name, it in files]
    page.set_input_files("#import-files", picked)
    page.click("#import-add")
    expect(page.locator("#import-summary")).to_have_text("1 match added to My matches.")
    page.keyboard.press("Escape")
    expect(page.locator("#finished li")).to_have_count(2)
    expect(page.locator("#finished li").first).to_be_in_viewport(timeout=5000)


def test_removed_matches_are_put_back_or_deleted_after_a_question(page):
    matches = [create(page, formation=name) for name in ("symbol_STAR", "symbol_HEART")]
    page.reload()
    page.get_by_role("button", name="Remove Star").click()
    expect(page.locator("#bin-text")).to_have_text("1 removed match is still kept.")
    page.reload()
    page.get_by_role("button", name="Put back").click()
    expect(page.locator("#bin")).to_be_hidden()
    page.get_by_role("button", name="Remove Star").click()
    for answer, kept in ("Cancel", [True, True]), ("Delete", [False, True]):
        page.get_by_role("button", name="Delete for good").click()
        question = page.get_by_role("dialog", name="Delete 1 removed match for good?")
        question.get_by_role("button", name=answer).click()
        expect(page.locator("#bin")).to_be_visible(visible=kept[0])
        assert [page.request.get(f"{page.url}match/{each['id']}").ok for each in matches] == kept


def test_back_from_a_match_returns_to_its_line_on_its_page(page):
    for _ in range(14):
        act(page, create(page, opponent="human"), "resign")
    page.reload()
    page.click("#next")
    expect(page.locator(".matches li")).to_have_count(2)
    line = page.locator(".matches li > a:first-child").last
    line.click()
    arrived(page)
    page.go_back()
    expect(page.locator("#page-number")).to_have_text("Page 2")
    expect(line).to_be_focused()
    expect(line).to_be_in_viewport()
