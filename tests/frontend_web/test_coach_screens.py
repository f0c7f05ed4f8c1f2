"""The review, retries, puzzles, the chances bar and the quick finish, in a browser."""

import re
from urllib.parse import urljoin

import attrs
import pytest

import creator_core as cc
from coached import LINE, TORN_ANALYST, blundered, decided, puzzles
from creator_core._plugins.catalogue import Catalogue
from game_page import (
    PHONE,
    current_match,
    expect,
    from_menu,
    layout_faults,
    pawn_on,
    settle,
    start,
    take_help,
    tap,
)
from setups import position


@pytest.fixture(params=[{}, PHONE], ids=["desk", "phone"])
def device(request):
    return request.param


def open_record(page, table):
    url = urljoin(page.url, "/api/v1/matches/import?auto=true")
    match = page.request.post(url, data=table.record().dumps()).json()
    page.goto(urljoin(page.url, f"/match/{match['id']}"))
    settle(page)
    return page


def test_a_mistake_is_shown_as_it_was_made_and_retried(visit, make_app, registry, findings):
    page = open_record(visit(make_app()), blundered(registry))
    page.click("#review")
    expect(page.locator("#summary")).to_contain_text("had the luckier rolls")
    expect(page.locator("#next-error")).to_contain_text("Turn 1: your blunder")
    page.keyboard.press("k")
    for away, back in ("", ""), ("#forward", "#back"):
        for button in filter(None, (away, back)):
            page.click(button)
            settle(page)
        expect(page.locator("#status")).to_have_text("Turn 1. You have a 4 to play.")
        expect(page.locator(".BLUE > .target-outline")).to_have_count(1)
        expect(page.locator(".arrow.played")).to_have_count(1)
        expect(page.locator(".candidate").first).to_contain_text("100% to win")
    page.reload()
    expect(page.locator("#remark")).to_contain_text("a1-a2 was a blunder (??): a big mistake.")
    expect(page.locator("#better")).to_have_text("Better was j4-j8. It wins the game.")
    expect(page.locator('[data-ply="1"] .grade')).to_have_text("??")
    expect(page.locator("#totals")).to_contain_text("?? Blunder")
    parts = "#board", "#next-error", "#retry-turn", "#remark", "#better"
    assert set(layout_faults(page, *parts) + findings(page)) <= {"it scrolls"}

    page.click("#retry-all")
    settle(page)
    expect(page.locator(".arrow.played")).to_have_count(1)
    tap(page, "a1", "b1")
    expect(page.locator("#problem")).to_contain_text("Not that one.")
    tap(page, "j4", "j8")
    expect(page.locator("#praise")).to_contain_text("It wins the game.")
    solved, praise = (page.locator(each).bounding_box()["y"] for each in ("#status", "#praise"))
    assert solved < praise
    page.reload()
    expect(page.locator("#lessons .solved")).to_have_count(1)


def resigned(registry):
    """Both sides miss a win at every turn, and then BLUE, a person, resigns."""
    start = position("f8 g8 h8 i8 j4 a1", "f9 g9 h9 i9 j13 p16", LINE)
    players, dice = (cc.Player(), registry.player("basic")), cc.ScriptedDice([4] * 4)
    table = cc.Table(LINE, registry.variants["momentum"], *players, dice=dice, start=start)
    for move in "a1-a2", "p16-p15", "a2-a3", "p15-p14":
        table.roll()
        table.play(cc.Move.parse(move))
    table.resign(cc.Team.BLUE)
    return table


def test_a_review_outlasts_dropped_requests_and_leads_through_ones_own_mistakes_first(
    visit, make_app, registry
):
    page = open_record(visit(make_app()), resigned(registry))
    for route in "review", "analysis":
        page.route(f"**/api/v1/matches/*/{route}?*", lambda route: route.abort(), times=1)
    page.goto(f"{page.url}/review")
    expect(page.locator("#summary")).to_contain_text("had the luckier rolls")
    expect(page.locator("#chances")).to_be_visible()
    expect(page.locator("#problem")).to_be_hidden()
    expect(page.locator("#review-ending")).to_have_text("You resigned.")
    expect(page.locator("#status")).to_contain_text("You resigned.")
    page.route("**/study?*", lambda route: route.abort(), times=1)
    for turn in 1, 3, 2, 4:
        page.click("#next-error")
        expect(page.locator("#status")).to_contain_text(f"Turn {turn}.")
        settle(page)
        assert not re.search("BLUE|RED|Blue|Red", page.locator("#study").inner_text())
    expect(page.locator("#next-error")).to_contain_text("None")


