"""A class's tournament, in a browser each."""

import time
from urllib.parse import urljoin

import pytest

from creator_store import sign_in
from game_page import PHONE, expect
from web_seat import Visitor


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
        ann.click("#together")
        ann.fill("#their-code", codes["Di"])
        ann.keyboard.press("Enter")
        ann.wait_for_url("**/match/*")
        ann.click("#resign")
        ann.get_by_role("dialog").get_by_role("button", name="Resign").click()
        expect(teacher.locator("#state")).to_have_text("Round 1: 1 match to finish")
        teacher.click("#result-1-2")
        assert not findings(teacher)
        press(teacher, "A draw")
        expect(teacher.locator("#boards .score")).to_have_text(["0–1", "½–½*"])  # noqa: RUF001
    teacher.click("#finish")
    press(teacher, "Make it the last")
    expect(teacher.locator("#state")).to_have_text("Di wins")
    expect(teacher.locator("#standings .place")).to_have_text(["1", "2", "2", "4"])


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_the_projector_shows_a_class_live_in_large_print_without_scrolling(
    teacher, findings, system
):
    def post(path, **body):
        return teacher.request.post(urljoin(teacher.url, f"/api/v1/{path}"), data=body).json()

    names = [f"Pupil {number}" for number in range(14)] + ["Wolfeschlegelsteinhausenbergerdo"]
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
        table, boards, code = (
            teacher.locator(it).bounding_box() for it in ("#standings", "#boards", ".qr")
        )
        assert table["x"] + table["width"] <= boards["x"]
        assert boards["y"] + boards["height"] <= code["y"] < height * 0.75
        assert max(it["y"] + it["height"] for it in (table, code)) <= height
    assert not findings(teacher)
