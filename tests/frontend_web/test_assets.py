"""How the pages' files are cached and compressed, and what comes with a page."""

import gzip
import json
import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

import creator_core as cc
import creator_frontend_web
from creator_frontend_web.serving import site
from creator_frontend_web.serving.assets import Assets
from creator_frontend_web.serving.gate import Gate
from game_page import expect
from web_client import WebClient

SCREENS = "/", "/editor", "/rules", "/learn", "/puzzles", "/lobby", "/players", "/profile"
SCREENS += ("/progress",)
FOR_GOOD = "public, max-age=31536000, immutable"


def files_of(page):
    return re.findall(r'(?:href|src)="([^"]*/static/[^"]*)"', page.text)


def static_of(client, root=""):
    return re.search(rf'"({root}/static/\w+)/icon.svg', client.get(f"{root}/rules").text)[1]


def enclosed(page):
    found = re.search(r'<script id="enclosed".*? data-player="(.*?)">(.*?)</script>', page.text)
    return found[1], json.loads(found[2])


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A game's folder, which every application then serves. Gives its `static/`."""
    files = {
        "static/toy.js": 'import {\n  byId,\n} from "../../js/dom.js";\nimport "./other.js";',
        "static/other.js": '/** @import {A} from "./types.js" */\nexport * from "./toy.js";',
        "static/toy.css": "a { top: 1px }",
        "static/.secret": "",
        "templates/layout.html": "Toy {{ word }}",
    }
    for name, text in files.items():
        (path := tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.setattr(site, "Assets", lambda _: Assets({"toy": tmp_path / "toy"}))
    return tmp_path / "toy" / "static"


@pytest.mark.parametrize("kind", ["static", "templates"])
def test_no_two_features_have_a_file_of_one_name(kind):
    folders = Path(creator_frontend_web.__file__).parent.glob(f"*/{kind}")
    names = Counter(file.relative_to(each) for each in folders for file in each.rglob("*.*"))
    assert set(names.values()) == {1}


@pytest.mark.parametrize("root", ["", "/sub"])
def test_every_screens_files_are_cached_for_good_and_no_screen_is(make_app, monkeypatch, root):
    monkeypatch.setenv("SCRIPT_NAME", root)
    client, files = WebClient(make_app()), set()
    match = f"/match/{client.post(f'{root}/api/v1/matches', json={}).json['id']}"
    for path in *SCREENS, match, f"{match}/review", f"{match}/retry":
        page = client.get(root + path)
        assert (page.status_code, page.headers["Cache-Control"]) == (200, "no-store")
        files.update(files_of(page))
    assert len(files) > 80
    for address in files:
        reply = client.get(address)
        assert (reply.status_code, reply.headers["Cache-Control"]) == (200, FOR_GOOD), address
        assert not {"Set-Cookie", "Creator-Player"} & set(reply.headers.keys())


@pytest.mark.parametrize("name", ["js/request.js", "css/base,site.css"])
def test_files_are_compressed_for_those_who_ask(make_app, name):
    client = WebClient(make_app())
    address = f"{static_of(client)}/{name}"
    plain, packed = client.get(address), client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) < len(plain.data) / 2
    assert packed.headers["Vary"] == plain.headers["Vary"] == "Accept-Encoding"


def test_sheets_are_joined_in_order_and_each_once(make_app):
    client = WebClient(make_app())
    site_css, base = (client.get(f"/static/css/{name}.css").text for name in ("site", "base"))
    assert client.get("/static/css/site,base,site.css").text == f"{site_css}\n{base}"


@pytest.mark.parametrize("root", ["", "/sub"])
def test_a_changed_file_is_never_served_under_its_old_address(make_app, toy, monkeypatch, root):
    monkeypatch.setenv("SCRIPT_NAME", root)
    client, other_process = WebClient(make_app()), WebClient(make_app())
    old, sheet = static_of(client, root), toy / "toy.css"
    assert static_of(other_process, root) == old
    plain = f"{root}/static/games/toy/toy.css"
    held = {"If-None-Match": client.get(plain).headers["ETag"]}
    assert client.get(plain, headers=held).status_code == 304

    # As an installer may leave it: the same size and time.
    before = sheet.stat()
    sheet.with_name(".new").write_text("a { top: 2px }")
    os.utime(sheet.with_name(".new"), ns=(before.st_atime_ns, before.st_mtime_ns))
    sheet.with_name(".new").replace(sheet)

    stale = client.get(f"{old}/games/toy/toy.css")
    assert (stale.status_code, stale.headers["Cache-Control"]) == (404, "no-store")
    assert (new := static_of(client, root)) != old
    assert client.get(f"{old}/js/dom.js").status_code == 404
    assert other_process.get(f"{new}/games/toy/toy.css").text == "a { top: 2px }"
    assert client.get(plain, headers=held).text == "a { top: 2px }"