def test_a_refused_review_is_tried_again_and_the_arrows_then_follow_it(
    visit, make_app, with_plugin, registry
):
    page = open_record(visit(make_app(**with_plugin(TORN_ANALYST))), blundered(registry))
    page.request.post(urljoin(page.url, "/api/v1/player/analyst"), data={"id": "plain"})
    held = []
    page.route("**/api/v1/matches/*/review?*", lambda route: held.append(route))
    page.goto(f"{page.url}/review#1")
    first = page.locator(".candidate").first
    expect(first).to_contain_text("It is last.")
    held.pop().fulfill(status=503, json={"error": "It is busy.", "code": "busy"})
    with page.expect_response("**/analysis?*"):
        page.click("#review-again")
    settle(page)
    held.pop().fallback()
    expect(page.locator("#better")).to_contain_text("It is first.")
    expect(first).to_contain_text("It is first.")
    expect(page.locator("#review-again")).to_be_hidden()


def test_a_line_is_tried_without_touching_the_match(visit, make_app):
    page = start(visit(make_app(1)), opponent="basic")
    match_url, before = page.url, current_match(page)
    from_menu(page, "#review")
    take_help(page)
    settle(page)
    tap(page, "h2", "h8")
    expect(page.locator("#problem")).to_contain_text("you rolled 1")
    page.keyboard.press("6")
    settle(page)
    tap(page, "h2", "h8")
    expect(page.locator("#status")).to_contain_text("Choose a roll for Basic")
    page.click("#roll-6")
    settle(page)
    page.locator(".candidate").first.click()
    expect(page.locator("#line")).to_contain_text("Tried from turn 1: h2-h8 (6), ")
    page.click("#leave-line")
    expect(pawn_on(page, "h8")).to_have_count(0)
    page.click("#to-match")
    settle(page)
    page.goto(match_url)
    assert current_match(page) == before


def test_a_review_opened_by_its_address_asks_before_it_spoils_a_win(visit, make_app):
    page = start(visit(make_app()), opponent="basic", auto=True)
    tap(page, "a2", "a3")
    match_url = page.url

    def counts():
        url = match_url.replace("/match/", "/api/v1/matches/")
        return bool(page.request.get(f"{url}/uncounted").json()["warning"])

    page.goto(f"{match_url}/retry")
    expect(page.get_by_text("has not been reviewed yet")).to_be_visible()
    page.goto(f"{match_url}/review")
    expect(page.locator("#question")).to_contain_text("will not count")
    page.keyboard.press("Escape")
    page.wait_for_url(f"{match_url}/")
    assert counts()
    page.goto(f"{match_url}/review")
    take_help(page)
    expect(page.locator(".candidate").first).to_be_visible()
    assert not counts()


def test_the_board_shows_what_a_remark_or_a_listed_move_speaks_of(visit, make_app, registry):
    page = open_record(visit(make_app()), blundered(registry))
    page.goto(f"{page.url}/review#3")
    expect(page.locator("#remark")).to_contain_text("After it, Basic could win at once.")
    expect(page.locator('[data-at="j9"] .ringed')).to_have_count(1)
    expect(page.locator('[data-at="j10"] .rival')).to_have_text("!")
    expect(page.locator(".candidate.played")).to_contain_text("Basic could win at once.")
    expect(page.locator(".arrow:not(.rival)")).to_have_count(2)
    expect(page.locator(".RED > .target-outline")).to_have_count(1)
    page.locator(".candidate").nth(1).focus()
    expect(page.locator(".arrow:not(.rival)")).to_have_count(1)


@pytest.mark.parametrize("device", [PHONE])
def test_a_tap_draws_a_listed_move_and_a_second_tries_it(visit, make_app, registry):
    page = open_record(visit(make_app()), blundered(registry))
    page.goto(f"{page.url}/review#3")
    expect(page.locator("#remark")).to_be_visible()
    for row in page.locator(".candidate").nth(2), page.locator(".candidate").nth(1):
        settle(page)
        row.tap()
        expect(row).to_contain_class("pointed")
        expect(page.locator(".arrow:not(.rival)")).to_have_count(1)
    settle(page)
    expect(page.locator("#line")).to_be_hidden()
    move = row.locator("strong").first.inner_text().strip().replace("\N{EN DASH}", "[-x]")
    page.evaluate("scrollBy(0, document.getElementById('rolls').getBoundingClientRect().y - 340)")
    row.tap()
    expect(page.locator("#line")).to_contain_text(re.compile(move))
    board = page.locator("#board").bounding_box()
    assert page.locator("#status").bounding_box()["y"] >= board["y"] + board["height"]


