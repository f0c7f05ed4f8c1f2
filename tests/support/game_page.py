"""Drives the web game's screen in a browser, as a player does."""

from urllib.parse import urljoin

import pytest

import creator_core as cc

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

LAYOUT_FAULTS = """parts => {
    const root = document.documentElement, faults = [];
    if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("it scrolls");
    for (const part of parts) {
        const element = document.querySelector(part), box = element?.getBoundingClientRect();
        if (!box?.height) { faults.push(`${part} is hidden`); continue; }
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let up = element.parentElement; up; up = up.parentElement)
            if (getComputedStyle(up).overflow != "visible") frames.push(up.getBoundingClientRect());
        const cuts = ({top, right, bottom, left}) => 1 < Math.max(
            top - box.top, box.right - right, box.bottom - bottom, left - box.left);
        if (frames.some(cuts) || element.scrollWidth > element.clientWidth + 1)
            faults.push(`${part} is cut off: ${element.textContent}`);
    }
    for (const element of document.querySelectorAll("body *:not(svg *, .spoken, .spoken *)")) {
        const {width, height} = element.getBoundingClientRect();
        const hasText = [...element.childNodes].some(node => node.data?.trim());
        if (height && element.matches(".button") && Math.min(width, height) < 43.9)
            faults.push(`#${element.id} is ${width} by ${height}`);
        if (element.matches(".button") && element.scrollWidth > element.clientWidth + 1)
            faults.push(`#${element.id} is too narrow for its text`);
        if (height && hasText && parseFloat(getComputedStyle(element).fontSize) < 12)
            faults.push(`"${element.textContent}" is in small print`);
    }
    return faults;
}"""


def layout_faults(page, *parts):
    """Which of these parts are not wholly in view, and any button under 44 px or text under 12."""
    return page.evaluate(LAYOUT_FAULTS, parts)


def settle(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def start(page, **choices):
    """Open a new match, on LINE against a friend at this screen unless told otherwise."""
    choices = {"formation": "shape_LINE", "variant": "classic", "opponent": "human", **choices}
    match = page.request.post(urljoin(page.url, "/api/v1/matches"), data=choices).json()
    page.goto(urljoin(page.url, f"/match/{match['id']}"))
    settle(page)
    return page


def api_url(page):
    return page.url.replace("/match/", "/api/v1/matches/").rstrip("/")


def current_match(page):
    return page.request.get(api_url(page)).json()


def centre(page, square):
    box = page.locator(f'[data-square="{square}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *squares):
    for square in squares:
        page.mouse.click(*centre(page, square))
    settle(page)


def touch(page, *squares):
    for square in squares:
        page.touchscreen.tap(*centre(page, square))
    settle(page)


def drag(page, origin, destination):
    page.mouse.move(*centre(page, origin))
    page.mouse.down()
    page.mouse.move(*centre(page, destination), steps=2)
    page.mouse.up()
    settle(page)


def from_menu(page, control):
    """Press something in the match's menu, and close that."""
    page.click("#menu")
    page.click(control)
    if page.is_visible("#menu-dialog"):
        page.keyboard.press("Escape")


def take_help(page):
    """Agree to the question that comes before a match's first help."""
    page.get_by_role("button", name="Take help").click()
    expect(page.locator("#question")).to_be_hidden()


def pawn_on(page, square):
    return page.locator(f'[data-at="{square}"] .pawn')


def drawn_pawns(page, team):
    squares = "pawns => pawns.map(pawn => pawn.closest('[data-at]').dataset.at)"
    return sorted(page.locator(f"#board .pawn.{team}").evaluate_all(squares))


def greedy_move(match):
    side = match["sides"][match["to_move"]]
    unheld = set(side["target"]) - set(side["held"])

    def gap(square):
        return min(cc.Move.parse(f"{square}-{goal}").distance for goal in unheld)

    moves = [
        (origin, destination)
        for origin, destinations in match["destinations"].items()
        for destination in destinations
        if origin not in side["held"]
    ]
    return min(moves, key=lambda move: (gap(move[1]), -gap(move[0])))


def play_out(page, play):
    """Make greedy moves with `play` until the match ends, and return it."""
    for _ in range(60):
        match = current_match(page)
        if match["outcome"]:
            return match
        play(page, *greedy_move(match))
    raise AssertionError("the match did not end")


def lose_first_reply(page, pattern, *, hang=False):
    """The server gets the first such request, and the page never gets its reply."""
    seen = []

    def intercept(route):
        seen.append(route)
        if len(seen) > 1:
            route.fallback()
            return
        route.fetch()
        if not hang:
            route.abort()

    page.route(pattern, intercept)
    return seen
