"""A game's pages: plain ones, those that it brings, and the addresses that lead to them."""

from typing import ClassVar, Literal, NotRequired, TypedDict

import pytest

import creator_core as cc
from game_page import PHONE, lose_first_reply
from manual import blocks
from released_games import NIM
from toy_game import BY_LINK, SOURCE, Race, with_game
from web_seat import Visitor

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

BROWSER = {"Accept": "text/html"}
OWN_PAGE = """
def create(store):
    def answer(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/plain")])
        return [environ["PATH_INFO"].encode()]

    return answer

@cc.hookimpl
def creator_web_pages():
    return [cc.WebPageSpec("nim", "Nim's own", create)]
"""


@pytest.fixture
def device():
    return PHONE


@pytest.fixture
def folder(tmp_path):
    def write(**files):
        for name, content in files.items():
            kind = "templates/{}.html" if name in ("start", "match") else "static/{}.js"
            (path := tmp_path / "brought" / kind.format(name)).parent.mkdir(
                parents=True, exist_ok=True
            )
            path.write_bytes(content)
        return tmp_path / "brought"

    return write


@pytest.mark.parametrize("id", ["race", "a <b>/ré?"])
def test_every_address_of_a_match_leads_to_its_games_screen(make_app, registry, id):
    ann = Visitor(make_app(registry=with_game(registry, Race, id)))
    ann.post("matches")
    ann.post("matches", game=id, **BY_LINK)
    urls = {each["game"]: (each["id"], each["url"]) for each in ann.get("matches")["matches"]}
    assert urls["creator"][1] == f"/match/{urls['creator'][0]}"
    for match_id, url in urls.values():
        assert ann.client.get(url).status_code == 200
        assert ann.client.get(f"/pages/creation/games/{match_id}").location == url
    match_id, url = urls[id]
    assert ann.client.get(f"/match/{match_id}").location == url
    home = url.removesuffix(f"games/{match_id}")
    assert f'href="{home}" aria-current' in ann.client.get(url).text
    assert ann.client.get(home[:-1]).location == home
    assert home in [page["url"] for page in ann.get("catalogue")["pages"]]
    for path in f"{url}x", f"{url}/review", f"{home}games/", f"{home}x", "/pages/creator/":
        assert ann.client.get(path).status_code == 404


def test_a_match_whose_plugin_has_gone_says_so(make_app, registry):
    match = Visitor(make_app(registry=with_game(registry, Race))).post("matches", game="race")
    reply = Visitor(make_app()).client.get(f"/match/{match['id']}")
    assert (reply.json["code"], "race" in reply.json["error"]) == ("needs_plugin", True)


def test_a_web_page_of_a_games_id_is_still_its_page(make_app, with_plugin):
    ann = Visitor(make_app(**with_plugin(NIM + OWN_PAGE)))
    id = ann.post("matches", game="nim")["id"]
    for path in ann.get("matches")["matches"][0]["url"], f"/match/{id}":
        assert ann.client.get(path, follow_redirects=True).text == f"/games/{id}"
    assert ann.client.get("/").text.count('href="/pages/nim/"') == 1


def test_a_games_files_are_cached_and_what_it_leaves_out_is_plain(make_app, registry, folder):
    start = b'{% extends "game-frame.html" %}{% set loads = ["own.js"] %}'
    app = make_app(registry=with_game(registry, Race, folder=folder(start=start, own=b"// mine")))
    ann = Visitor(app)
    script = f"/static/{app.site.assets.edition().digest}/games/race/own.js"
    assert f'src="{script}"' in ann.client.get("/pages/race/").text
    reply = ann.client.get(script)
    assert (reply.text, "immutable" in reply.headers["Cache-Control"]) == ("// mine", True)
    match = ann.post("matches", game="race", **BY_LINK)
    assert "plain-match.js" in ann.client.get(f"/pages/race/games/{match['id']}").text


@pytest.mark.slow
@pytest.mark.parametrize("start", [b"{% if %}", b"{{ 1 / 0 }}", b"\xff", b'{% extends "no" %}'])
def test_a_broken_page_fails_alone_and_by_name(make_app, registry, folder, start):
    broken = folder(start=start, odd=b'import "./\xff.js"')
    (broken / "static/loop").symlink_to("loop")
    client = Visitor(make_app(registry=with_game(registry, Race, folder=broken))).client
    reply = client.get("/pages/race/", headers=BROWSER)
    assert (reply.status_code, "The page of Race (plugin toys) failed" in reply.text) == (500, True)
    assert client.get("/").status_code == client.get("/pages/creation/").status_code == 200


def test_a_missing_folder_is_named_when_the_plugin_loads(install_plugin):
    install_plugin("sticks", NIM.replace('"Nim", Nim', '"Nim", Nim, folder="nowhere"'))
    [problem] = map(str, cc.discover().problems)
    assert "its game 'nim' is left out, because its folder nowhere is not there" in problem


def throw(page):
    """By keyboard, and wait until it counts."""
    page.get_by_label("Dice").select_option("5")
    page.get_by_role("button", name="Throw").press("Enter")
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")