def test_no_graph_is_drawn_of_unknown_chances(visit, make_app):
    page = start(visit(make_app()), formation="symbol_QUESTION", opponent="basic", auto=True)
    tap(page, "a2", "a3")
    from_menu(page, "#review")
    take_help(page)
    expect(page.locator("#review-note")).to_contain_text("No chances are given")
    expect(page.locator(".candidate")).to_have_count(4)
    expect(page.locator("#graph:visible, #chances:visible")).to_have_count(0)


def test_a_decided_match_says_so_once_and_is_finished(visit, make_app, registry, findings):
    page = open_record(visit(make_app()), decided(registry, cc.Team.RED))
    expect(page.locator("#decided")).to_contain_text("Basic is far ahead")
    assert layout_faults(page, "#board", "#decided", "#finish") + findings(page) == []
    tap(page, "a15", "a14")
    page.reload()
    expect(page.locator("#finish")).to_be_visible()
    expect(page.locator("#decided")).to_be_hidden()

    steps = []

    def hold_all_but_the_first(route):
        steps.append(route)
        if len(steps) == 1:
            route.fallback()

    page.route("**/finish", hold_all_but_the_first)
    page.click("#finish")
    page.click("#stop")
    page.unroute("**/finish")
    settle(page)
    expect(page.locator("#status")).to_contain_text("Your turn")
    page.click("#finish")
    expect(page.locator("#headline")).to_have_text("You lose")
    expect(page.locator("#status")).to_contain_text("Quick finish from turn 3")


def test_the_chances_bar_is_a_choice_that_lasts_but_spoils_no_other_match(visit, make_app):
    page = start(visit(make_app()), opponent="basic", auto=True)
    expect(page.locator("#chances")).to_be_hidden()
    page.click("#menu")
    with page.expect_response("**/switches"):
        page.click("#chances-bar")
        take_help(page)
    page.reload()
    bar = page.get_by_role("img", name="Your chance of winning")
    expect(bar).to_be_visible()

    start(page, opponent="basic", auto=True)
    tap(page, "a2", "a3")
    page.click("#menu")
    expect(page.locator("#chances-bar")).not_to_be_checked()
    page.click("#chances-bar")
    expect(page.locator("#question")).to_contain_text("will not count")
    expect(page.locator("#chances")).to_be_hidden()
    take_help(page)
    expect(page.locator("#chances")).to_be_visible()
    expect(page.locator("#chances-bar")).to_be_checked()


def test_an_easy_puzzle_leads_to_the_day_s_and_to_the_missed(visit, make_app, registry, findings):
    installed = attrs.evolve(registry, exercises=Catalogue("exercises", puzzles(2, 2), {}))
    page = visit(make_app(registry=installed))
    page.click("#puzzles")
    settle(page)
    expect(page.locator("#lesson-title")).to_have_text("Puzzle · Difficulty 2")
    expect(page.locator("#facts")).not_to_contain_text("Fill")
    page.click("#show")
    expect(page.locator(".arrow")).to_have_count(1)
    expect(page.locator("#praise")).to_have_text("Move h2 to h8. It fills h8.")
    tap(page, "h2", "h8")
    expect(page.locator("#status")).to_have_text("Solved.")
    assert layout_faults(page, "#daily") == []
    page.click("#daily")
    expect(page.locator("#lesson-title")).to_contain_text("Puzzle of the day")
    settle(page)
    is_whole = "title => title.scrollWidth <= title.clientWidth"
    assert page.locator("#lesson-title").evaluate(is_whole)
    tap(page, "h2", "h8")
    expect(page.locator("#facts")).to_have_text("Theme: Fill. Your daily streak is 1 day.")
    assert layout_faults(page, "#board", "#praise", "#facts", "#next") + findings(page) == []
    page.locator("#missed").dispatch_event("click")
    expect(page.locator("#lesson-title")).to_contain_text("Missed puzzle")
    settle(page)
    tap(page, "h2", "h8")
    expect(page.locator("#missed")).to_have_text("")
