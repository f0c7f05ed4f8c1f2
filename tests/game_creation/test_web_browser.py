import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest

import creator_core as cc
from creator_frontend_web.app import create_app
from game_page import PHONE, layout_faults, lose_first_reply
from live_server import running

sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = sync_api.expect
expect.set_options(timeout=30_000)

VIOLATIONS = "async () => (await axe.run()).violations.map(v => `${v.id}: ${v.nodes[0].html}`)"
LOOKS = """stage => [...stage.querySelectorAll('*')].map(each => getComputedStyle(each))
    .map(style => [style.borderColor, style.backgroundColor, style.fillOpacity, style.outline])"""
PICK = """[handover.textContent, choice.value, preview.textContent,
    document.querySelector('#board .picked')]"""

TINTS = """selector => [...new Set([...document.querySelectorAll(selector)]
    .map(each => getComputedStyle(each).fill))]"""
COVERED = """[...document.querySelectorAll('#board .coordinate')].filter(label => {
    label.style.pointerEvents = 'all';
    const { x, y, width, height } = label.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) !== label;
}).map(label => label.textContent)"""


@pytest.fixture
def site(registry, monkeypatch):
    monkeypatch.delenv("CREATOR_DATABASE_URL", raising=False)
    with cc.AgentRunner() as runner:
        app = create_app(registry, runner)
        with running(app) as port:
            yield f"http://127.0.0.1:{port}/pages/creation/"
        app.site.close()


