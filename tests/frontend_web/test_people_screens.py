"""Names, the lobby, offers and clocks, with several browsers."""

import re
from urllib.parse import urljoin

import pytest

from game_page import (
    PHONE,
    centre,
    current_match,
    expect,
    greedy_move,
    layout_faults,
    settle,
    start,
    tap,
)

ANN = "<b>Ann</b> & a very long name"


@pytest.fixture
def another(browser):
    """Open an address in a browser of its own, in which a script error fails the test."""
    contexts, faults = [], []

    def open_page(url, name=None, **device):
        contexts.append(context := browser.new_context(reduced_motion="reduce", **device))
        context.on("weberror", lambda error: faults.append(error.error))
        if name:
            context.request.post(urljoin(url, "/api/v1/profile"), data={"name": name})
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def play(*pages):
    for page in pages:
        expect(page.locator("#status")).to_contain_text("you rolled")
        settle(page)
        tap(page, *greedy_move(current_match(page)))


def by_link(visit, make_app, another, device=None, **terms):
    host = start(visit(make_app()), opponent="link", **terms)
    friend = another(host.url, ANN, **(device or {}))
    press(friend, "Accept")
    return host, friend


def test_a_challenge_by_name_reaches_any_page(visit, make_app, another, findings):
    site = visit(make_app()).url
    bob = another(f"{site}pages/creation/", "Bob", **PHONE)
    ann, banner = another(f"{site}players?name=Bob", ANN, **PHONE), bob.locator("#inbox-banner")
    ann.get_by_role("link", name="Challenge this player").click()
    press(ann, "Send the challenge")
    expect(ann.locator("#remark")).to_contain_text("Bob has been challenged")
    expect(banner).to_contain_text(ANN)
    assert not findings(bob)
    press(bob, "Decline")
    expect(ann.locator("#remark")).to_have_text("Bob declined the challenge.")
    expect(banner).to_be_hidden()
    ann.goto(f"{site}lobby?invite=Bob")
    ann.get_by_label("Clock").select_option("300+5")
    press(ann, "Send the challenge")
    expect(ann.locator("#remark")).to_be_visible()
    press(bob, "Accept")
    expect(bob.locator("#remark")).to_contain_text(re.compile(r"a minute .* [01]:\d\d"))
    assert not layout_faults(bob, "#remark")
    ann.goto(f"{site}rules")
    ann.get_by_role("link", name="Play it").click()
    press(ann, "Abort")
    press(ann, "Abort it")
    expect(bob.locator("#headline")).to_have_text("No result")


@pytest.mark.parametrize("game", [{}, {"game": "creation", "size": [5, 5], "life": 5}])
def test_a_paired_player_is_taken_to_their_match_once(visit, make_app, another, game):
    site = visit(make_app()).url
    ann, bob = another(f"{site}lobby", "Ann", **PHONE), another(f"{site}rules", "Bob")
    terms = {"name": "Cup", "system": "round-robin", **game}
    id = ann.request.post(f"{site}api/v1/tournaments", data=terms).json()["id"]
    for page, action in (ann, "join"), (bob, "join"), (ann, "next"):
        assert page.request.post(f"{site}api/v1/tournaments/{id}/{action}", data={}).ok
    expect(ann.locator("#game")).to_be_visible()
    ann.go_back()
    ann.get_by_role("link", name="Play it").click()
    expect(bob).to_have_url(f"{site}rules")
    bob.get_by_role("link", name="Play it").click()
    press(bob, "Resign")
    bob.locator("#resign-now").click()
    way_on = ann.get_by_role("link", name="Go to the tournament").and_(ann.locator(".primary"))
    expect(way_on).to_have_attribute("href", f"/tournaments?id={id}")
    expect(ann.locator("#rematch")).to_be_hidden()
    if not game:
        press(watcher := another(ann.url), "Review")
        expect(watcher.locator("#study")).to_be_visible()


