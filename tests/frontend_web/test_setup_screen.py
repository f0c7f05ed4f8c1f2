"""The first page: its ways in, the choices for a new match, and the gallery."""

import re

import pytest
import sqlalchemy as sa

import creator_core as cc
from first_page import PHONE, act, arrived, create, win
from game_page import expect
from waiting import eventually

CLIPPED = """() => [document.documentElement, ...document.querySelectorAll(".chosen p, .tile span")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"""


@pytest.fixture
def page(visit, make_app):
    return visit(make_app())


def tile(page, formation):
    return page.locator(f'.tile:has([value="{formation}"])')


def titles(page):
    return page.locator(".tile .title")


def saving(page, text):
    return page.expect_response(lambda reply: text in (reply.request.post_data or ""))


def test_a_first_match_is_one_click_and_a_double_click_makes_no_second(page):
    home = page.url
    page.dblclick("#play")
    match = arrived(page)
    assert (match["formation"]["id"], match["variant"]["id"]) == ("shape_LINE", "classic")
    assert match["sides"]["RED"]["name"] == "Level 1"
    page.goto(home)
    expect(page.locator("#unfinished li")).to_have_count(1)
    expect(page.locator("#resume")).to_be_hidden()
    page.get_by_role("button", name="Continue").click()
    assert arrived(page)["id"] == match["id"]
    assert page.request.post(f"{home}api/v1/matches/{match['id']}/help/accept", data={}).ok
    page.set_viewport_size(PHONE)
    page.goto(home)
    expect(page.locator("#resume")).to_contain_text("Line · A win in this match will not count.")
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)
    mark = "tile => getComputedStyle(tile, '::after').content"
    assert tile(page, "shape_LINE").evaluate(mark) == "none"


def test_play_follows_the_journey_and_progress_shows_it(visit, make_app, tunable_agent, findings):
    page = visit(app := make_app(**tunable_agent))
    home = page.url
    win(page, "tuner")
    player = app.site.store.database.first(sa.text("SELECT player FROM creator_profiles")).player
    steps = cc.PlayerStore(app.site.host, player).journey().steps
    wins = {step.contest.subject: ["advanced"] for step in steps[:7]}
    app.site.host.progress.change(player, lambda profile: profile.beaten.update(wins))
    page.goto(f"{home}?formation=symbol_STAR")
    expect(page.locator("#chosen-name")).to_have_text("Star")
    page.click("#to-journey")
    expect(page.locator("#chapter")).to_have_text("Chapter 2 of 8")
    expect(page.locator("#trail .done")).to_have_count(1)
    assert findings(page) == []
    tile(page, steps[7].formation.id).click()
    expect(page.locator("#chosen-opponent")).to_have_text("Computer: Level 1")
    page.goto(f"{home}progress")
    expect(page.locator("#verdict")).to_contain_text("to get a rating")
    page.get_by_role("button", name="Play", exact=True).click()
    match = arrived(page)
    assert match["formation"]["id"] == steps[7].formation.id
    assert match["sides"]["RED"]["name"] == "Level 2"
    act(page, match, "resign")
    page.reload()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_url(lambda url: match["id"] not in url)
    act(page, arrived(page), "resign")
    page.set_viewport_size(PHONE)
    page.goto(f"{home}progress")
    expect(page.locator("#trend text").first).to_have_text("Level 1")
    expect(page.locator("#streak")).to_be_in_viewport(ratio=1)
    expect(page.locator("#scores > li").nth(1)).to_contain_text("Won 0, lost 2")
    expect(page.locator("#rating")).to_have_text(re.compile(r"^\d+$"))
    assert findings(page) == []


def test_the_game_is_explained_and_learn_play_and_continue_are_in_view_at_once(page):
    expect(page.locator(".hero")).to_contain_text(re.compile("die.*pawn.*shape"))
    expect(page.locator("#no-matches")).to_be_visible()
    expect(page.locator("#resume")).to_be_hidden()
    expect(page.get_by_role("link", name="Another game: Creation")).to_be_visible()
    create(page, opponent="basic", side="RED")
    page.reload()
    expect(page.locator("#resume")).to_contain_text("Line · The computer's turn")
    for width, height in (360, 640), (390, 664), (768, 1024), (1280, 800):
        page.set_viewport_size({"width": width, "height": height})
        for part in "#learn", "#play", "#resume", "#chosen-length", "#progress":
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate(CLIPPED) == []
    page.set_viewport_size(PHONE)
    controls = page.locator(":is(button, select, .door, .choice, #site-links a):visible")
    assert min(controls.evaluate_all("all => all.map(each => each.offsetHeight)")) >= 44
    tile(page, "number_9").click()
    expect(page.locator("#play")).to_be_in_viewport(ratio=1)
    page.click("#learn")
    page.wait_for_url("**/learn**")


