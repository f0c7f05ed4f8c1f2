"""The header that the screens share, and what an address that fails is answered with."""

import re

import pytest

from creator_frontend_web.serving.limits import ServerLimits
from web_client import WebClient

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
LINK = re.compile(r'<a href="([^"]*)"([^>]*)>([^<]*)</a>')
PAGES = """
    def framed(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/html")])
        return [environ["creator.header"].encode()]

    @cc.hookimpl
    def creator_web_pages():
        return [
            cc.WebPageSpec("framed", "<b>Framed", lambda store: framed),
            cc.WebPageSpec("broken", "Broken", lambda store: 1 / 0),
        ]
"""


def header_links(reply):
    nav = reply.text.partition('id="site-links"')[2].partition("</nav>")[0]
    return {name: (url, "aria-current" in rest) for url, rest, name in LINK.findall(nav)}


def test_every_screen_and_a_plugins_page_have_the_same_header(make_app, with_plugin, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/sub")
    client = WebClient(make_app(**with_plugin(PAGES)))
    screens = {
        "/": ["Home"],
        "/editor": ["Editor"],
        "/rules/": ["Rulebook"],
        "/pages/framed/deeper": ["&lt;b&gt;Framed"],
        "/nowhere": [],
    }
    for path, current in screens.items():
        links = header_links(client.get(f"/sub{path}", headers=BROWSER))
        assert list(links)[:6] == ["Home", "Learn", "Puzzles", "Lobby", "Editor", "Rulebook"]
        # The first page names it below, as another game.
        assert path == "/" or links["Creation"][0] == "/sub/pages/creation/"
        assert all(url.startswith("/sub/") for url, _ in links.values())
        assert [name for name, (_, here) in links.items() if here] == current


@pytest.mark.parametrize("path", ["/rulez", "/match/", "/static/x.js", "/pages/no/", "/apiary"])
def test_a_mistyped_address_gives_a_browser_a_page_and_a_program_json(make_app, path):
    client = WebClient(make_app())
    page = client.get(path, headers=BROWSER)
    assert (page.status_code, page.mimetype) == (404, "text/html")
    assert "Page not found" in page.text
    assert "Content-Security-Policy" in page.headers
    assert client.get(path, headers={"Accept": "*/*"}).json["code"] == "no_route"


@pytest.mark.parametrize("path", ["/api", "/api/v1/nothing", "/api/roll"])
def test_the_api_answers_a_browser_in_json_too(make_app, path):
    assert WebClient(make_app()).get(path, headers=BROWSER).json["code"] == "no_route"


def test_other_failures_of_an_address_are_pages_too(make_app, with_plugin):
    app = make_app(**with_plugin(PAGES), limits=ServerLimits(max_requests_per_minute=2))
    client = WebClient(app, use_cookies=False)
    broken, _, hurried = (client.get("/pages/broken/", headers=BROWSER) for _ in range(3))
    assert (broken.status_code, broken.mimetype) == (500, "text/html")
    assert "The page Broken" in broken.text
    assert (hurried.status_code, hurried.mimetype) == (429, "text/html")
    assert f"Try again in {hurried.headers['Retry-After']} s" in hurried.text


@pytest.mark.parametrize(
    ("content", "words"),
    [("x" * 5000, "takes 4 kB at most"), ("{", "cannot be read"), ("[]", "cannot be read")],
    ids=["large", "torn", "list"],
)
def test_a_refusal_speaks_neither_of_a_body_nor_of_bytes(make_app, content, words):
    text = WebClient(make_app()).post("/api/v1/matches", data=content).json["error"]
    assert words in text
    assert not re.search("body|bytes", text)