def test_from_an_empty_lobby_to_the_leaderboard(visit, make_app, another, findings):
    host = visit(make_app())
    site = host.url
    host.get_by_role("link", name="Lobby").click()
    expect(host.locator("#empty .button")).to_have_text(
        ["Play the computer", "Invite a friend by link"]
    )
    host.get_by_role("link", name="Choose a name to be rated").click()
    host.get_by_label("Name", exact=True).fill(ANN)
    host.keyboard.press("Enter")
    expect(host.locator("#recovery")).to_be_focused()
    assert not findings(host)
    host.get_by_role("link", name="Go on").click()
    friend, watcher = another(f"{site}lobby", "Bob", **PHONE), another(f"{site}lobby")
    host.get_by_label("Rated").check()
    host.get_by_label("Clock").select_option("300+5")
    press(host, "Post the challenge")

    expect(friend.locator("#challenges")).to_contain_text(
        f"{ANN}Line · MomentumRated · 5 min + 5 s"
    )
    assert not findings(friend)
    press(friend, "Accept")
    watcher.get_by_role("link", name="Watch").click()
    expect(watcher.locator(".side .presence")).to_have_text(["here", "here"])
    play(*([host, friend] if current_match(host)["sides"]["BLUE"]["yours"] else [friend, host]))
    expect(watcher.locator("#side-BLUE .clock")).to_have_text(re.compile("4:5"))
    expect(watcher.locator("#side-RED .clock")).to_have_text("5:00")
    expect(host.locator("#actions .button:visible")).to_have_text(["Offer a draw", "Resign"])
    assert not layout_faults(friend, "#board", "#side-BLUE .clock", "#side-RED .clock", "#actions")
    press(friend, "Resign")
    friend.click("#resign-now")
    expect(host.locator(".side:has-text('you') .rating")).to_have_text(re.compile(r"\? \+\d+"))

    friend.goto(f"{site}players")
    expect(friend.locator("#leaders a")).to_have_text([ANN, "Bob"])
    friend.get_by_role("link", name=ANN).click()
    expect(friend.locator("#standing")).to_contain_text("provisionally")
    expect(friend.locator("#graph polyline")).to_be_attached()
    assert not findings(friend)
    assert friend.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_offers_on_a_phone(visit, make_app, another, findings):
    host, friend = by_link(visit, make_app, another, PHONE, clock={"initial": 600, "increment": 0})
    play(host, friend, host)
    press(host, "Offer a draw")
    press(friend, "Decline")
    expect(host.locator("#offer")).to_have_text(re.compile("declined"))
    press(host, "Takeback")
    expect(friend.locator("#offer")).to_contain_text("later rolls are drawn afresh")
    assert not layout_faults(friend, "#board", "#offer", "#offer-accept", "#actions")
    assert not findings(friend)
    press(friend, "Accept")
    expect(host.locator(".ply")).to_have_count(2)
    press(friend, "Offer a draw")
    expect(host.locator("#offer")).to_contain_text(f"{ANN} offers a draw.")
    play(host)
    expect(host.locator("#offer")).to_be_hidden()


def test_a_move_is_not_lost_to_an_offer_that_crosses_it(visit, make_app, another):
    host, friend = by_link(visit, make_app, another)
    play(host, friend)
    expect(host.locator("#status")).to_contain_text("you rolled")

    host.evaluate("""() => {
        const {send} = WebSocket.prototype;
        WebSocket.prototype.send = function (message) {
            WebSocket.prototype.send = send;
            window.release = () => this.send(message);
        };
    }""")
    for square in greedy_move(current_match(host)):
        host.mouse.click(*centre(host, square))
    press(friend, "Offer a draw")
    expect(host.locator("#offer")).to_be_visible()
    host.evaluate("release()")
    expect(friend.locator(".ply")).to_have_count(3)
    expect(host.locator("#problem")).to_be_hidden()


def test_someone_who_leaves_is_away_and_then_loses_on_time(visit, make_app, another):
    host, friend = by_link(visit, make_app, another, clock={"initial": 12, "increment": 0})
    play(host, friend, host)
    expect(host.locator(".presence")).to_have_text("here")
    friend.close()
    expect(host.locator(".presence")).to_have_text("away")
    expect(host.locator("#status")).to_have_text("You win on time.")
    expect(host.locator("#side-RED .clock")).to_have_text("0:00")


