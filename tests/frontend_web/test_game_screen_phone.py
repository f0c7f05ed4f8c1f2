"""The game screen on the smallest phone."""

import re

import pytest

from game_page import (
    PHONE,
    api_url,
    centre,
    current_match,
    expect,
    layout_faults,
    settle,
    start,
    take_help,
    touch,
)
from web_seat import Visitor

ALWAYS = "#board", "#status", "#last-turn", ".ply[aria-current]", "#menu"
# With sixes. It leaves BLUE one square from winning, shielded, and just captured.
CROWDED = "f2-f8 f15-f9 g2-g8 g15-g9 h2-h8 h15-h9 i2-i8 e15-e9 e2-e8 e9-e8"


@pytest.fixture
def device():
    return PHONE


def play_unseen(page, moves):
    for move in moves.split():
        match = current_match(page)
        if not match["roll"]:
            page.request.post(f"{api_url(page)}/roll", data={"revision": match["revision"]})
        revision = current_match(page)["revision"]
        assert page.request.post(
            f"{api_url(page)}/move", data={"revision": revision, "move": move}
        ).ok


def test_the_most_crowded_turn_is_in_view(visit, make_app, findings):
    page = start(visit(make_app(*[6] * 12)), variant="momentum")
    page.tap("#menu")
    page.get_by_label("Roll automatically").uncheck()
    found = findings(page)
    page.keyboard.press("Escape")
    play_unseen(page, CROWDED)
    expect(page.locator("#last-turn")).to_contain_text("capturing a pawn. It returned to")

    def faults(*parts):
        for width, height in (640, 360), (390, 664), (390, 844), (360, 640):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            for fault in layout_faults(page, *ALWAYS, "#warning", *parts):
                yield f"{width}x{height}: {fault}"

    found += faults("#roll", "#notice")
    page.tap("#roll")
    settle(page)
    touch(page, "a1", "d12")
    expect(page.locator("#problem")).to_contain_text("Not allowed")
    found += [*faults("#problem", "#undo"), *findings(page)]
    assert found == []


def test_a_hint_and_the_ending_are_in_view(visit, make_app, findings):
    page = start(visit(make_app(*[6] * 6)), custom="custom:Dot:1", opponent="basic")
    touch(page, "a1", "d12")
    page.tap("#hint")
    take_help(page)
    expect(page.locator("#problem")).to_be_hidden()
    expect(page.locator("#advice")).to_contain_text("Hint:")
    found = layout_faults(page, "#board", "#status", "#advice", "#hint") + findings(page)
    touch(page, "h2", "h8")
    found += layout_faults(page, "#status", "#menu", "#headline", "#climb", "#share", "#review")
    assert found + findings(page) == []


def test_an_invitation_and_a_failed_computer_are_in_view(visit, make_app, flaky_agent, findings):
    page = start(visit(make_app(**flaky_agent)), opponent="link")
    found = layout_faults(page, "#status", "#copy-link", "#local-link")
    start(page, opponent="flaky", auto=True)
    touch(page, "e2", "e3")
    expect(page.locator("#replace")).to_be_visible()
    found += layout_faults(
        page, "#board", "#status", "#last-turn", "#problem", "#retry", "#replace"
    )
    assert found + findings(page) == []


def test_the_inbox_banner_leaves_the_buttons_free(visit, make_app):
    page = visit(app := make_app(*[6] * 4))
    page.request.post(f"{page.url}api/v1/profile", data={"name": "Ann"})
    Visitor(app, "Bob").post("matches", formation="shape_LINE", invite="Ann")
    start(page, custom="custom:Dot:1", opponent="basic")
    banner = page.locator("#inbox-banner")
    expect(banner).to_be_visible()

    def is_clear(button):
        box = page.locator(button).bounding_box()
        return box["y"] + box["height"] <= banner.bounding_box()["y"] + 1

    expect(page.locator("html")).to_have_attribute("style", re.compile("--banner: [1-9]"))
    assert is_clear("#resign")
    touch(page, "h2", "h8")
    assert is_clear("#share")
    assert layout_faults(page, "#status", "#climb", "#share") == []


def test_a_near_tap_counts_but_one_on_the_next_square_is_refused(visit, make_app):
    page = start(visit(make_app(1, 1)))
    touch(page, "m2", "m4")
    expect(page.locator("#problem")).to_contain_text(
        "Not allowed: m2-m4 is 2 squares; you rolled 1."
    )
    (x, near), (_, far) = centre(page, "m3"), centre(page, "m4")
    page.touchscreen.tap(x, near + 0.75 * (far - near))
    expect(page.locator(".ply")).to_contain_text("m3")


def test_the_tap_that_closes_the_menu_presses_nothing(visit, make_app):
    page = start(visit(make_app()))
    touch(page, "e2", "e3", "a15")
    before, box = current_match(page), page.locator("#undo").bounding_box()
    for beneath in (box["x"] + 20, box["y"] + 20), centre(page, "a14"):
        page.tap("#menu")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.touchscreen.tap(*beneath)
        expect(page.get_by_role("dialog")).to_be_hidden()
        settle(page)
        assert current_match(page) == before
    page.tap("#menu")
    page.get_by_role("button", name="Flip the board").tap()
    expect(page.locator("#board.flipped")).to_be_visible()


def test_a_zoomed_board_follows_the_reply(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    page.tap("#zoom")
    assert page.locator('[data-square="h3"]').bounding_box()["width"] > 36
    touch(page, "h2", "h3")
    expect(page.locator(".ply")).to_have_count(2)
    reply = current_match(page)["last"]["move"].values()
    assert layout_faults(page, *(f'[data-square="{square}"]' for square in reply)) == []