def test_a_file_that_is_only_installed_again_keeps_its_address(make_app, toy):
    client = WebClient(make_app())
    address = static_of(client)
    os.utime(toy / "toy.css", (0, 0))
    assert client.get(f"{address}/games/toy/toy.css").status_code == 200
    assert static_of(client) == address


@pytest.mark.parametrize(
    "path", ["/static/css/masthead.css", "/static/js/request.js", "/sounds/roll.wav"]
)
def test_an_address_with_no_digest_is_checked_at_every_use(make_app, path):
    client = WebClient(make_app())
    headers = client.get(path).headers
    assert headers["Cache-Control"] == "no-cache"
    assert client.get(path, headers={"If-None-Match": headers["ETag"]}).status_code == 304


def test_only_the_files_are_served(make_app, toy):
    client = WebClient(make_app())
    names = "", "js", "../pages.py", "games/toy/.secret", "css/base,no.css", "%00", "%ff", "a" * 999
    for folder in "/static", static_of(client):
        assert {client.get(f"{folder}/{name}").status_code for name in names} == {404}
        assert client.post(f"{folder}/icon.svg").status_code == 404


def test_a_games_folder_has_names_of_its_own(make_app, toy):
    assets = make_app().site.assets
    assert (
        assets.templates(cc.ENGLISH).get_template("games/toy/layout.html").render(word="<")
        == "Toy &lt;"
    )
    modules = assets.edition().modules("games/toy/toy.js")
    assert modules == ["games/toy/toy.js", "js/dom.js", "games/toy/other.js", "js/second-press.js"]


def test_a_page_encloses_what_the_api_would_tell_its_own_visitor(make_app):
    ann, bob = WebClient(app := make_app()), WebClient(app)
    drawing = {"name": "</script><!--", "grid": [[1, 1, 1]]}
    assert ann.post("/api/v1/formations", json=drawing).status_code == 201
    match = ann.post("/api/v1/matches", json={"opponent": "human"}).json["id"]
    paths = {
        "/": {"catalogue", "player", "gallery", "journey"},
        f"/match/{match}": {f"matches/{match}", "player"},
    }
    for client in ann, bob:
        for page, expected in paths.items():
            tag, replies = enclosed(client.get(page))
            assert set(replies) == expected
            for path, reply in replies.items():
                asked = client.get(f"/api/v1/{path}")
                assert (reply, tag) == (asked.json, asked.headers.get("Creator-Player", ""))


@pytest.mark.slow
def test_a_browser_finds_no_file_late_and_has_the_board_before_play(visit, make_app, monkeypatch):
    asked, serve = [], Gate.__call__

    async def noting(app, scope, receive, send):
        asked.append(scope["path"])
        await serve(app, scope, receive, send)

    monkeypatch.setattr(Gate, "__call__", noting)
    page = visit(make_app())
    page.wait_for_function("""() => {
        const ahead = [...document.querySelectorAll("link[rel=prefetch]")];
        return ahead.length && ahead.every(({href}) => performance.getEntriesByName(href).length);
    }""")
    named = page.locator("link, script[src], img").evaluate_all("a => a.map(e => e.href ?? e.src)")
    assert {each for each in asked if "/static/" in each} == {urlsplit(it).path for it in named}
    assert not {"/api/v1/catalogue", "/api/v1/player", "/api/v1/gallery"} & set(asked)
    asked.clear()
    page.click("#play")
    expect(page.locator("#board .pawn").first).to_be_visible()
    match = urlsplit(page.url).path
    page.goto(urljoin(page.url, "/"))
    expect(page.locator("#play")).to_be_visible()
    assert asked[:2] == ["/api/v1/journey/play", match]
    assert [each for each in asked if "/static/" in each] == []


@pytest.mark.slow
def test_a_module_is_one_under_both_its_addresses(visit, make_app):
    assert visit(make_app()).evaluate("""async () => {
        const cached = await import(document.querySelector("link[href$='/request.js']").href);
        return cached.ApiError === (await import("/static/js/request.js")).ApiError;
    }""")


@pytest.mark.slow
def test_back_does_not_believe_a_page_that_a_browser_has_kept(visit, make_app):
    page = visit(make_app())
    page.request.post(f"{page.url}api/v1/formations", data={"name": "Ann's", "grid": [[1, 1, 1]]})
    home, kept = page.url, page.request.get(page.url).text()
    assert "Ann's" in kept
    # A reply that came after the cookies went would reload this page, and so cancel Back.
    page.goto(f"{home}rules", wait_until="networkidle")
    page.context.clear_cookies()
    page.route(home, lambda route: route.fulfill(body=kept, content_type="text/html"))
    page.go_back()
    expect(page.locator("#gallery")).to_contain_text("Line")
    expect(page.locator("#gallery")).not_to_contain_text("Ann's")