def test_a_link_asks_before_it_signs_in_and_merges_only_if_asked(visit, make_app, another):
    phone = start(visit(make_app()))
    laptop = another(urljoin(phone.url, "/profile"), ANN)
    press(laptop, "Add a device")
    expect(laptop.locator("#local-link")).to_be_visible()
    phone.goto(laptop.locator("#link").input_value())
    expect(phone.locator("#confirm-title")).to_have_text(f"Sign in as {ANN}?")
    assert "#" not in phone.url
    expect(phone.get_by_label("Also make this browser's play mine: 1 match")).not_to_be_checked()
    phone.check("#merge")
    phone.click("#sign-in-now")
    expect(phone.locator("#devices")).to_contain_text("2 devices")
    expect(laptop.locator("#news")).to_have_text("The other device is signed in.")
    assert len(laptop.request.get(urljoin(laptop.url, "/api/v1/matches")).json()["matches"]) == 1
    press(phone, "Sign the others out")
    expect(phone.locator("#news")).to_contain_text("signed out")
    # Its inbox is shut, and so the page loads again by itself.
    expect(laptop.get_by_role("heading", name="Choose a name")).to_be_visible()
    press(phone, "Delete my data")
    phone.get_by_label("Type your name").fill(ANN)
    phone.keyboard.press("Enter")
    expect(phone.locator("#news")).to_contain_text("deleted")


def test_the_first_page_says_who_plays_and_the_last_device_asks_before_it_signs_out(
    visit, make_app, another, findings
):
    page = another(visit(make_app()).url, ANN, **PHONE)
    expect(page.locator("#play")).to_be_in_viewport()
    page.get_by_role("link", name=f"Playing as {ANN}").click()
    press(page, "Sign out here")
    assert not findings(page)
    press(page, "Stay signed in")
    expect(page.locator("#title")).to_have_text(ANN)
    press(page, "Sign out here")
    press(page, "Sign out")
    expect(page.locator("#news")).to_have_text("This browser is signed out.")


def test_a_challenger_who_waits_in_the_lobby_is_taken_to_the_match_and_back(
    visit, make_app, another
):
    host = visit(make_app())
    host.goto(lobby := f"{host.url}lobby")
    press(host, "Post the challenge")
    host.wait_for_url("**/match/*")
    match = host.url
    host.goto(lobby)
    expect(host.get_by_role("link", name="Go to it")).to_be_visible()
    press(another(lobby), "Accept")
    expect(host).to_have_url(match)
    press(host, "Abort")
    press(host, "Abort it")
    host.click("#another")
    expect(host).to_have_url(lobby)


def test_creation_has_the_lobby_names_clocks_and_the_offer_of_a_rematch(visit, make_app, another):
    host = visit(make_app())
    friend = another(f"{host.url}lobby", ANN)
    host.get_by_role("link", name="Creation").click()
    expect(host.locator("#terms")).to_be_hidden()
    host.select_option("#seat-1", "link")
    host.get_by_label("Clock").select_option("180+3")
    host.get_by_label("List it in the lobby").check()
    press(host, "Start")
    expect(host.locator("#players")).to_contain_text("South")
    press(friend, "Accept")
    expect(host.locator("#players")).to_contain_text(f"North ({ANN}) here")
    expect(host.locator("#news")).to_contain_text(f"{ANN} has taken North.")
    expect(friend.locator(".clock")).to_have_text(["3:00", "3:00"])
    first = host.url
    press(host, "Abort")
    press(host, "Abort it")
    expect(friend.locator("#ending")).to_have_text("No result.")
    press(friend, "Play again")
    press(host, "Accept")
    for page in host, friend:
        expect(page).not_to_have_url(first)


def test_alone_with_the_computer_none_of_it_shows(visit, make_app):
    page = visit(make_app())
    expect(page.locator("#play")).to_be_visible()
    expect(page.locator("#terms")).to_be_hidden()
    page.click("#play")
    settle(page)
    expect(page.locator(".clock, .presence, #draw:visible, #abort:visible")).to_have_count(0)
