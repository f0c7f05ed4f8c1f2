import re

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


def arrived(page):
    page.wait_for_url(re.compile("/match/"))
    return page.request.get(page.url.replace("/match/", "/api/v1/matches/")).json()


def test_a_first_match_is_one_click_and_a_double_click_makes_no_second(visit, make_app):
    page = visit(make_app())
    home = page.url
    page.dblclick("#play")
    match = arrived(page)
    assert (match["mode"], match["formation"]["id"]) == ("computer", "symbol_QUESTION")
    page.goto(home)
    expect(page.locator("#unfinished a")).to_have_count(1)
    expect(page.locator("#resume")).to_have_attribute("href", f"/match/{match['id']}")


def test_a_random_pick_keeps_to_the_search_and_can_be_offered_by_link(visit, make_app):
    page = visit(make_app())
    page.fill("#search", "l shape")
    page.click("#random")
    expect(page.locator("#chosen-name")).to_have_text(re.compile("L.SHAPE"))
    expect(page.locator(".tile :checked")).to_have_value("shape_L_SHAPE")
    page.fill("#search", "no such thing")
    expect(page.locator("#found")).to_have_text("No formation has that name.")
    page.select_option("#opponent", "link")
    page.click("#play")
    match = arrived(page)
    assert (match["waiting"], match["formation"]["id"]) == (True, "shape_L_SHAPE")


def test_matches_are_listed_and_a_record_opens_from_a_file(visit, make_app, tmp_path):
    page = visit(make_app())
    api = f"{page.url}api/v1/matches"
    page.request.post(api, data={"opponent": "link"})
    over = page.request.post(api, data={"custom": "x:%3Cb%3EBar:111"}).json()
    page.request.post(f"{api}/{over['id']}/resign", data={"revision": over["revision"]})
    page.reload()
    expect(page.locator("#unfinished")).to_contain_text("Waiting for a friend")
    expect(page.locator("#finished a")).to_contain_text(re.compile("<b>Bar.*resign"))

    file = tmp_path / "saved.json"
    file.write_text("not a record")
    page.set_input_files("#record", file)
    expect(page.get_by_role("alert")).to_contain_text("saved.json was not opened")
    file.write_bytes(page.request.get(f"{api}/{over['id']}/record").body())
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a match record").click()
    chooser.value.set_files(file)
    opened = arrived(page)
    assert opened["id"] != over["id"]
    assert (opened["formation"]["name"], opened["outcome"]["winner"]) == ("<b>Bar", "RED")


def test_a_formation_that_rarely_ends_offers_other_rules(visit, make_app):
    page = visit(make_app())
    expect(page.locator("#outlook")).to_contain_text("Quick.")
    page.check('[name="formation"][value="letter_A"]')
    expect(page.locator("#outlook")).to_contain_text("Rarely ends.")
    page.get_by_role("button", name="Use the Momentum rules").click()
    expect(page.locator("#variant-link")).to_have_attribute("href", "/rules#momentum")
    page.keyboard.press("Enter")
    match = arrived(page)
    assert (match["formation"]["id"], match["variant"]["id"]) == ("letter_A", "momentum")


def test_formations_that_end_come_first_and_the_suggested_rules_are_offered(visit, make_app):
    page = visit(make_app())
    expect(page.locator("#advice")).to_be_in_viewport()
    expect(page.locator(".tile .verdict").first).to_have_text("quick")
    expect(page.locator(".tile:has(:checked)")).to_be_in_viewport()
    page.get_by_role("button", name="Switch to Momentum").click()
    expect(page.locator("#variant")).to_have_value("momentum")
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.locator(".tile :checked")).to_have_value("symbol_QUESTION")


def test_any_of_5000_formations_can_be_found(visit, make_app, with_plugin):
    plugin = with_plugin("""
        @cc.hookimpl
        def creator_formations():
            return [cc.Formation.from_grid(f"n{n}", f"No. {n}", ["###"]) for n in range(5000)]
    """)
    page = visit(make_app(**plugin))
    page.click("#more")
    expect(page.locator(".tile")).to_have_count(300)
    page.fill("#search", "no. 4999")
    expect(page.locator(".tile .verdict")).to_have_text("quick")
    page.keyboard.press("Enter")
    page.fill("#search", "")
    page.click("#play")
    assert arrived(page)["formation"]["id"] == "n4999"
