"""The owner's link: who is shown it, and what a browser does with it."""

import json
import os
import re
import subprocess
import sys
import time
import urllib.request

import pytest

from creator_store import sign_in
from game_page import PHONE, expect, start

WEB = ["-m", "creator_core", "web", "--port", "0"]


def new_link(app, site):
    return f"{site}welcome#{sign_in.new_owners_link(app.site.store.database, time.time())}"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def post(page, site, path, **body):
    return page.request.post(f"{site}api/v1/{path}", data=body)


def is_usable(page, site, link):
    return post(page, site, "profile/preview", code=link).ok


def expect_first_screen(page, site, name="this computer's player"):
    expect(page.locator("#playing-as")).to_have_text(f"Playing as {name}")
    assert page.url == site


@pytest.fixture
def device():
    return PHONE


@pytest.fixture
def opened(visit, make_app):
    page = visit(app := make_app())
    expect(page.locator("#new-match")).to_be_visible()
    return app, page, page.url


def test_it_needs_no_press_the_first_time_or_any_later(opened):
    app, page, site = opened
    page.context.clear_cookies()
    link, tomorrows = new_link(app, site), new_link(app, site)
    for each in link, link, tomorrows:
        page.goto(each)
        expect_first_screen(page, site)
    assert not is_usable(page, site, tomorrows)
    page.context.clear_cookies()
    page.goto(link)
    expect(page.locator("#spent")).to_contain_text("creator players owner")
    expect(page.locator("#spent")).to_be_visible()


def test_a_reply_that_is_lost_is_asked_for_again(opened):
    app, page, site = opened

    def lose(route):
        request = urllib.request.Request(route.request.url, route.request.post_data_buffer)
        urllib.request.urlopen(request).close()
        route.abort()

    page.context.clear_cookies()
    page.route("**/profile/sign-in", lose, times=1)
    page.goto(new_link(app, site))
    expect_first_screen(page, site)


@pytest.mark.parametrize(
    ("answer", "matches"), [("Yes, make it mine", 1), ("No, keep it apart", 0)]
)
def test_a_browser_with_work_is_asked(opened, findings, answer, matches):
    app, page, site = opened
    start(page).goto(new_link(app, site))
    expect(page.locator("#merging-text")).to_contain_text("1 match")
    assert not matches or findings(page) == []
    page.get_by_role("button", name=answer).dblclick()
    expect_first_screen(page, site)
    assert len(page.request.get(f"{site}api/v1/matches").json()["matches"]) == matches

    page.click("#playing-as")
    expect(page.locator("#title")).to_have_text("The player at this computer")
    press(page, "Sign out here")
    press(page, "Sign out")
    expect(page.locator("#news")).to_have_text("This browser is signed out.")
    expect(page.locator("#waiting")).to_be_visible(visible=not matches)


def test_a_named_browser_stays_unless_it_chooses_to_switch(opened):
    app, page, site = opened
    post(page, site, "profile", name="Ann <b>O'Hara")
    page.goto(link := new_link(app, site))
    expect(page.locator("#command")).to_have_text('creator players owner "Ann <b>O\'Hara"')
    press(page, "Stay as I am")
    expect_first_screen(page, site, "Ann <b>O'Hara")
    assert not is_usable(page, site, link)
    page.goto(new_link(app, site))
    press(page, "Switch this browser")
    expect(page.locator("#last-device")).to_contain_text("recovery code")
    press(page, "Switch anyway")
    expect_first_screen(page, site)


def test_the_owners_page_names_and_deletes(opened, findings):
    app, page, site = opened
    page.goto(new_link(app, site))
    page.click("#playing-as")
    press(page, "Delete my data")
    expect(page.get_by_text("The desktop's matches")).to_be_visible()
    page.get_by_label("Type the word everything").fill("everything")
    press(page, "Delete")
    expect(page.locator("#title")).to_have_text("Your name")

    page.get_by_label("Code", exact=True).fill(new_link(app, site))
    page.keyboard.press("Enter")
    expect(page.locator("#confirm-title")).to_have_text("Sign in as the player at this computer?")
    page.click("#sign-in-now")
    expect(page.locator("#devices")).to_have_text("You are signed in on 1 device.")
    assert findings(page) == []
    page.get_by_label("Name", exact=True).fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("Ann")
    expect(page.get_by_text("You own this server")).to_be_visible()


def signs_in(link):
    site, code = link.split("welcome#")
    body = json.dumps({"code": code}).encode()
    with urllib.request.urlopen(f"{site}api/v1/profile/sign-in", body) as reply:
        return json.load(reply)["owner"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="DISPLAY is Linux's")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_terminal_is_shown_the_link_that_its_browser_opens(workers):
    pexpect = pytest.importorskip("pexpect")
    settings = {**os.environ, "DISPLAY": "set", "BROWSER": "echo opened %s"}
    with pexpect.spawn(
        sys.executable, [*WEB, "--workers", workers], env=settings, encoding="utf-8", timeout=120
    ) as server:
        server.expect(r"ten minutes: (\S+)\s")
        server.expect_exact(f"opened {(link := server.match[1])}")
        assert signs_in(link)
        server.sendintr()
        server.expect(pexpect.EOF)


@pytest.mark.slow
def test_a_pipe_is_shown_none_and_the_command_finds_the_server(command):
    settings = {**os.environ, "DISPLAY": "set", "BROWSER": "echo opened %s", "SCRIPT_NAME": "/club"}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, *WEB], env=settings, **output) as server:
        try:
            site = re.search(r"http://\S+/club/", server.stdout.readline())[0]
            link = json.loads(command("players", "owner", "--json").stdout)["url"]
            assert link.startswith(site)
            assert signs_in(link)
        finally:
            server.kill()
        assert server.stdout.read() == ""
    told = command("players", "owner").stdout
    assert ("Once the server runs" in told, site in told) == (True, False)
