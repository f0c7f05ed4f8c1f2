"""The pages in other browsers than today's Chromium, and over plain http."""

import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from browsers import firefox, webkit
from game_page import LAYOUT_FAULTS, PHONE, expect
from live_server import running
from web_seat import owner_of

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
READY = '#board[aria-busy="false"]'
IPAD = {"width": 810, "height": 1010}
TOO_NEW = {
    "a.css": {
        "a { color: light-dark(#000, #fff) }": "light-dark",
        "a { --b: color-mix(in srgb, red, blue) }": "color-mix",
        "a { color: red; color: rgb(from var(--b) r g b) }": "relative_syntax",
        "a { user-select: none }": "user-select",
        "a { overflow: clip }": "overflow.clip",
        "a { width: 1cqw }": "container_query_length_units",
        "a:user-invalid { top: 0 }": "user-invalid",
        "a { & b { top: 0 } }": "nesting",
        "@media (width < 1px) { a { top: 0 } }": "range_syntax",
    },
    "a.js": {
        "AbortSignal.timeout(1);": "timeout_static",
        "[1].toSorted();": "toSorted",
        "document.forms[0].requestSubmit();": "requestSubmit",
        "addEventListener('scrollend', alert);": "scrollend",
        "/(?<=a)b/;": "lookbehind",
        "crypto.randomUUID();": "randomUUID is missing over plain http",
        "const { clipboard } = navigator;": "clipboard is missing over plain http",
    },
    "a.html": {"<search>": "search", '<p class="a" popover>': "popover"},
}


@pytest.mark.parametrize(
    ("name", "launch", "viewport"),
    [("firefox-esr", firefox, PHONE["viewport"]), ("WebKitWebDriver", webkit, IPAD)],
    ids=["firefox", "webkit"],
)
def test_the_last_lesson_and_a_first_match(make_app, tmp_path, name, launch, viewport):
    program = shutil.which(name)
    if program is None:
        pytest.skip(f"{name} is not installed")
    (profile := tmp_path / "profile").mkdir()
    with running(make_app(*[6, 1] * 6)) as port, launch(program, profile) as tab:

        def move(*squares):
            tab.wait_for(READY)
            for square in squares:
                tab.click(f'[data-square="{square}"]')
            tab.wait_for(f'{READY} [data-at="{squares[-1]}"] .pawn.BLUE')

        def layout_faults(*parts):
            return tab.evaluate(f"({LAYOUT_FAULTS})({['#board', '#status', *parts]})")

        tab.open(f"http://127.0.0.1:{port}/learn#win", viewport)
        move("i5", "i8")
        assert layout_faults("#task", "#last-turn", "#next") == []
        move("m5", "j8")
        tab.click("#next")
        tab.wait_for("#match-title", "Line")
        for column in "fghij":
            move(f"{column}2", f"{column}8")
        tab.wait_for("#headline", "You win")
        assert layout_faults("#status", "#climb", "#share") == []
        assert tab.errors == []


def test_pupils_in_firefox_and_webkit_play_a_pairing_that_chromium_projects(
    visit, make_app, tmp_path
):
    programs = {firefox: shutil.which("firefox-esr"), webkit: shutil.which("WebKitWebDriver")}
    if not all(programs.values()):
        pytest.skip("Firefox or WebKit is not installed")
    wall = visit(app := make_app(*[6, 1] * 6))
    site, teacher = wall.url, owner_of(app)
    cards = teacher.post("club/roster", names="Ann\nBob")["players"]
    terms = {"name": "Cup", "system": "swiss", "rounds": 1, "players": ["Ann", "Bob"]}
    cup = teacher.post("tournaments", **terms)["id"]
    wall.goto(f"{site}projector?id={cup}")
    with ExitStack() as stack:
        tabs = []
        for card, (launch, program) in zip(cards, programs.items(), strict=True):
            (profile := tmp_path / card["name"]).mkdir()
            tabs.append(tab := stack.enter_context(launch(program, profile)))
            tab.open(f"{site}welcome#{card['code']}", IPAD)
            tab.wait_for("#confirming:not([hidden])")
            tab.click("#confirm")
            tab.wait_for("#new-match:not([hidden]) #play")
            tab.open(f"{site}tournaments?id={cup}", IPAD)
            tab.wait_for("#own", "You are in")
        teacher.post(f"tournaments/{cup}/next")
        ann, bob = tabs
        for column in "fghij":
            turns = [
                (ann, "BLUE", f"{column}2", f"{column}8"),
                (bob, "RED", f"{column}15", f"{column}14"),
            ]
            for tab, team, origin, destination in turns[: 1 if column == "j" else 2]:
                tab.wait_for("#status", "you rolled")
                tab.click(f'[data-square="{origin}"]')
                tab.click(f'[data-square="{destination}"]')
                for each in tabs:
                    each.wait_for(f'{READY} [data-at="{destination}"] .pawn.{team}')
        expect(wall.locator("#state")).to_have_text("Ann wins")
        assert ann.errors == bob.errors == []


def test_the_check_names_what_the_oldest_browsers_lack(tmp_path):
    if not (ROOT / "node_modules/@mdn").exists():
        pytest.skip("MDN's data is not installed: run .ci/check-js")
    (folder := tmp_path / "plugin" / "src").mkdir(parents=True)
    for name, lines in TOO_NEW.items():
        (folder / name).write_text("\n".join(lines))
    (folder / "fine.css").write_text("a:has(b) { -webkit-user-select: none; user-select: none }")
    (folder / "fine.js").write_text("[1].at(-1); ({ toSorted: 1 }).toSorted;")
    command = ["node", ".ci/check-browsers.js", tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    features = [feature for lines in TOO_NEW.values() for feature in lines.values()]
    assert [feature for feature in features if feature not in result.stderr] == []
    assert (result.returncode, "fine." in result.stderr) == (1, False)


@pytest.fixture
def on_the_lan(browser, make_app, monkeypatch):
    """A page at an address that is not secure, as `--lan` gives."""
    monkeypatch.setenv("CREATOR_ALLOWED_HOSTS", "lan.test")
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = browser.browser_type.launch(
        executable_path=next(filter(None, map(shutil.which, names))),
        args=["--host-resolver-rules=MAP lan.test 127.0.0.1", "--no-proxy-server"],
    )
    with running(make_app()) as port:
        page = chromium.new_page()
        page.goto(f"http://lan.test:{port}/")
        assert not page.evaluate("isSecureContext")
        yield page
        chromium.close()


def pasted(page):
    other = page.context.browser.new_page()
    other.set_content("<input autofocus>")
    other.press("input", "ControlOrMeta+v")
    return other.input_value("input")


def test_every_link_is_copied_over_plain_http(on_the_lan):
    page, home = on_the_lan, on_the_lan.url
    page.goto(f"{home}editor?f=custom:Tee:111-010")
    page.click("#share")
    expect(page.locator("#link-note")).to_contain_text("Copied")
    assert pasted(page) == f"{home}editor?f=custom%3ATee%3A111-010"

    page.select_option("#opponent", "link")
    page.click("#play")
    page.click("#copy-link")
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert pasted(page) == page.url

    page.goto(f"{home}pages/creation/")
    page.select_option("#seat-1", "link")
    page.click("#start")
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert pasted(page) == page.url
