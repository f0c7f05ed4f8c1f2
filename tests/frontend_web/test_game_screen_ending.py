"""The end of a match, whether it counts, and the sounds on the way."""

from urllib.parse import urljoin

import pytest

from game_page import current_match, expect, from_menu, settle, start, take_help, tap

# Two squares, so that a match is won on the second turn.
PAIR = "custom:Pair:11"

LISTEN = """
    window.heard = [];
    window.decoded = 0;
    const names = new Map(), files = new Map();
    const read = Response.prototype.arrayBuffer, decode = AudioContext.prototype.decodeAudioData;
    Response.prototype.arrayBuffer = async function () {
        const file = await read.call(this);
        files.set(file, this.url.match(/(\\w+)\\.wav/)[1]);
        return file;
    };
    AudioContext.prototype.decodeAudioData = async function (file) {
        const buffer = await decode.call(this, file);
        names.set(buffer, files.get(file));
        if (++decoded === 5) this.resume().then(() => document.body.dataset.audible = "");
        return buffer;
    };
    AudioBufferSourceNode.prototype.start = function () { heard.push(names.get(this.buffer)); };
"""


@pytest.fixture
def short_match(visit, make_app):
    """Against Basic, who rolls only ones."""
    return start(visit(make_app(*[6, 1] * 4)), custom=PAIR, opponent="basic", auto=True)


def take_a_square(page):
    side = current_match(page)["sides"]["BLUE"]
    square = min(set(side["target"]) - set(side["held"]))
    tap(page, f"{square[0]}2", square)


def beaten(page):
    return list(page.request.get(urljoin(page.url, "/api/v1/gallery")).json()["beaten"])