def test_learn_counts_the_lessons_done(page, registry):
    lessons = registry.lessons()
    url, attempt = f"{page.url}api/v1/exercises/{lessons[0].id}", {"moves": []}
    while not attempt.get("solved"):
        moves = attempt["moves"]
        hint = page.request.post(url, data={"moves": moves}).json()["hint"]
        move = f"{hint['origin']}-{hint['destination']}"
        attempt = page.request.post(url, data={"moves": moves, "move": move}).json()
    page.reload()
    expect(page.locator("#learn")).to_contain_text(f"1 of {len(lessons)} lessons done")


def test_recommended_gives_its_reason_and_classic_is_under_more_with_its_warning(page):
    page.click("#free")
    expect(page.locator("#outlook")).to_be_hidden()
    page.click("#more-choices summary")
    expect(page.locator("#variant")).to_have_value("recommended")
    expect(page.locator("#in-force")).to_contain_text("Classic, because")
    expect(page.locator("#classic")).to_be_hidden()
    expect(page.locator(".tile .length")).to_have_text([re.compile(r"about \d+ min")] * 53)
    order = titles(page).all_inner_texts()
    assert "L shape" in order
    assert [name for name in order if "Number" in name] == [f"Number {n}" for n in range(1, 10)]
    tile(page, "letter_A").click()
    expect(page.locator("#in-force")).to_contain_text("Momentum, because")
    expect(page.locator("#outlook")).to_contain_text("20 of 20 games ended")

    page.get_by_role("button", name="Use Classic, the designer's published rules").press("Enter")
    expect(page.locator("#variant")).to_be_focused()
    expect(page.locator("#outlook")).to_contain_text("Rarely ends.")
    expect(page.locator("#chosen-length")).to_have_text("Classic · rarely ends")
    expect(tile(page, "letter_B")).to_contain_text("rarely ends")
    assert titles(page).all_inner_texts() == order
    page.get_by_role("button", name="Use the Momentum rules").click()
    page.click("#play")
    match = arrived(page)
    assert (match["formation"]["id"], match["variant"]["id"]) == ("letter_A", "momentum")


def test_the_opponents_are_the_levels_and_then_the_other_computers(page, registry):
    page.click("#free")
    computers = *registry.levels(), *map(registry.opponent, ("basic", "learning"))
    rungs = [f"{each.name} · computer, rated {each.rating}" for each in computers]
    friends = ["A friend at this screen", "A friend by link"]
    expect(page.locator("#opponent option")).to_have_text([*rungs, *friends])
    page.select_option("#opponent", "advanced")
    expect(page.locator("#chosen-opponent")).to_have_text("Computer: Level 8")
    expect(page.locator("#option-level")).to_have_count(0)
    page.select_option("#opponent", "learning")
    expect(page.locator("#memory-sentence")).to_contain_text("Learning")


def test_a_plugins_agent_is_offered_with_its_options(visit, make_app, tunable_agent):
    page = visit(make_app(**tunable_agent))
    page.click("#free")
    page.select_option("#opponent", label="Tuner · computer")
    labels = page.locator("#agent-options label")
    expect(labels).to_have_text(["depth <b>How far", "style"])
    page.fill("#option-depth", "9")
    page.click("#play")
    expect(page.locator("#option-depth")).to_be_focused()
    page.fill("#option-depth", "4")
    with saving(page, "tuner:depth=4,style=wild"):
        page.select_option("#option-style", "wild")
    page.reload()
    expect(page.locator("#option-depth")).to_have_value("4")
    page.click("#play")
    assert arrived(page)["sides"]["RED"]["name"] == "Tuner (depth 4, style wild)"


