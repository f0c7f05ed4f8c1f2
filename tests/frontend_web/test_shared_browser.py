"""One browser and several people: copied cookies, lost replies, old tabs and Back."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

import pytest

from creator_frontend_web.serving.limits import ServerLimits
from creator_store import schema
from creator_store.store import SqlStore
from creator_store.usage import count
from game_page import expect, start
from web_seat import Visitor

KEY = "a-random-key-0123456789"
NOBODY = {"name": None}


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


def ids(visitor):
    return {match["id"] for match in visitor.get("matches?games=all")["matches"]}


def code_of(app, name):
    return Visitor(app).post("profile", name=name)["recovery_code"]


def changes(app):
    """A round of every change, from a nameless browser with a match."""
    code = code_of(app, "Ann")
    return [
        ("profile/sign-in", {"code": code}),
        ("profile/sign-out", {"others": True}),
        ("profile/sign-out", {}),
        ("profile/return", {}),
        ("profile", {"name": "Bob"}),
        ("profile/sign-in", {"code": code}),
        ("profile/delete", {"name": "Ann"}),
    ]


def test_every_change_ends_every_earlier_copy_of_the_cookie(app):
    browser, copies = Visitor(app), []
    browser.post("matches")
    for path, body in changes(app):
        copies.append(browser.copy())
        browser.post(path, **body)
        browser.post("matches")
        for copy in copies:
            assert (copy.get("profile"), ids(copy)) == (NOBODY, set()), path
            assert not any(copy.get("profile/work").values()), path


def test_a_lost_reply_comes_again_only_for_its_key_and_until_the_new_cookie_is_used(app):
    browser = Visitor(app)
    own = browser.post("matches")["id"]
    for number, (path, body) in enumerate(changes(app)):
        key, thief = f"{KEY}-{number}", browser.copy()
        lost = browser.copy().post(path, **body, key=key)
        assert thief.refusal(path, key=KEY, lost="finish") == (409, "refused")
        assert Visitor(app).refusal(path, key=key, lost="finish") == (409, "refused")
        browser.client.get(f"/match/{own}")  # Another tab, which is given a cookie of its own.
        assert browser.post(path, **body, key=key) == lost
        assert browser.post(path, **body, key=key) == lost
        assert browser.get("profile")["name"] == lost["name"]
        assert (own in ids(browser)) == (path in ("profile", "profile/return"))
        assert thief.refusal(path, key=key, lost="finish") == (409, "refused")


@pytest.mark.parametrize("visits", [False, True])
@pytest.mark.parametrize("path", ["profile", "profile/sign-in"])
def test_a_change_whose_cookie_never_came_can_be_undone_and_made_afresh(app, path, visits):
    body = {"name": "Bob", **Visitor(app, "Ann").post("profile/link")}
    own = (browser := Visitor(app)).post("matches")["id"]
    name = browser.copy().post(path, **body, key=KEY)["name"]
    assert browser.refusal(path, name="Eve", code="other", key=KEY) == (400, "invalid")
    if visits:
        browser.client.get(f"/match/{own}")
    assert (browser.post(path, key=KEY, lost="abandon"), ids(browser)) == (NOBODY, {own})
    assert browser.get("profile/work")["waiting"] is None
    assert browser.post(path, **body, key=KEY)["name"] == name
    assert browser.get("profile")["name"] == name
    assert browser.post(path, key=KEY, lost="abandon")["name"] == name


@pytest.mark.parametrize("path", ["profile", "profile/sign-in", "profile/return"])
def test_a_change_whose_cookie_came_without_its_answer_can_be_undone_too(app, path):
    code, browser = code_of(app, "Ann"), Visitor(app)
    waiting = browser.post("matches")["id"]
    browser.post("profile/sign-in", code=code)
    browser.post("profile/sign-out")
    own = browser.post("matches")["id"]
    browser.post(path, name="Bob", code=code, key=KEY)
    assert (browser.post(path, key=KEY, lost="abandon"), ids(browser)) == (NOBODY, {own})
    browser.post("profile/return")
    assert ids(browser) == {waiting}


def test_a_name_can_leave_what_the_browser_had_waiting(app):
    own = (browser := Visitor(app)).post("matches")["id"]
    assert browser.get("profile/work")["own"]["matches"] == 1
    browser.post("profile", name="Tom", merge=False)
    assert ids(browser) == set()
    for path in "profile/sign-out", "profile/return":
        browser.post(path)
    assert ids(browser) == {own}


def test_presses_that_race_take_one_name_with_one_code(app):
    browser = Visitor(app)
    own = browser.post("matches")["id"]
    tabs = [browser.copy() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda tab: tab.post("profile", name="Ann", key=KEY), tabs))
    [code] = {reply["recovery_code"] for reply in replies}
    assert "recovery_code" not in tabs[0].post("profile", key=KEY, lost="finish")
    assert [ids(tab) for tab in tabs] == [{own}] * 4
    assert Visitor(app).post("profile/sign-in", code=code)["devices"] == 2
    assert tabs[0].refusal("profile", name="Bob", key=f"{KEY}-2") == (409, "other_player")


def test_nameless_work_goes_to_nobody_unasked_and_all_of_it_waits(app):
    code, browser, left = code_of(app, "Ann"), Visitor(app), []
    for _ in range(2):
        left.append(browser.post("matches")["id"])
        assert browser.post("profile/preview", code=code)["mergeable"]["matches"] == 1
        browser.post("profile/sign-in", code=code)
        assert browser.refusal("profile/return") == (409, "refused")
        browser.post("profile/sign-out")
    browser.post("profile", name="Tom")
    assert ids(browser) == set()
    browser.post("profile/sign-out")
    for match in left[1], left[0], left[1]:
        assert browser.get("profile/work")["waiting"]["matches"] == 1
        browser.post("profile/return")
        assert ids(browser) == {match}


def test_nameless_work_waits_for_a_browser_that_was_signed_out_from_another(app):
    ann, browser = Visitor(app, "Ann"), Visitor(app)
    own = browser.post("matches")["id"]
    browser.post("profile/sign-in", code=ann.post("profile/link")["code"])
    ann.post("profile/sign-out", others=True)
    later = browser.post("matches")["id"]
    for match in own, later:
        browser.post("profile/return")
        assert ids(browser) == {match}


def test_the_last_device_is_the_last_that_ever_got_its_cookie(app):
    ann, phone = Visitor(app, "Ann"), Visitor(app)
    phone.post("profile/sign-in", code=ann.post("profile/link")["code"])
    assert ann.refusal("profile/sign-out", unless_last=True) == (409, "last_device")
    phone.get("profile")
    assert ann.post("profile/sign-out", unless_last=True) == NOBODY


def test_two_servers_on_one_host_leave_each_others_players_alone(make_app, tmp_path):
    one, two = (make_app(store=SqlStore(f"sqlite:///{tmp_path / name}")) for name in "ab")
    browser = Visitor(one)
    first = browser.post("matches")["id"]
    (browser := browser.copy(two)).post("profile/sign-in", code=code_of(two, "Ann"))
    browser = browser.copy(one)
    assert ids(browser) == {first}
    browser.post("profile", name="Bob")
    assert [browser.copy(app).get("profile")["name"] for app in (one, two)] == ["Bob", "Ann"]


def test_past_the_limit_only_cookies_that_say_nothing_are_forgotten(make_app, database_url):
    store = SqlStore(database_url, limits := ServerLimits(max_profiles=6))
    app = make_app(store=store, limits=limits)
    ann = Visitor(app)
    ann.post("matches")
    copy, code = ann.copy(), ann.post("profile", name="Ann")["recovery_code"]
    for _ in range(10):
        (passer := Visitor(app)).post("profile/sign-in", code=code)
        passer.post("profile/sign-out")
    with store.database.reading() as connection:
        assert count(connection, schema.devices) == 6
    assert (copy.get("profile"), ann.get("profile")["devices"]) == (NOBODY, 1)


# In a browser.


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def take_name(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Take this name")


def sign_out(page):
    press(page, "Sign out here")
    press(page, "Sign out")
    expect(page.locator("#news")).to_have_text("This browser is signed out.")


def tab(page, path="/profile"):
    other = page.context.new_page()
    other.goto(urljoin(page.url, path))
    return other


def lose_replies(page, path="profile"):
    """The server does what is posted, but neither its reply nor its cookie arrives."""

    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        # Past the browser, whose other tabs would use the cookie at once.
        asked, url = route.request, urlsplit(route.request.url)
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
        with closing(HTTPConnection(url.netloc, timeout=60)) as link:
            link.request(
                "POST", url.path, asked.post_data_buffer, asked.headers | {"cookie": cookies}
            )
            link.getresponse().read()
        return route.abort()

    page.route(f"**/api/v1/{path}", lose)


def test_back_shows_nothing_of_an_earlier_player(visit, make_app, browser, monkeypatch):
    # Chromium drops a page that says no-store, but not every browser does.
    monkeypatch.setattr("creator_frontend_web.serving.gate._completed", list)
    site = visit(make_app()).url
    caching = browser.browser_type.launch(
        executable_path=browser.executable, ignore_default_args=["--disable-back-forward-cache"]
    )
    with caching, caching.new_page() as page:
        page.add_init_script("""addEventListener("pageshow", ({persisted}) => {
            if (persisted) sessionStorage.restored = document.body.textContent;
        })""")
        page.goto(f"{site}profile")
        take_name(page, "Ann")
        expect(page.locator("#recovery")).to_be_visible()
        code = page.inner_text("#recovery-code")
        page.get_by_role("link", name="Go on").click()
        page.click("#you")
        sign_out(page)
        take_name(page, "Bob")
        expect(page.locator("#title")).to_have_text("Bob")
        with page.expect_request("**/api/v1/profile"):
            page.evaluate("history.go(-2)")
        expect(page.locator("#sign-out")).to_be_visible()
        expect(page.locator("#title")).to_have_text("Bob")
        assert code not in page.evaluate("sessionStorage.restored.toString()") + page.content()


def test_old_tabs_neither_show_nor_change_an_earlier_player(visit, make_app):
    old = tab(visit(make_app()))
    expect(old.locator("#name")).to_be_visible()
    first = tab(old)
    first.get_by_label("Name", exact=True).fill("Ann")
    first.get_by_role("button", name="Take this name").dblclick()
    expect(first.locator("#recovery")).to_be_visible()
    take_name(old, "Eve")
    expect(old.locator("#title")).to_have_text("Ann")
    expect(first.locator("#recovery")).to_be_visible()
    sign_out(old)
    expect(first.locator("#name")).to_be_visible()
    expect(first.locator("#recovery-code")).to_be_empty()


@pytest.mark.parametrize(("reloads", "name"), [(False, "Ann"), (False, "Bob"), (True, "Ann")])
def test_after_a_lost_reply_the_name_that_is_typed_next_is_taken(visit, make_app, reloads, name):
    page = start(visit(make_app()))
    page.goto(urljoin(page.url, "/profile"))
    expect(page.get_by_label("Keep this browser's play as mine: 1 match")).to_be_checked()
    lose_replies(page)
    take_name(page, "Ann")
    expect(page.locator("#naming-note")).to_have_text("The server cannot be reached.")
    page.unroute_all()
    if reloads:
        page.reload()
    take_name(page, name)
    expect(page.locator("#recovery")).to_be_visible()
    expect(page.locator("#title")).to_have_text(name)
    assert len(page.request.get(urljoin(page.url, "/api/v1/matches")).json()["matches"]) == 1


def test_a_name_that_only_another_tab_heard_of_says_that_its_code_is_missing(visit, make_app):
    match = start(visit(make_app()))
    lose_replies(page := tab(match))
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    with match.expect_response("**/api/v1/profile"), page.expect_event("requestfailed"):
        take_name(page, "Ann")
    page.unroute_all()
    page.reload()
    expect(page.locator("#news")).to_contain_text("Make a new one")


@pytest.mark.parametrize("then", ["presses again", "Tom signs in", "somebody looks"])
def test_a_sign_in_that_seemed_to_fail_makes_nobody_else_that_player(visit, make_app, then):
    page = start(visit(app := make_app()))
    page.goto(urljoin(page.url, "/profile"))
    page.get_by_label("Code", exact=True).fill(Visitor(app, "Pia").post("profile/link")["code"])
    lose_replies(page, "profile/sign-in")
    page.keyboard.press("Enter")
    page.click("#sign-in-now")
    expect(page.locator("#confirm-note")).to_contain_text("try again")
    expect(page.locator("#code")).to_be_empty()
    page.unroute_all()
    if then == "somebody looks":
        page.reload()
        expect(page.get_by_label("Keep this browser's play as mine: 1 match")).to_be_visible()
        return
    if then == "Tom signs in":
        press(page, "Cancel")
        page.get_by_label("Code", exact=True).fill(code_of(app, "Tom"))
        page.keyboard.press("Enter")
        expect(page.locator("#confirm-title")).to_have_text("Sign in as Tom?")
    page.click("#sign-in-now")
    expect(page.locator("#title")).to_have_text("Tom" if then == "Tom signs in" else "Pia")


def test_a_name_whose_taker_left_before_the_answer_is_not_the_next_persons(visit, make_app):
    page = start(visit(make_app()))
    page.goto(profile := urljoin(page.url, "/profile"))
    cookies, held = page.context.cookies(), []
    page.route("**/v1/profile", lambda r: held.append(r) if r.request.post_data else r.fallback())
    take_name(page, "Pia")
    expect(page.locator("#news")).to_have_text("Waiting for the server…")
    assert held[0].fetch().json()["name"] == "Pia"
    page.context.clear_cookies()
    page.context.add_cookies(cookies)
    page.goto(urljoin(profile, "/health"))
    expect(tab(page).get_by_label("Keep this browser's play as mine: 1 match")).to_be_visible()


def test_a_recovery_code_that_may_be_dead_leaves_the_screen(visit, make_app):
    take_name(page := tab(visit(make_app())), "Ann")
    lose_replies(page, "profile/recovery")
    press(page, "Make a new recovery code")
    press(page, "Replace it")
    expect(page.locator("#problem")).to_contain_text("may no longer work")
    expect(page.locator("#recovery")).to_be_hidden()


def test_the_editor_shows_no_formation_of_an_earlier_player(visit, make_app):
    take_name(page := tab(visit(make_app())), "Bea")
    expect(page.locator("#recovery")).to_be_visible()
    drawn = {"name": "Secret", "grid": [[1, 1]]}
    saved = page.request.post(urljoin(page.url, "/api/v1/formations"), data=drawn).json()
    editor = tab(page, f"/editor?id={saved['id']}")
    editor.fill("#name", "Secret too")
    sign_out(page)
    expect(editor.locator("#name")).to_have_value("")
    expect(editor.locator("#name")).to_be_visible()


def test_signing_out_offers_the_nameless_work_back(visit, make_app, findings):
    match = start(visit(app := make_app()))
    page = tab(match, f"/profile#{code_of(app, 'Ann')}")
    page.click("#sign-in-now")
    expect(page.locator("#title")).to_have_text("Ann")
    sign_out(page)
    expect(page.locator("#waiting")).to_contain_text("left: 1 match")
    assert not findings(page)
    press(page, "Yes, return to it")
    expect(page.locator("#news")).to_have_text("You are that player again.")
    expect(match.locator("#resign")).to_be_visible()


def test_a_tab_that_is_signed_out_from_afar_stops_playing_and_is_away(visit, make_app):
    app = make_app()
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    match = bob.act(ann.post("matches", opponent="link"), "join")
    page = visit(app)
    page.request.post(f"{page.url}api/v1/profile/sign-in", data=ann.post("profile/link"))
    page.goto(f"{page.url}match/{match['id']}")
    expect(page.locator("#side-BLUE")).to_contain_text("You")
    ann.post("profile/sign-out", others=True)
    expect(page.locator("#side-BLUE .presence")).to_have_text("away")
    expect(page.locator("#status")).not_to_contain_text("Your")