def test_a_win_lights_up_and_leads_to_the_next_step(short_match, findings):
    page = short_match
    page.emulate_media(reduced_motion="no-preference")
    for _ in range(2):
        take_a_square(page)
    expect(page.get_by_role("heading", name="You win")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("You win.")
    expect(page.locator("#hero .tile:visible")).to_have_count(2)
    expect(page.locator("#hero")).to_have_text("Pair")
    expect(page.locator("#status")).to_have_text("You win by completing the formation.")
    onward = current_match(page)["finale"]["onward"]
    expect(page.locator("#actions .button:visible")).to_have_text([onward, "Share", "Review"])
    animated = """() => [...document.querySelectorAll("#game *")]
        .filter(each => getComputedStyle(each).animationName !== "none").length"""
    assert page.evaluate(animated) > 2
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(animated) == 0
    assert findings(page) == []

    page.click("#back")
    expect(page.locator("#headline:visible, #hero:visible, .lit")).to_have_count(0)
    following = current_match(page)["finale"]["next_opponent"]["name"]
    page.get_by_role("button", name=f"Next: Pair, {following}").click()
    expect(page.locator("#side-RED .name")).to_have_text(following)


def test_a_loss_offers_a_rematch_and_a_review(short_match, findings):
    page = short_match
    take_a_square(page)
    expect(page.locator("#actions .button:visible")).to_have_text(["Undo", "Hint", "Resign"])
    expect(page.locator("#game .side .name")).to_have_text(["You", "Basic"])
    expect(page.locator("#last-turn")).to_contain_text("Basic rolled 1")
    expect(page.locator(".counters")).to_have_count(0)
    page.click("#resign")
    page.click("#resign-now")
    expect(page.locator("#headline")).to_have_text("You lose")
    expect(page.locator("#hero")).to_be_hidden()
    expect(page.locator("#game .button.primary:visible")).to_have_text(["Rematch"])
    found = findings(page)
    page.click("#review")
    expect(page.locator("#totals")).to_contain_text("Blunder")
    assert found + findings(page) == []


@pytest.mark.parametrize(
    ("buttons", "counts"),
    [
        ("back latest peek flip zoom zoom redo", True),
        ("hint", False),
        ("undo redo", False),
        ("review", False),
    ],
)
def test_only_help_stops_a_win_from_counting(visit, make_app, buttons, counts):
    page = start(visit(make_app(*[6, 1] * 6)), opponent="basic", auto=True)
    take_a_square(page)
    page.reload()
    settle(page)
    for button in buttons.split():
        if button in ("flip", "redo", "review"):
            page.click("#menu")
        page.click(f"#{button}", force=True)
        if button in ("hint", "undo", "review"):
            take_help(page)
        if button != "review":
            settle(page)
    if buttons in ("hint", "review"):
        expect(page.locator(".arrow").first).to_be_visible()
    if buttons == "review":
        page.click("#to-match")
        expect(page.locator("#resign")).to_be_visible()
        settle(page)
    expect(page.locator("#uncounted")).to_be_visible(visible=not counts)
    for _ in range(4):
        take_a_square(page)
    expect(page.locator("#headline")).to_have_text("You win")
    expect(page.locator("#uncounted")).to_be_visible(visible=not counts)
    page.click("#review")
    expect(page.locator("#summary")).to_contain_text("rolls")
    assert beaten(page) == (["shape_LINE"] if counts else [])


def test_help_that_is_declined_costs_nothing(visit, make_app):
    page = start(visit(make_app(*[6, 1] * 6)), opponent="basic", auto=True)
    take_a_square(page)
    for button in "#hint", "#undo", "#review":
        from_menu(page, button) if button == "#review" else page.click(button)
        expect(page.locator("#question")).to_contain_text("a win in this match will not count")
        page.get_by_role("button", name="Cancel").click()
    for _ in range(4):
        take_a_square(page)
    expect(page.locator("#headline")).to_have_text("You win")
    assert beaten(page) == ["shape_LINE"]


def test_a_win_over_an_agent_that_took_over_does_not_count(visit, make_app, flaky_agent):
    page = start(visit(make_app(*[6, 1] * 6, **flaky_agent)), opponent="flaky", auto=True)
    take_a_square(page)
    page.get_by_label("Another opponent").select_option("basic")
    page.click("#replace")
    take_help(page)
    settle(page)
    for _ in range(4):
        take_a_square(page)
    expect(page.locator("#headline")).to_have_text("You win")
    assert beaten(page) == []


def test_each_event_has_its_sound_until_the_mute_which_is_remembered(visit, make_app):
    page = visit(make_app(*[6] * 9))
    page.add_init_script(LISTEN)
    start(page)
    expect(page.get_by_label("Sound")).to_be_checked()
    tap(page, "e2")
    page.wait_for_selector("body[data-audible]")
    tap(page, "e8")
    tap(page, "e15", "e9")
    tap(page, "e8", "e9")
    page.click("#back")
    page.click("#resign")
    page.click("#resign-now")
    expect(page.locator("#rematch")).to_be_visible()
    heard = ["move", "roll", "move", "roll", "capture", "roll", "win"]
    assert page.evaluate("heard") == heard

    start(page)
    expect(page.get_by_label("Sound")).to_be_checked()
    tap(page, "e2")
    page.wait_for_selector("body[data-audible]")
    with page.expect_response("**/switches"):
        from_menu(page, "#sound")
    tap(page, "e8")
    assert page.evaluate("heard") == []
    page.reload()
    expect(page.get_by_label("Sound")).to_be_enabled()
    expect(page.get_by_label("Sound")).not_to_be_checked()


@pytest.mark.parametrize(
    "fault",
    [
        "delete window.AudioContext",
        "AudioContext.prototype.resume = AudioContext.prototype.decodeAudioData = "
        "() => Promise.reject(new DOMException('no device'))",
    ],
    ids=["no audio", "no device"],
)
def test_play_goes_on_without_sound(visit, make_app, fault):
    page = visit(make_app())
    page.add_init_script(fault)
    start(page)
    expect(page.get_by_label("Sound")).to_be_checked()
    tap(page, "e2", "e3")
    expect(page.locator(".ply")).to_have_count(1)
    expect(page.locator("#problem")).to_be_hidden()
