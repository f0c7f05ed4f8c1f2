import pytest

from game_page import api_url, current_match, expect, greedy_move, pawn_on, settle, start, tap


@pytest.fixture
def stranger(browser):
    """Open an address in a browser that has its own cookies."""
    contexts = []

    def open_page(url):
        contexts.append(browser.new_context(reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.goto(url)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()


def test_an_invitation_warns_of_a_link_that_only_this_computer_can_open(visit, make_app):
    page = start(visit(make_app()), opponent="link")
    expect(page.get_by_text("works only on this computer")).to_be_visible()


def test_two_browsers_play_while_a_third_watches(visit, make_app, stranger):
    host = start(visit(make_app()), opponent="link")
    host.reload()
    expect(host.get_by_label("Link to this match")).to_have_value(host.url)
    watcher, friend = stranger(host.url), stranger(host.url)
    assert current_match(host)["waiting"]
    friend.get_by_role("button", name="Accept").click()
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.locator("#actions .button:visible")).to_have_count(0)
    expect(host.locator("#actions .button:visible")).to_have_text(["Takeback", "Abort"])

    for ply in range(60):
        page, other, name = [(host, friend, "Blue"), (friend, host, "Red")][ply % 2]
        expect(page.locator("#status")).to_contain_text("Your turn: you rolled")
        for waiting in (other, watcher) if ply < 2 else ():
            expect(waiting.locator("#status")).to_have_text(f"Waiting for {name}.")
        settle(page)
        tap(page, *greedy_move(current_match(page)))
        if current_match(page)["outcome"]:
            break
    for page in (host, friend, watcher):
        expect(page.locator("#status")).to_contain_text("by completing the formation")
        expect(page.locator(".ply")).to_have_count(ply + 1)

    host.click("#rematch")
    expect(host.locator("#offer")).to_contain_text("You offered a rematch")
    friend.get_by_role("button", name="Accept").click()
    expect(watcher.get_by_role("link", name="Watch the rematch")).to_be_visible()
    expect(friend.locator("#status")).to_contain_text("Your turn")
    expect(host.locator("#side-RED h2")).to_have_text("You")


def test_a_second_tab_follows_and_a_stale_one_is_refreshed(visit, make_app):
    page = start(visit(make_app()))
    follower, stale = page.context.new_page(), page.context.new_page()
    stale.route("**/*after=*", lambda _route: None)
    stale.route_web_socket("**/live?*", lambda _socket: None)
    for tab in (follower, stale):
        tab.goto(page.url)
        settle(tab)
    tap(page, "e2", "e3")
    expect(pawn_on(follower, "e3")).to_be_visible()
    tap(stale, "a2", "a3")
    expect(stale.locator("#problem")).to_contain_text("moved on")
    expect(pawn_on(stale, "e3")).to_be_visible()
    expect(pawn_on(stale, "a3")).to_have_count(0)


def test_a_lost_connection_says_so_and_recovers(visit, make_app):
    page = start(visit(make_app()))
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Connection lost")
    tap(page, "e2", "e3")
    expect(pawn_on(page, "e2")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator("#problem")).to_be_hidden()
    settle(page)
    tap(page, "e2", "e3")
    assert current_match(page)["ply"] == 1


def test_a_reload_while_the_computer_thinks_carries_on(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    address, api = page.url, api_url(page)
    revision = current_match(page)["revision"]
    page.goto("about:blank")
    page.request.post(f"{api}/move", data={"revision": revision, "move": "e2-e3"})
    rolled = page.request.post(f"{api}/roll", data={"revision": revision + 1}).json()
    page.goto(address)
    expect(page.locator(".ply.RED .roll")).to_have_text(str(rolled["roll"]))


def test_a_match_that_cannot_be_opened_says_why(visit, make_app, registry, runner, odd_variant):
    page = start(visit(make_app(3, **odd_variant)), variant="odd")
    match_id = current_match(page)["id"]
    plain = visit(make_app(registry=registry, runner=runner))
    home = plain.url
    plain.goto(f"{home}match/{match_id}")
    expect(plain.locator("#unavailable")).to_contain_text("odd")
    plain.goto(f"{home}match/gone")
    expect(plain.locator("#unavailable")).to_contain_text("no such match")
    expect(plain.get_by_role("link", name="Home")).to_be_visible()
