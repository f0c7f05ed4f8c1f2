import pytest

import creator_core as cc

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


def settle(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def start(page, **menus):
    for menu, value in menus.items():
        page.select_option(f"#{menu}", value)
    page.get_by_role("button", name="Play").click()
    settle(page)


def tap(page, *squares):
    for square in squares:
        page.click(f'[data-square="{square}"]')
    settle(page)


def current_match(page):
    return page.request.get(page.url.replace("/match/", "/api/v1/matches/")).json()


def greedy_move(match):
    blue = match["sides"]["BLUE"]
    unheld = set(blue["target"]) - set(blue["held"])

    def gap(square):
        return min(cc.Move.parse(f"{square}-{goal}").distance for goal in unheld)

    moves = [
        (origin, destination)
        for origin, destinations in match["destinations"].items()
        for destination in destinations
        if origin not in blue["held"]
    ]
    return min(moves, key=lambda move: (gap(move[1]), -gap(move[0])))


def test_a_match_on_line_is_played_to_its_end(visit, make_app):
    page = visit(make_app())
    page.get_by_label("Search formations").fill("line")
    page.get_by_role("radio", name="LINE").check()
    start(page, opponent="basic")
    assert current_match(page)["formation"]["id"] == "shape_LINE"
    for _ in range(60):
        match = current_match(page)
        if match["outcome"]:
            break
        tap(page, *greedy_move(match))
    assert match["outcome"]["reason"] == "formation"
    winner = match["outcome"]["winner"]
    expect(page.locator("#status")).to_contain_text(f"{winner} wins")
    expect(page.locator(f"#side-{winner} .score")).to_have_text("5 of 5")
    expect(page.locator("#resign")).to_be_hidden()


def test_two_people_at_one_screen(visit, make_app):
    page = visit(make_app(1, 4))
    expect(page.locator("#chosen-name")).to_have_text("QUESTION")
    start(page, opponent="human")
    expect(page.locator(".BLUE > .target-fill")).to_have_count(9)
    tap(page, "e2")
    expect(page.locator(".destination")).to_have_count(3)
    tap(page, "e6")
    expect(page.locator("#problem")).to_contain_text("e2-e6 is 4 squares; you rolled 1")
    tap(page, "e3")

    page.reload()
    expect(page.get_by_role("img", name="Rolled 4")).to_be_visible()
    expect(page.locator('[data-at="e3"] .pawn.BLUE')).to_be_visible()
    expect(page.locator(".last-square")).to_have_count(2)
    expect(page.locator(".RED > .target-fill")).to_have_count(9)
    expect(page.locator(".target-fill")).to_have_count(9)

    page.click("#resign")
    page.click("#resign-now")
    expect(page.locator("#status")).to_have_text("BLUE wins by resignation.")


def test_a_stale_tab_catches_up(visit, make_app):
    page = visit(make_app())
    start(page, opponent="human")
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    tap(other, "e2", "e3")
    tap(page, "a2", "a3")
    expect(page.locator("#problem")).to_contain_text("moved on")
    expect(page.locator('[data-at="e3"] .pawn')).to_be_visible()


def test_a_failed_agent_can_be_retried_and_its_name_stays_text(visit, make_app, flaky_agent):
    page = visit(make_app(**flaky_agent))
    page.get_by_role("radio", name="Red").check()
    start(page, opponent="flaky")
    expect(page.locator("#side-BLUE .name")).to_have_text("<b>Flaky</b>")
    expect(page.locator("#problem")).to_contain_text("out of ideas")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#status")).to_contain_text("move a pawn")
    expect(page.locator("#problem")).to_be_hidden()


def test_a_variant_shows_its_marks_notice_rules_and_passes(visit, make_app, odd_variant):
    page = visit(make_app(1, 3, **odd_variant))
    start(page, opponent="human", variant="odd")
    expect(page.locator("#last-turn")).to_contain_text("passed")
    expect(page.locator('[data-at="a1"] .mark')).to_have_text("4")
    expect(page.locator("#notice")).to_have_text("Ones pass.")
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("A 1 passes.")


def test_the_game_fits_the_window(visit, make_app):
    page = visit(make_app())
    start(page)
    for width, height in [(360, 640), (640, 360), (820, 1180), (1366, 700), (2560, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#status", "#side-BLUE", "#side-RED", "#new-match"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_missing_match_offers_a_new_one(visit, make_app):
    page = visit(make_app())
    page.goto(f"{page.url}match/gone")
    expect(page.get_by_role("alert")).to_contain_text("not here")
    expect(page.get_by_role("link", name="New match")).to_be_visible()


def test_a_formation_that_rarely_ends_says_so_and_offers_other_rules(visit, make_app):
    page = visit(make_app())
    expect(page.locator("#outlook")).to_contain_text("Quick.")
    page.check('[name="formation"][value="letter_A"]')
    expect(page.locator("#outlook")).to_contain_text("Rarely ends.")
    page.get_by_role("button", name="Use the Momentum rules").click()
    expect(page.locator("#outlook-switch")).to_be_hidden()
    start(page)
    match = current_match(page)
    assert (match["formation"]["id"], match["variant"]["id"]) == ("letter_A", "momentum")


def test_among_5000_formations_few_are_drawn_and_any_can_be_found(visit, make_app, with_plugin):
    plugin = with_plugin("""
        @cc.hookimpl
        def creator_formations():
            return [cc.Formation.from_grid(f"n{n}", f"No. {n}", ["###"]) for n in range(5000)]
    """)
    page = visit(make_app(**plugin))
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".tile")).to_have_count(300)
    page.get_by_label("Search formations").fill("no. 4999")
    expect(page.locator(".tile:visible .verdict")).to_have_text("quick")
    page.keyboard.press("Enter")
    start(page)
    assert current_match(page)["formation"]["id"] == "n4999"
