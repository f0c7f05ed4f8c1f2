"""A second press does not land on another button, and makes no second match."""

from urllib.parse import urljoin

import pytest

from coached import decided
from game_page import PHONE, api_url, current_match, expect, settle, start, touch

PUT_UNDER = """([selector, x, y]) => {
    const control = document.querySelector(selector), box = control.getBoundingClientRect();
    control.style.translate = `${x - box.x - box.width / 2}px ${y - box.y - box.height / 2}px`;
    control.style.zIndex = 9;
    window.landed = window.pressed = 0;
    control.addEventListener("pointerdown", () => landed++);
    control.addEventListener("click", (event) => (pressed++, event.preventDefault()));
}"""


@pytest.fixture
def device():
    return PHONE


@pytest.fixture(params=["mouse", "finger"])
def double_press(request):
    """Presses a button, awaits `between`, and presses the `second` as if no time had passed."""

    def press(page, point, count):
        if request.param == "finger":
            # Long enough for Chromium to stop counting taps, so that the page has to.
            page.wait_for_timeout(500 * (count - 1))
            page.touchscreen.tap(*point)
        else:
            page.mouse.move(*point)
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)

    def twice(page, first, between, second):
        box = page.locator(first).bounding_box()
        point = box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2
        page.clock.set_fixed_time(2_000_000_000)
        press(page, point, 1)
        between()
        # Whatever the layout, the other control is under the pointer, and tells of a press.
        page.evaluate(PUT_UNDER, [second, *point])
        press(page, point, 2)
        assert page.evaluate("[landed, pressed]") == [1, 0]
        page.mouse.click(*point)
        assert page.evaluate("[landed, pressed]") == [2, 1]

    return twice


def match_count(page):
    return len(page.request.get(urljoin(page.url, "/api/v1/matches")).json()["matches"])


def test_next_lesson_is_not_followed_by_skip(visit, make_app, double_press):
    page = visit(make_app())
    page.goto(f"{page.url}learn#jump")
    settle(page)
    touch(page, "g3", "g8")
    expect(page.locator("#next")).to_have_text("Next lesson")
    double_press(page, "#next", lambda: expect(page.locator("#next")).to_have_text("Skip"), "#next")


def test_nothing_is_pressed_on_the_next_page(visit, make_app, double_press):
    page = visit(make_app())
    double_press(page, "#play", lambda: settle(page), "#resign")


def test_quick_finish_is_not_followed_by_stop(visit, make_app, registry, double_press):
    page = visit(make_app())
    record = decided(registry).record().dumps()
    match = page.request.post(f"{page.url}api/v1/matches/import?auto=true", data=record).json()
    steps = []
    # Only the first step is answered, so that the match goes on until the second press.
    page.route("**/finish", lambda route: steps.append(route) or steps[1:] or route.fallback())
    page.goto(f"{page.url}match/{match['id']}")
    page.wait_for_selector("#finish")
    settle(page)
    double_press(page, "#finish", page.locator("#stop").wait_for, "#stop")


def test_creations_last_confirm_leaves_the_ending_on_show(visit, make_app, double_press):
    page = visit(make_app())
    settings = {"game": "creation", "seats": ["here", "here"], "size": [5, 3], "life": 1}
    match = page.request.post(f"{page.url}api/v1/matches", data=settings).json()
    page.goto(f"{page.url}pages/creation/games/{match['id']}")
    choices = {
        "1, movement: South": "coast",
        "1, movement: North": "s",
        "1, action: North": "will s",
        "2, movement: South": "n",
        "2, movement: North": "n",
        "2, action: South": "pass",
    }
    for status, choice in choices.items():
        expect(page.locator("#status")).to_have_text(f"Turn {status}")
        expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
        if page.is_visible("#handover"):
            page.locator("#handover").press("Enter")
        page.fill("#choice", choice)
        if choice != "pass":
            page.keyboard.press("Enter")
    double_press(page, "#confirm", page.locator("#again").wait_for, "#again")


def test_back_and_next_opponent_again_make_one_match(visit, make_app):
    page = start(visit(make_app(*[6] * 4)), custom="custom:Dot:1", opponent="basic", auto=True)
    touch(page, "h2", "h8")
    won, reached = page.url, set()
    for _ in range(2):
        page.click("#climb")
        page.wait_for_url(lambda url: url != won)
        reached.add(page.url)
        page.go_back()
    assert (len(reached), match_count(page)) == (1, 2)


def test_inviting_twice_makes_one_match_until_that_is_withdrawn(visit, make_app):
    page = visit(make_app())
    page.goto(f"{page.url}lobby")

    def invite(clicks=1):
        page.get_by_role("button", name="Invite a friend").click(click_count=clicks)
        expect(page.locator("#invite-link")).to_be_visible()
        return page.url

    first = invite(clicks=2)
    page.go_back()
    assert (invite(), match_count(page)) == (first, 1)
    match = current_match(page)
    assert page.request.post(f"{api_url(page)}/abort", data={"revision": match["revision"]}).ok
    page.go_back()
    assert invite() != first
