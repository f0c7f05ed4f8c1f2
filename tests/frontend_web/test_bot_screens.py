import threading
from contextlib import contextmanager

import pytest

from game_page import PHONE, expect
from web_seat import Visitor


@pytest.fixture
def device():
    return PHONE


@contextmanager
def watching(bot):
    done = threading.Event()

    def watch():
        while not done.wait(0.2):
            bot.client.get("/api/v1/inbox?after=0&wait=0")

    (thread := threading.Thread(target=watch, daemon=True)).start()
    yield
    done.set()
    thread.join()


def test_a_bot_is_made_challenged_entered_and_revoked(visit, make_app, findings):
    page = visit(app := make_app())
    site = page.url
    page.goto(f"{site}profile")
    page.fill("#name", "Ann")
    page.press("#name", "Enter")
    page.fill("#bot-name", "<b>Deep")
    page.dblclick("text=Make a bot")
    expect(page.locator("#bots li")).to_contain_text("[bot] <b>Deep offline")
    expect(page.locator("#connect")).to_have_text(f"creator connect {site[:-1]} AGENT")
    assert not findings(page)
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    bot = Visitor(app, token=page.input_value("#token"))

    page.goto(f"{site}lobby")
    expect(page.locator("#empty")).to_be_visible()
    with watching(bot):
        expect(page.locator("#bots li")).to_contain_text("[bot] <b>Deep")
        assert not findings(page)
        page.dblclick("#bots button")
    page.wait_for_url("**/match/*")
    [challenge] = bot.get("inbox")["challenges"]
    bot.act(challenge, "join")
    expect(page.locator(".side", has_text="[bot] <b>Deep")).to_be_visible()
    bot.act(bot.get(f"matches/{challenge['id']}"), "abort")

    cup = Visitor(app, "Bob").post("tournaments", name="Cup", system="round-robin")
    page.goto(f"{site}tournaments?id={cup['id']}")
    page.select_option("#entrant", "<b>Deep")
    page.click("#move")
    expect(page.locator("#standings")).to_contain_text("[bot] <b>Deep")
    page.goto(f"{site}players")
    page.click("#other-board")
    expect(page.locator("#nobody")).to_contain_text("No bot is rated")

    page.goto(f"{site}profile")
    page.get_by_label("Revoke: <b>Deep").click()
    page.click("#question-yes")
    expect(page.locator("#bots li")).to_contain_text("no token")
    expect(page.locator("#new-token")).to_be_hidden()
    assert bot.refusal("matches") == (401, "wrong_token")
