"""Drives the web game's screen in a browser, as a player does."""

from urllib.parse import urljoin

import pytest

import creator_core as cc

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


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
    return page.url.replace("/match/", "/api/v1/matches/")


def current_match(page):
    return page.request.get(api_url(page)).json()


def centre(page, square):
    box = page.locator(f'[data-square="{square}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *squares):
    for square in squares:
        page.mouse.click(*centre(page, square))
    settle(page)


def drag(page, origin, destination):
    page.mouse.move(*centre(page, origin))
    page.mouse.down()
    page.mouse.move(*centre(page, destination), steps=2)
    page.mouse.up()
    settle(page)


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
