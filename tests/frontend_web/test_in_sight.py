"""What a player needs is neither covered nor cut off, on a small phone or in a low window."""

import pytest

from game_page import (
    PHONE,
    current_match,
    expect,
    from_menu,
    layout_faults,
    settle,
    start,
    take_help,
    tap,
    touch,
)

# With the two longest facts, and the coach gives no more than two.
LONG_REASON = (
    "Hint: move m12 to m10. It stops Learning from capturing the pawn on h10. "
    "From there, your pawn can reach 10 squares that you need."
)


@pytest.fixture
def device():
    return PHONE


def overlap(page, first, second):
    a, b = (page.locator(each).bounding_box() for each in (first, second))
    spans = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in spans)


def test_play_stays_in_sight_in_a_low_window_and_beside_an_error(visit, make_app):
    page = visit(make_app())
    page.set_viewport_size({"width": 1366, "height": 650})
    page.locator('.tile:has([value="number_9"])').click()
    expect(page.locator("#play")).to_be_in_viewport(ratio=1, timeout=5000)

    page.set_viewport_size(PHONE["viewport"])
    refusal = {"error": "The server is full, so it can start no match just now.", "code": "full"}
    page.route("**/matches", lambda route: route.fulfill(status=503, json=refusal))
    page.locator('.tile:has([value="number_9"])').click()
    page.click("#play")
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
    assert not overlap(page, "#problem", "#play")
    page.get_by_role("button", name="Dismiss the message").click()
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_long_hint_a_lost_connection_and_the_next_opponent(visit, make_app):
    page = visit(make_app(*[6, 1] * 4))
    start(page, custom="custom:Pair:11", variant="momentum", opponent="basic", auto=True)
    touch(page, "h2", "h8")

    def at_length(route):
        route.fulfill(json=route.fetch().json() | {"text": LONG_REASON})

    page.route("**/hint", at_length)
    page.tap("#hint")
    take_help(page)
    expect(page.locator("#advice")).to_contain_text(LONG_REASON)
    found = []
    for width, height in (640, 360), (390, 844), (360, 640):
        page.set_viewport_size({"width": width, "height": height})
        found += layout_faults(page, "#board", "#status", "#advice", "#uncounted", "#notice")
    board = page.locator("#board").bounding_box()
    assert board["width"] == pytest.approx(board["height"], abs=1)
    assert board["width"] > 300
    page.tap("#zoom")
    found += layout_faults(page, '[data-square="o2"]')  # The pawn that the hint moves.
    page.click("#zoom")

    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Connection lost")
    for width, height in (640, 360), (390, 844), (360, 640):
        page.set_viewport_size({"width": width, "height": height})
        parts = "#side-BLUE", "#side-RED", "#board", "#turn", "#zoom"
        found += [f"{width}: {part}" for part in parts if overlap(page, "#connection", part)]
    page.context.set_offline(False)
    page.reload()
    settle(page)
    expect(page.locator("#uncounted")).to_be_visible()
    found += layout_faults(page, "#status", "#uncounted")

    side = current_match(page)["sides"]["BLUE"]
    (last,) = set(side["target"]) - set(side["held"])
    touch(page, f"{last[0]}2", last)
    expect(page.locator("#uncounted")).to_contain_text("Win without")
    assert found + layout_faults(page, "#status", "#uncounted", "#climb") == []
    assert not overlap(page, "#uncounted", "#climb")


def test_a_puzzle_is_zoomed(visit, make_app):
    page = visit(make_app())
    page.goto(f"{page.url}puzzles")
    settle(page)
    page.get_by_role("button", name="Zoom the board").tap()
    assert page.locator('[data-square="h3"]').bounding_box()["width"] > 36
    page.click("#show")
    expect(page.locator(".arrow:not(.rival)")).to_have_count(1)
    assert layout_faults(page, "#zoom", "#next") == []


@pytest.mark.parametrize("device", [{"viewport": {"width": 1366, "height": 650}}])
def test_every_sentence_is_whole_on_a_laptop(visit, make_app):
    page = visit(make_app(*[6, 1] * 4))
    start(page, custom="custom:Pair:11", variant="momentum", opponent="basic", auto=True)
    tap(page, "h2", "h8")
    text = f"{LONG_REASON} Your chance of winning is 63%."
    page.route("**/hint", lambda route: route.fulfill(json=route.fetch().json() | {"text": text}))
    page.click("#hint")
    take_help(page)
    from_menu(page, "#chances-bar")
    expect(page.locator("#advice")).to_contain_text(text)
    expect(page.locator("#chances")).to_be_visible()
    said = "#status", "#warning", "#uncounted", "#last-turn", "#advice", "#notice"
    for width, height in (1366, 650), (1280, 600), (1024, 700), (1920, 950), (1366, 650):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        parts = *said, "#chances", "#side-RED", ".ply[aria-current]"
        assert layout_faults(page, *parts) == [], (width, height)
    page.keyboard.press("m")
    assert layout_faults(page, *said, "#typed-move") == []