def test_the_scaffolds_game_is_played_against_its_computer(visit, make_app, with_plugin, findings):
    page = visit(make_app(**with_plugin(SOURCE)))
    page.get_by_role("link", name="Race").click()
    assert findings(page) == []
    page.click("#start")
    status = page.locator("#match-status")
    while "wins" not in status.inner_text():
        throw(page)
        expect(status).not_to_contain_text("Waiting")
    expect(page.locator("#actions")).to_be_hidden()
    assert findings(page) == []
    with page.expect_download() as download:
        page.click("#download")
    assert status.inner_text() in download.value.path().read_text()
    first = page.url
    page.click("#rematch")
    expect(page).not_to_have_url(first)
    expect(page.locator("#match-seats li").last).to_contain_text("Southyou")


def test_the_tutorials_page_is_played(visit, make_app, registry, root, tmp_path, findings):
    for _, content, name in blocks((root / "docs/building/tutorial-game.md").read_text("utf-8")):
        if name:
            (path := tmp_path / name).parent.mkdir(parents=True)
            path.write_text(content, "utf-8")
    page = visit(make_app(registry=with_game(registry, Race, folder=path.parents[1])))
    page.goto(f"{page.url}pages/race/")
    page.get_by_label("Opponent").select_option(label="Here")
    page.click("#start")
    status = page.locator("#match-status")
    expect(status).to_have_text("Your turn, North")
    while "wins" not in (told := status.inner_text()):
        page.click("#throw")
        expect(status).not_to_have_text(told)
    expect(page.locator(f"#{told.split()[0]}")).to_have_js_property("position", 1)
    assert findings(page) == []


class Drawn(Race):
    offers: ClassVar = {"draw": ("You offered a draw.", "offers a draw.")}

    def grant(self, match, kind, seat):
        raise NotImplementedError


def test_friends_play_by_link_with_clocks_and_offers(visit, make_app, registry, browser, findings):
    ann = visit(make_app(registry=with_game(registry, Drawn)))
    home = ann.url
    ann.goto(f"{home}pages/race/")
    ann.get_by_label("Opponent").select_option(label="Link")
    ann.select_option("#clock", index=1)
    ann.click("#start")
    ann.click("#publish")
    expect(ann.locator("#listed")).to_be_visible()
    assert findings(ann) == []
    with browser.new_context(**PHONE) as context:
        bob = context.new_page()
        bob.goto(ann.input_value("#link"))
        bob.click("#accept")
        expect(ann.locator("#match-status")).to_have_text("Your turn")
        bob.get_by_role("button", name="Throw").click()
        expect(bob.locator("#problem")).to_contain_text("your opponent's turn")
        bob.get_by_role("button", name="Dismiss the message").click()
        expect(bob.locator("#problem")).to_be_hidden()
        for page in ann, bob:
            expect(page.locator("#match-status")).to_have_text("Your turn")
            throw(page)
        expect(ann.locator(".clock.running")).to_have_attribute("data-seat", "North")
        ann.get_by_role("button", name="Offer a draw").click()
        bob.click("#offer-decline")
        expect(ann.locator("#offer")).to_contain_text("declined")
        ann.click("#resign")
        ann.click("#resign-now")
        expect(bob.locator("#match-status")).to_have_text("South wins by resignation")
        first = bob.url
        bob.click("#rematch")
        ann.click("#offer-accept")
        expect(bob).not_to_have_url(first)
        expect(ann).to_have_url(bob.url)
        assert bob.evaluate("document.documentElement.scrollWidth") == 360


class Place(TypedDict):
    row: int
    column: int


class Everything(TypedDict):
    """<i>All</i> kinds."""

    word: str
    mark: Literal["<b>x", 2]
    flag: bool
    share: float
    sizes: list[int]
    pair: tuple[str, int]
    place: Place
    table: dict[str, int]
    nothing: int | None
    spare: NotRequired[Place]


class Echo(Race):
    actions: ClassVar = {"say": Everything}
    said: ClassVar = []

    def act(self, match, player, action, details):
        self.said.append(details)

    def view(self, match, player):
        return {"<u>said": self.said, "board": [["x", None], [1, True]]}


def test_a_form_sends_each_kind_of_field_and_text_stays_text(visit, make_app, registry):
    page = visit(make_app(registry=with_game(registry, Echo)))
    page.route_web_socket("**/live?*", lambda _socket: None)
    page.goto(f"{page.url}pages/race/")
    page.click("#start")
    typed = {"word": "<img src=x>", "share": "0.5", "sizes": "5, x", "pair": "7, 7"}
    for name, text in (typed | {"table": '{"a": 1}', "row": "1", "column": "02"}).items():
        page.locator(f"[name={name}]").first.fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("sizes")
    page.fill("[name=sizes]", "5, 7")
    lose_first_reply(page, "**/say")
    with page.expect_response("**/say"):  # That of the second try.
        page.keyboard.press("Enter")
    expect(page.locator("#view")).to_contain_text("<img src=x>")
    assert Echo.said == [
        {"word": "<img src=x>", "mark": "<b>x", "flag": False, "share": 0.5, "sizes": [5, 7]}
        | {"pair": ("7", 7), "place": {"row": 1, "column": 2}, "table": {"a": 1}, "nothing": None}
    ]
    expect(page.locator("#view td")).to_have_text(["x", "\N{EN DASH}", "1", "yes"])
    expect(page.locator("#game :is(img, i, u, option b)")).to_have_count(0)
