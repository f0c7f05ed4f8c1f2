"""A class's tournament, in a browser each."""

import time
from urllib.parse import urljoin

import pytest

from creator_store import sign_in
from game_page import PHONE, expect
from web_seat import Visitor

LONGEST = "Wolfeschlegelsteinhausenbergerdo"
CUT_NAMES = """[...document.querySelectorAll(".side span, th bdi")]
    .filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 1)
    .map((name) => name.textContent)"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def teacher(visit, make_app):
    page = visit(app := make_app())
    code = sign_in.new_owners_link(app.site.store.database, time.time())
    page.request.post(urljoin(page.url, "/api/v1/profile/sign-in"), data={"code": code})
    page.app = app
    page.goto(urljoin(page.url, "/tournaments"))
    return page


def test_a_round_robin_from_its_making_to_its_winner(teacher, browser, findings):
    teacher.get_by_label("Name", exact=True).fill("<b>Autumn</b> cup")
    teacher.select_option("#system", "round-robin")
    press(teacher, "Add a formation for the next round")
    assert not findings(teacher)
    teacher.get_by_role("button", name="Make the tournament").dblclick()
    expect(teacher.locator("#name")).to_have_text("<b>Autumn</b> cup")
    expect(teacher.locator("#waiting")).to_have_text("A round needs two players.")
    with browser.new_context(reduced_motion="reduce", **PHONE) as phone:
        (ann := phone.new_page()).goto(teacher.url)
        ann.click("#name-first")
        ann.get_by_role("textbox").first.fill("Ann")
        ann.keyboard.press("Enter")
        expect(ann.locator("#recovery")).to_be_visible()
        ann.click("#onward")
        ann.click("#join")
        expect(ann.locator("#own")).to_contain_text("You are in")
        codes = {}
        for name in "Bob", "Cy", "Di":
            codes[name] = (other := Visitor(teacher.app)).post("profile", name=name)[
                "recovery_code"
            ]
            other.post(f"tournaments/{teacher.url.rpartition('=')[2]}/join")
        expect(teacher.locator("#state")).to_have_text("Open to join: 4 players so far")
        teacher.dblclick("#next")
        ann.wait_for_url("**/match/*")
        ann.go_back()
        expect(ann.locator("#own")).to_have_text("You play Di on board 1.")
        assert fits(ann)
        assert not findings(ann)
        expect(ann.locator("#together")).to_be_visible()
        ann.click("#play")
        press(ann, "Play at one screen")
        ann.get_by_label("Their sign-in code").fill(codes["Cy"])
        ann.keyboard.press("Enter")
        expect(ann.locator("#question-problem")).to_have_text("That is not your opponent's code.")
        expect(ann.locator("#question-code")).to_have_value(codes["Cy"])
        assert not findings(ann)
        ann.fill("#question-code", codes["Di"])
        ann.keyboard.press("Enter")
        expect(ann.locator("#together")).to_be_hidden()
        ann.click("#resign")
        ann.get_by_role("dialog").get_by_role("button", name="Resign").click()
        expect(teacher.locator("#state")).to_have_text("Round 1 of 3: 1 match to finish")
        teacher.click("#result-1-2")
        assert not findings(teacher)
        press(teacher, "A draw")
        expect(teacher.locator("#boards .score")).to_have_text(["0–1", "½–½*"])  # noqa: RUF001
    Visitor(teacher.app, "Late")
    teacher.reload()
    teacher.select_option("#entrant", "Late")
    teacher.dblclick("#move")
    expect(teacher.locator("#standings")).to_contain_text("Late")
    teacher.select_option("#entrant", "Late")
    press(teacher, "Withdraw them")
    expect(teacher.locator("#question button")).to_have_text(["Cancel", "Withdraw them"])
    teacher.click("#question-yes")
    expect(teacher.locator("#standings")).not_to_contain_text("Late")
    teacher.click("#finish")
    press(teacher, "Make it the last")
    expect(teacher.locator("#state")).to_have_text("Di wins")
    expect(teacher.locator("#standings .place")).to_have_text(["1", "2", "2", "4"])


def test_a_maker_enters_their_bot_unless_the_organiser_has_withdrawn_it(visit, make_app):
    page = visit(app := make_app())
    site, organiser = page.url, Visitor(app, "Org")
    for path, name in ("profile", "Ann"), ("profile/bots", "Deep"):
        page.request.post(f"{site}api/v1/{path}", data={"name": name})
    id = organiser.post("tournaments", name="Cup", system="round-robin")["id"]
    page.goto(f"{site}tournaments?id={id}")
    press(page, "Join")
    expect(page.locator("#own")).to_contain_text("You are in")
    page.select_option("#entrant", label="[bot] Deep")
    press(page, "Enter them")
    expect(page.locator("#standings")).to_contain_text("[bot] Deep")
    for name in "Deep", "Ann":
        organiser.post(f"tournaments/{id}/withdraw", name=name)
    expect(page.locator("#own")).to_contain_text("The organiser has withdrawn you")
    expect(page.locator("#join")).to_be_hidden()
    page.select_option("#entrant", "Deep")
    press(page, "Enter them")
    expect(page.locator("#problem")).to_contain_text("Only the organiser")


def test_the_banner_hides_nothing_and_what_is_put_off_takes_nobody_away(visit, make_app):
    page = visit(app := make_app())
    site, bob = page.url, Visitor(app, "Bob")
    page.set_viewport_size(PHONE["viewport"])
    page.request.post(f"{site}api/v1/profile", data={"name": "Ann"})
    page.goto(f"{site}rules")
    for name in "League", "Cup":
        path = f"tournaments/{bob.post('tournaments', name=name, system='round-robin')['id']}"
        page.request.post(f"{site}api/v1/{path}/join", data={})
        for action in "join", "next":
            bob.post(f"{path}/{action}")
    bob.post("matches", formation="shape_LINE", invite="Ann")
    notices = page.locator("#inbox-banner > div")
    expect(notices).to_contain_text(["challenges you", "Cup"])
    for part in "#site-links", "footer":
        page.locator(part).scroll_into_view_if_needed()
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= notices.first.bounding_box()["y"] + 5
    for name in "Cup", "League":
        notices.filter(has_text=name).get_by_role("button", name="Later").click()
    page.goto(site)
    expect(notices).to_contain_text(["challenges you"])
    assert page.url == site


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_the_projector_shows_a_class_live_in_large_print_without_scrolling(
    teacher, findings, system
):
    def post(path, **body):
        return teacher.request.post(urljoin(teacher.url, f"/api/v1/{path}"), data=body).json()

    ordinary = "Noa Cohen", "Chidi Okafor", "Isabella Rodriguez", "Mohammed Rahman"
    names = [*ordinary, *(f"Pupil {number}" for number in range(10)), LONGEST]
    for name in names:
        Visitor(teacher.app, name)
    terms = {"rounds": 9} if system == "swiss" else {}
    id = post("tournaments", name="Class 4b", system=system, players=names, **terms)["id"]
    teacher.app.site.network_host = "192.0.2.7:8000"
    teacher.goto(urljoin(teacher.url, f"/projector?id={id}"))
    expect(teacher.locator("#address")).to_contain_text("192.0.2.7:8000")
    for round in range(1, 9):
        post(f"tournaments/{id}/next")
        for board in range(1, 8 if round < 8 else 4):
            post(
                f"tournaments/{id}/result",
                pairing=f"{round}-{board}",
                result=["BLUE", "draw", "RED"][board % 3],
            )
    expect(teacher.locator("#state")).to_contain_text("4 matches to finish")
    expect(teacher.locator("#boards .open")).to_have_count(4)
    for width, height in (1920, 1080), (1024, 768):
        teacher.set_viewport_size({"width": width, "height": height})
        # A frame later, the page has heard of its new size.
        teacher.evaluate("() => new Promise(requestAnimationFrame)")
        assert set(teacher.evaluate(CUT_NAMES)) <= {LONGEST}
        table, legend, boards, code = (
            teacher.locator(it).bounding_box() for it in ("#standings", "#method", "#boards", ".qr")
        )
        assert table["x"] + table["width"] <= boards["x"]
        assert boards["y"] + boards["height"] <= code["y"] < height * 0.75
        assert max(it["y"] + it["height"] for it in (legend, code)) <= height
    assert not findings(teacher)
