import pytest

from first_page import damage, win
from game_page import current_match, expect, from_menu, greedy_move, settle, start, tap


def new_match(page, opponent, *, resign=False):
    api = f"{page.url}api/v1/matches"
    match = page.request.post(api, data={"opponent": opponent, "variant": "momentum"}).json()
    if resign:
        body = {"revision": match["revision"]}
        assert page.request.post(f"{api}/{match['id']}/resign", data=body).ok
    return f"{page.url}match/{match['id']}"


def test_the_first_page_as_a_newcomer_finds_it_on_a_phone(visit, make_app, findings):
    page = visit(make_app())
    page.set_viewport_size({"width": 360, "height": 640})
    page.select_option("#category", "Shapes")
    expect(page.locator("#no-matches")).to_be_visible()
    assert findings(page) == []


def test_the_first_page_with_all_that_it_can_show(visit, make_app, findings, tunable_agent):
    app = make_app(**tunable_agent)
    page = visit(app)
    win(page, "tuner")
    damaged = new_match(page, "human").rpartition("/")[2]
    for _ in range(11):
        new_match(page, "human")
    damage(app, damaged)
    page.reload()
    page.select_option("#category", "Shapes")
    page.click("#free")
    page.click("#more-choices summary")
    page.select_option("#opponent", "tuner")
    page.check('[name="formation"][value="shape_CROSS"]')
    page.click("#classic")
    page.locator("#unfinished button").first.click()
    for part in "#outlook", "#option-depth", ".beaten:visible", "#finished", "#damaged", "#removed":
        expect(page.locator(part)).to_be_visible()
    assert findings(page) == []


@pytest.mark.parametrize(
    ("path", "ready"),
    [("editor?f=a:Tee:111-010-010", "#outlook"), ("rules", "#momentum"), ("typo", ".apology")],
)
def test_the_editor_the_rulebook_and_a_mistyped_address(visit, make_app, findings, path, ready):
    page = visit(make_app())
    page.goto(page.url + path)
    expect(page.locator(ready)).to_be_visible()
    assert findings(page) == []


@pytest.mark.parametrize(
    ("opponent", "resign"),
    [("link", False), ("basic", True)],
    ids=["waiting for a friend", "finished"],
)
def test_the_game_screen(visit, make_app, findings, opponent, resign):
    page = visit(make_app())
    page.goto(new_match(page, opponent, resign=resign))
    settle(page)
    expect(page.locator("#invite")).to_be_visible(visible=opponent == "link")
    assert findings(page) == []


def test_a_game_with_moves_played_and_its_dialogs(visit, make_app, findings):
    page = start(visit(make_app()), opponent="basic", variant="momentum")
    for _ in range(2):
        tap(page, *greedy_move(current_match(page)))
    expect(page.locator(".ply")).to_have_count(4)
    found = findings(page)
    for button in ("#show-dice", "#show-keys", "#resign"):
        page.click(button) if button == "#resign" else from_menu(page, button)
        expect(page.get_by_role("dialog")).to_be_visible()
        found += findings(page)
        page.keyboard.press("Escape")
    assert found == []


def test_the_audit_notices_a_fault(visit, make_app, findings):
    page = visit(make_app())
    page.goto(f"{page.url}editor")
    page.locator('[for="width"]').evaluate("label => label.remove()")
    expect(page.locator("#width")).to_be_visible()
    assert any("select-name at #width" in finding for finding in findings(page))