@pytest.fixture
def browse():
    """Run `story(visit)`, where each visit is a new person. A script error or CSP breach fails."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("no Chromium on PATH")

    def run(story):
        errors, messages = [], []
        with sync_api.sync_playwright() as playwright:
            chromium = playwright.chromium.launch(
                executable_path=executable, ignore_default_args=["--disable-back-forward-cache"]
            )

            def visit(address, **options):
                page = chromium.new_page(**options)
                page.on("pageerror", lambda error: errors.append(error))
                page.on("console", lambda message: messages.append(message.text))
                page.goto(address)
                return page

            story(visit)
        assert errors + [text for text in messages if "Content Security Policy" in text] == []

    # A thread holds one Playwright, and other tests may keep the main thread's open.
    with ThreadPoolExecutor(1) as pool:
        yield lambda story: pool.submit(run, story).result()


@pytest.fixture
def audit(axe_script):
    def run(page):
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(axe_script)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(VIOLATIONS) == []

    return run


def start(page, *seats, size=(5, 5), life=5):
    settings = {"game": "creation", "auto": True, "seats": seats, "size": size, "life": life}
    match = page.request.post(urljoin(page.url, "/api/v1/matches"), data=settings).json()
    page.goto(urljoin(page.url, f"/pages/creation/games/{match['id']}"))
    return page


def in_view(page, *parts):
    """The board, whose turn it is, the whole news and these parts, without scrolling."""
    faults = layout_faults(page, "#board", "#goal", "#status", "#news", *parts)
    # The legend and the history lie below.
    assert [fault for fault in faults if fault != "it scrolls"] == []
    assert page.evaluate("news.scrollHeight <= news.clientHeight + 1")
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]


def choose(page, status, text):
    expect(page.locator("#status")).to_have_text(status)
    expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
    if page.is_visible("#handover"):
        expect(page.locator("#choose")).to_be_hidden()
        expect(page.locator("#board .picked")).to_have_count(0)
        page.keyboard.press("Enter")
        expect(page.locator("#choice")).to_have_value("")
    page.fill("#choice", text)
    page.keyboard.press("Enter")


def test_an_accessible_game_at_one_screen_to_its_end(site, browse, audit):
    def story(visit):
        page = visit(site)
        audit(page)
        page.select_option("#rows", "3")
        page.fill("#life", "1")
        page.select_option("#seat-1", "here")
        page.click("#start")
        choose(page, "Turn 1, movement: South", "coast")
        choose(page, "Turn 1, movement: North", "S")
        page.get_by_role("button", name="I am North").wait_for()
        expect(page.locator("#status")).to_have_text("Turn 1, action: North")
        page.click("#handover")
        page.get_by_role("button", name="Will the sphere south: s").click()
        expect(page.locator("#choice")).to_have_value("will s")
        expect(page.locator("#board .route")).to_have_count(1)
        audit(page)
        page.click("#confirm")
        # South steps into the sphere at speed 1, which is free; then the sphere hits South.
        choose(page, "Turn 2, movement: South", "n")
        choose(page, "Turn 2, movement: North", "n")
        choose(page, "Turn 2, action: South", "pass")
        expect(page.locator("#status")).to_contain_text("North is the last one alive")
        page.click("#again")
        expect(page.locator("#games")).to_contain_text("North is the last one alive")

    browse(story)


def test_a_friend_joins_by_link_on_a_phone_and_outlasts_a_lost_connection(site, browse, audit):
    def story(visit):
        host = visit(site, reduced_motion="reduce")
        host.select_option("#axes", "3")
        host.select_option("#seat-1", "link")
        host.click("#start")
        expect(host.locator("#invitation")).to_be_visible()
        expect(host.locator("#local-link")).to_be_visible()
        friend = visit(f"{host.input_value('#link')}/", **PHONE)
        expect(friend.locator("#accept")).to_be_visible()
        in_view(friend, "#prompt", "#accept")
        friend.tap("#accept")
        expect(host.locator("#invitation")).to_be_hidden()
        expect(friend.locator("#board figure")).to_have_count(5)
        expect(friend.locator("#level")).to_have_text("Level 3")
        friend.tap("#level-up")
        expect(friend.locator("#board .piece:visible")).to_have_count(0)
        friend.tap("#level-down")
        expect(friend.locator("#board .piece:visible")).to_have_count(3)
        expect(friend.locator("#board .yours")).to_have_text("your gate")
        in_view(friend, "#prompt", "#tiers", "#pad", "#confirm")

        friend.tap("#board .target >> nth=0")
        picked = friend.input_value("#choice")
        assert picked
        friend.context.set_offline(True)
        choose(host, "Turn 1, movement: South", "n")
        expect(host.locator("#prompt")).to_have_text("You chose: Steer north. Waiting for North.")
        host.reload()
        expect(host.locator("#prompt")).to_contain_text("You chose: Steer north.")
        expect(host.locator("#board .picked")).to_have_count(1)
        audit(host)
        expect(friend.locator("#connection")).to_contain_text("Connection lost")
        friend.context.set_offline(False)
        expect(friend.locator("#connection")).to_be_hidden()
        expect(friend.locator("#players")).to_contain_text("has chosen")
        expect(friend.locator("#choice")).to_have_value(picked)
        friend.tap("#confirm")
        expect(host.locator("#status")).to_have_text("Turn 1, action: South")

    browse(story)


def test_a_lost_reply_counts_once_and_resigning_shows_in_my_matches(site, browse, audit):
    def story(visit):
        page = visit(site, reduced_motion="reduce", **PHONE)
        page.route_web_socket("**/live?*", lambda _socket: None)
        page.click("#start")
        page.route("**/*after=*", lambda route: route.abort())
        lose_first_reply(page, "**/choose")
        choose(page, "Turn 1, movement: South", "n")
        page.unroute("**/*after=*")
        expect(page.locator("#status")).to_have_text("Turn 1, action: South")
        expect(page.locator("#problem")).to_be_hidden()
        page.click("#resign")
        audit(page)
        page.click("#resign-now")
        expect(page.locator("#status")).to_have_text("North wins by resignation.")
        expect(page.locator("#status")).to_be_in_viewport()
        page.get_by_role("link", name="CREATOR", exact=True).click()
        expect(page.locator("#finished")).to_contain_text("You lost: North wins")
        page.locator("#finished").get_by_role("link", name="Creation").first.click()
        expect(page.locator("#news")).to_contain_text("South resigns.")

    browse(story)


def test_the_guided_game_on_a_phone_leads_to_the_easy_computer(site, browse, audit):
    def story(visit):
        page = visit(site, reduced_motion="reduce", **PHONE)
        assert layout_faults(page, "#learn", "#start") == ["it scrolls"]
        page.tap("#learn")
        for step in range(9):
            status = f"Turn {1 + step // 2}, {('movement', 'action')[step % 2]}: South"
            expect(page.locator("#status")).to_have_text(status)
            expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
            if step == 5:
                page.fill("#choice", "destroy a1")
                page.tap("#confirm")
                expect(page.locator("#problem")).to_contain_text("Not allowed: a1 is 3 squares")
                in_view(page, "#problem", "#confirm")
                page.click("#dismiss")
                expect(page.locator("#problem")).to_be_hidden()
                audit(page)
            page.locator("#stage .advised:is(button, .target)").last.tap()
            # Typed as the guide words it, it is the same choice.
            page.fill("#choice", page.text_content("#prompt").partition(". ")[0])
            expect(page.locator("#preview")).to_have_class("advised")
            in_view(page, "#prompt", "#pad", "#confirm")
            page.tap("#confirm")
        # The last pass is the only action, and is not asked for.
        expect(page.locator("#ending")).to_have_text("You win!")
        in_view(page, "#ending", "#prompt", "#rematch")
        audit(page)
        page.get_by_role("button", name="Play the easy computer").tap()
        expect(page.locator("#players")).to_contain_text("North (computer, easy)")
        game = page.url
        page.goto(site)
        page.tap("#continue")
        expect(page).to_have_url(game)
        for lost, heading in (f"{game}x", "no such match"), (f"{site}nowhere", "Page not found"):
            page.goto(lost)
            expect(page.get_by_role("heading")).to_contain_text(heading)
            audit(page)

    browse(story)


def test_eight_players_in_three_axes_fit_a_phone(site, browse, audit):
    def story(visit):
        page = start(visit(site, reduced_motion="reduce", **PHONE), *["here"] * 8, size=(7, 7, 7))
        api = page.url.replace("/pages/creation/games/", "/api/v1/matches/")
        expect(page.locator("#handover")).to_be_visible()
        in_view(page, "#prompt", "#handover")
        # Everyone enters, builds, and then steers askew, which takes the most words to tell.
        for phase in range(3):
            for seat in range(8):
                options = page.request.get(api).json()["options"]
                choice = [each for each in options if not each.get("crashed")][-1]["text"]
                body = {"seat": seat, "phase_number": phase, "choice": choice}
                assert page.request.post(f"{api}/choose", data=body).ok
        expect(page.locator("#status")).to_have_text("Turn 2, action: South 1")
        page.tap("#handover")
        page.fill("#choice", "destroy a7/7")
        page.tap("#confirm")
        expect(page.locator("#problem")).to_be_visible()
        in_view(page, "#problem", "#confirm")
        expect(page.locator("#board .piece.seat-0")).to_be_in_viewport(ratio=1)
        audit(page)

    browse(story)


def test_the_keyboard_confirms_any_pick_and_keeps_no_secret(site, browse, audit):
    def hand_over(page, status):
        expect(page.locator("#status")).to_have_text(status)
        expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
        page.click("#handover")

    def story(visit):
        page = start(visit(site, reduced_motion="reduce"), "here", "here", life=2)
        hand_over(page, "Turn 1, movement: South")
        page.keyboard.type("north\n")
        hand_over(page, "Turn 1, movement: North")
        for key in ["Control+z"] * 3 + ["Control+y", "Control+Shift+z"] * 3:
            page.keyboard.press(key)
            assert page.input_value("#choice") == ""
        page.get_by_role("button", name="Steer south: s").click()
        page.keyboard.press("Enter")
        hand_over(page, "Turn 1, action: South")
        page.click("#board .target >> nth=0")
        page.keyboard.press("Enter")
        hand_over(page, "Turn 1, action: North")
        page.select_option("#blocks", "create d5")
        page.press("#blocks", "Enter")

        hand_over(page, "Turn 2, movement: South")
        expect(page.locator("#news")).to_contain_text("block on b1. North creates a block on d5.")
        page.get_by_role("button", name="Steer north: fatal").click()
        expect(page.locator("#preview")).to_contain_text("Fatal!")
        expect(page.locator("#confirm")).to_have_text("Confirm: fatal")
        audit(page)
        page.fill("#choice", "")
        for key, code in ("\N{CYRILLIC SMALL LETTER TE}", "KeyN"), ("ε", "KeyE"):
            page.dispatch_event("#choice", "keydown", {"key": key, "code": code})
        expect(page.locator("#preview")).to_contain_text("Steer north-east.")
        choose(page, "Turn 2, movement: South", "coast")
        choose(page, "Turn 2, movement: North", "n")
        choose(page, "Turn 2, action: South", "w")
        expect(page.locator("#news")).to_contain_text("South wills the sphere west.")

    browse(story)


def test_the_next_player_finds_the_same_screen_whatever_was_clicked(site, browse):
    def handed_over(page, key):
        start(page, "here", "here")
        page.click("#handover")
        page.click(key)
        page.keyboard.press("Enter")
        expect(page.locator("#handover")).to_have_text("I am North")
        expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
        page.keyboard.press("Enter")
        expect(page.locator("#choice")).to_be_focused()
        page.wait_for_function("() => document.querySelector('#stage :is(button, .target):hover')")
        expect(page.locator("#stage :hover").last).to_have_css("cursor", "none")
        return page.inner_html("#stage"), page.locator("#stage").evaluate(LOOKS)

    def story(visit):
        page = visit(site, reduced_motion="reduce")
        first, second = (handed_over(page, f"#pad button >> nth={key}") for key in (1, 8))
        assert first == second
        page.hover("#status")
        expect(page.locator("#status")).not_to_have_css("cursor", "none")

    browse(story)


def test_back_shows_no_pick_that_was_left_on_a_shared_screen(site, browse):
    def story(visit):
        page = start(visit(site, reduced_motion="reduce"), "here", "here")
        page.click("#handover")
        page.get_by_role("button", name="Steer north: n").click()
        page.evaluate("""addEventListener("pageshow", () => {
            sessionStorage.restored = getComputedStyle(document.body).visibility;
        })""")
        page.get_by_role("link", name="New game").click()
        expect(page.locator("#start")).to_be_visible()
        with page.expect_request("**/api/v1/matches/*"):
            page.evaluate("history.back()")
        expect(page.locator("#handover")).to_be_visible()
        # Whether a page that must not be stored is kept for Back is up to the browser.
        assert page.evaluate("sessionStorage.restored") in ("hidden", None)
        assert page.evaluate(PICK) == ["I am South", "", "", None]

    browse(story)


def test_the_history_reaches_back_to_the_first_turn(site, browse, audit):
    def story(visit):
        page = start(visit(site), "here", "here")
        api = page.url.replace("/pages/creation/games/", "/api/v1/matches/")
        page.goto(site)
        view = page.request.get(api).json()
        while (phase := view["phase_number"]) < 16:
            body = {"seat": view["chooser"], "phase_number": phase, "choice": "pass"}
            view = page.request.post(f"{api}/choose", data=body).json()
        page.click("#continue")
        page.click("#history summary")
        expect(page.locator("#log b")).to_have_text(
            [f"Turn {n}, {phase}:" for n in range(8, 0, -1) for phase in ("action", "movement")]
        )
        audit(page)

    browse(story)


def test_each_seat_has_the_legends_tints_and_no_gate_hides_a_coordinate(site, browse):
    def story(visit):
        page = start(visit(site, reduced_motion="reduce", **PHONE), *["here"] * 4)
        for seat in "South", "North", "West", "East":
            expect(page.locator("#handover")).to_have_text(f"I am {seat}")
            expect(page.locator("#game")).not_to_have_attribute("aria-busy", "true")
            page.press("#handover", "Enter")
            expect(page.locator("#board .target")).to_have_count(2)
            safe = page.evaluate(TINTS, "#legend [class=target]")
            assert page.evaluate(TINTS, "#board .target") == safe
            assert page.evaluate(TINTS, "#legend .hurts") != safe
            assert page.evaluate(TINTS, "#board .porch") == ["none"]
            expect(page.locator("#board .coordinate")).to_have_text(list("abcde12345"))
            assert page.evaluate(COVERED) == []
            choose(page, f"Turn 1, movement: {seat}", "coast")

    browse(story)


def test_continue_passes_over_a_game_that_goes_on_without_you(site, browse):
    def story(visit):
        page = start(visit(site), "here", "easy")
        game = page.url
        start(page, "here", "easy", "easy")
        choose(page, "Turn 1, movement: South", "n")
        expect(page.locator("#status")).to_have_text("Turn 1, action: South")
        page.click("#resign")
        page.click("#resign-now")
        expect(page.locator("#prompt")).to_contain_text("You are out of the game")
        for address, door, words in (
            (site, "#continue", "without you"),
            (urljoin(site, "/"), "#resume", "You are out"),
        ):
            page.goto(address)
            expect(page.locator("#mine")).to_contain_text(words)
            assert urljoin(site, page.get_attribute(door, "href")) == game

    browse(story)
