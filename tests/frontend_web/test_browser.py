import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


def settle(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def start(page, **menus):
    for menu, value in menus.items():
        page.select_option(f"#{menu}", value)
    page.get_by_role("button", name="Play").click()
    settle(page)


def current_match(page):
    return page.request.get(page.url.replace("/match/", "/api/v1/matches/")).json()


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
