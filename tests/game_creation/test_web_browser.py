import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_frontend_web.app import create_app
from game_page import lose_first_reply
from live_server import running

sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = sync_api.expect
expect.set_options(timeout=30_000)

VIOLATIONS = "async () => (await axe.run()).violations.map(v => `${v.id}: ${v.nodes[0].html}`)"


@pytest.fixture
def site(registry, monkeypatch):
    monkeypatch.delenv("CREATOR_DATABASE_URL", raising=False)
    with cc.AgentRunner() as runner:
        app = create_app(registry, runner)
        with running(app) as port:
            yield f"http://127.0.0.1:{port}/pages/creation/"
        app.extensions["creator"].close()


@pytest.fixture
def browse():
    """Run `story(visit)`, where each visit is a new person. A script error or CSP breach fails."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("no Chromium on PATH")

    def run(story):
        errors, messages = [], []
        with sync_api.sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=executable)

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


def test_an_accessible_game_at_one_screen_to_its_end(site, browse, root):
    axe = root / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        pytest.skip("axe-core is not installed: run .ci/check-js")

    def audit(page):
        page.evaluate(axe.read_text(encoding="utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(VIOLATIONS) == []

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


def test_a_friend_joins_by_link_on_a_phone_and_outlasts_a_lost_connection(site, browse):
    def story(visit):
        host = visit(site, reduced_motion="reduce")
        host.select_option("#axes", "3")
        host.select_option("#seat-1", "link")
        host.click("#start")
        expect(host.locator("#invitation")).to_be_visible()
        phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True}
        friend = visit(host.input_value("#link"), **phone)
        friend.tap("#accept")
        expect(host.locator("#invitation")).to_be_hidden()
        expect(friend.locator("#board figure")).to_have_count(5)
        assert friend.evaluate("document.documentElement.scrollWidth") == 375

        friend.tap("#board .target >> nth=0")
        picked = friend.input_value("#choice")
        assert picked
        friend.context.set_offline(True)
        choose(host, "Turn 1, movement: South", "n")
        expect(friend.locator("#connection")).to_contain_text("Connection lost")
        friend.context.set_offline(False)
        expect(friend.locator("#connection")).to_be_hidden()
        expect(friend.locator("#players")).to_contain_text("has chosen")
        expect(friend.locator("#choice")).to_have_value(picked)
        friend.tap("#confirm")
        expect(host.locator("#status")).to_have_text("Turn 1, action: South")

    browse(story)


def test_a_choice_whose_reply_is_lost_counts_once_and_resigning_shows_in_my_matches(site, browse):
    def story(visit):
        page = visit(site, reduced_motion="reduce")
        page.route_web_socket("**/live", lambda _socket: None)
        page.click("#start")
        page.route("**/*after=*", lambda route: route.abort())
        lose_first_reply(page, "**/choose")
        choose(page, "Turn 1, movement: South", "n")
        page.unroute("**/*after=*")
        expect(page.locator("#status")).to_have_text("Turn 1, action: South")
        expect(page.locator("#problem")).to_be_hidden()
        page.click("#resign")
        page.click("#resign-now")
        expect(page.locator("#status")).to_have_text("North wins by resignation.")
        page.get_by_role("link", name="CREATOR", exact=True).click()
        page.locator("#finished").get_by_role("link", name="Creation").click()
        expect(page.locator("#news")).to_contain_text("South resigns.")

    browse(story)