def test_choices_survive_leaving_the_page_even_before_they_are_saved(page):
    with saving(page, "symbol_STAR"):
        tile(page, "symbol_STAR").click()
    # From here on, only what is sent as the page closes gets through.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.select_option("#opponent", "basic")
    page.click("#more-choices summary")
    page.select_option("#variant", "exact")
    page.check('#side [value="random"]')
    home = page.url
    page.goto(f"{home}rules")
    eventually(lambda: page.request.get(f"{home}api/v1/player").json()["choices"]["side"] != "BLUE")
    page.goto(home)
    page.click("#free")
    expect(page.locator("#setup input:checked")).to_have_count(2)
    chosen = page.locator("#opponent, #variant, #setup input:checked")
    values = chosen.evaluate_all("all => all.map(each => each.value)")
    assert values == ["basic", "random", "exact", "symbol_STAR"]
    assert page.evaluate("localStorage.length") == 0


def test_remembered_rules_that_fail_leave_the_page_usable(visit, make_app, with_plugin):
    plugin = with_plugin("""
        class Picky(cc.Variant):
            id, name = "picky", "Picky"

            def outlook(self, formation, *, searching):
                assert formation.id != "number_9"
                return cc.Outlook()

        @cc.hookimpl
        def creator_variants():
            return [Picky()]
    """)
    page = visit(make_app(**plugin))
    assert page.request.post(f"{page.url}api/v1/player/choices", data={"variant": "picky"}).ok
    page.reload()
    expect(page.locator("#problem")).to_contain_text("The server failed")
    page.click("#free")
    page.click("#play")
    assert arrived(page)["variant"]["id"] == "classic"


def test_a_tile_names_the_opponent_beaten_on_it(visit, make_app, tunable_agent):
    page = visit(make_app(**tunable_agent))
    win(page, "tuner")
    page.reload()
    expect(tile(page, "shape_LINE")).to_contain_text("Tuner beaten")
    expect(page.locator(".beaten:visible")).to_have_count(1)


def test_enter_on_a_tile_plays_that_tile(page):
    tile(page, "symbol_STAR").click()
    page.fill("#search", "dia")
    expect(titles(page)).to_have_text(["Diagonal", "Diamond"])
    for key in "Tab", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert arrived(page)["formation"]["id"] == "shape_DIAGONAL"


def test_search_finds_what_people_type_whatever_the_category(page):
    page.select_option("#category", "Letters")
    expect(titles(page)).to_have_count(26)
    wanted = {"heart": "Heart", "letter a": "Letter A", "number 7": "Number 7"}
    for query, title in {**wanted, "t-shape": "T shape", "?": "Question", "+": "Plus"}.items():
        page.fill("#search", query)
        page.keyboard.press("Enter")
        expect(page.locator("#chosen-name")).to_have_text(title)
        expect(titles(page)).to_have_text([title])
    page.select_option("#category", "Numbers")
    expect(titles(page)).to_have_count(9)
    expect(page.locator("#search")).to_have_value("")


def test_a_late_answer_does_not_replace_a_newer_search(page):
    held = []
    page.route("**/formations?q=star", lambda route: held.append(route))
    page.fill("#search", "star")
    page.fill("#search", "zig")
    expect(titles(page)).to_have_text(["Zigzag"])
    with page.expect_request_finished():
        held[0].continue_()
    page.press("#search", "Enter")
    expect(page.locator("#chosen-name")).to_have_text("Zigzag")


def test_a_random_pick_keeps_to_the_search_and_can_be_offered_by_link(page):
    page.fill("#search", "l shape")
    page.click("#random")
    expect(page.locator("#chosen-name")).to_have_text("L shape")
    expect(page.locator(".tile :checked")).to_have_value("shape_L_SHAPE")
    page.fill("#search", "no such thing")
    expect(page.locator("#found")).to_have_text("No formation has that name.")
    page.select_option("#opponent", "link")
    page.click("#play")
    match = arrived(page)
    assert (match["waiting"], match["formation"]["id"]) == (True, "shape_L_SHAPE")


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
    expect(page.locator(".tile .length")).to_have_text([re.compile("about")])
    page.keyboard.press("Enter")
    expect(page.locator("#chosen-name")).to_have_text("No. 4999")
    page.fill("#search", "")
    page.click("#play")
    assert arrived(page)["formation"]["id"] == "n4999"
