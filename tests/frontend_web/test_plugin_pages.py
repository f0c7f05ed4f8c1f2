import pytest

import creator_core as cc
from creator_frontend_web.serving.cookies import VISITOR_COOKIE
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.page_store import VisitedPageStore
from creator_store.codes import fingerprint
from creator_store.errors import PageStoreError
from web_client import WebClient

PAGES = """
    import json

    def echo(store):
        def application(environ, start_response):
            start_response("200 OK", [("Content-Type", "application/json")])
            if environ["PATH_INFO"] == "/fault":
                yield b"half"
                raise RuntimeError("private detail")
            if environ["PATH_INFO"] == "/huge":
                store.put("huge", "x" * 1_000_000, 0)
            seen = {name: value for name, value in environ.items() if isinstance(value, str)}
            yield json.dumps({**seen, "body": environ["wsgi.input"].read().decode()}).encode()

        return application

    @cc.hookimpl
    def creator_web_pages():
        yield cc.WebPageSpec("echo", "<b>Echo</b>", echo, "Says it back.")
        yield cc.WebPageSpec("broken", "Broken", lambda store: 1 / 0)
"""


@pytest.fixture
def pages(with_plugin):
    return with_plugin(PAGES)


def test_a_page_knows_its_place_and_the_games_visitor_but_no_secret(make_app, pages):
    app = make_app(**pages)
    client = WebClient(app)
    assert client.get("/pages/echo?a=1").location.endswith("/pages/echo/?a=1")
    assert client.get("/pages/missing/").status_code == 404
    visitor = client.get("/pages/echo/").json["creator.visitor"]
    client.post("/api/v1/matches", json={})
    client.set_cookie("own", "1")
    reply = client.post("/pages/echo/a/b", data="hello")
    place = [reply.json[name] for name in ("SCRIPT_NAME", "PATH_INFO", "body", "HTTP_COOKIE")]
    assert place == ["/pages/echo", "/a/b", "hello", "own=1"]
    secret = client.get_cookie(VISITOR_COOKIE).value
    assert reply.json["creator.visitor"] == visitor == fingerprint(secret)
    assert secret not in reply.text
    assert WebClient(app).get("/pages/echo/").json["creator.visitor"] != visitor


def test_the_guards_cover_a_page(make_app, pages):
    limits = ServerLimits(max_body_bytes=10, max_requests_per_minute=3)
    client = WebClient(make_app(limits=limits, **pages), use_cookies=False)
    assert "default-src 'self'" in client.get("/pages/echo/").headers["Content-Security-Policy"]
    assert client.post("/pages/echo/", headers={"Origin": "http://other.test"}).status_code == 403
    assert client.post("/pages/echo/", data="x" * 11).status_code == 413
    assert client.get("/pages/echo/").status_code == 429


def test_a_page_fails_alone_and_by_name(make_app, pages, caplog):
    client = WebClient(make_app(**pages))
    for path, name in [("broken/", "Broken"), ("echo/fault", "<b>Echo</b>")]:
        reply = client.get(f"/pages/{path}")
        assert (reply.status_code, reply.json["code"]) == (500, "page_failed")
        assert f"{name} (plugin extra)" in reply.json["error"]
    assert "private detail" in caplog.text
    assert "private detail" not in reply.text
    assert "too large" in client.get("/pages/echo/huge").json["error"]
    assert client.get("/pages/echo/").status_code == client.get("/").status_code == 200


def test_the_setup_screen_links_to_a_page(visit, make_app, pages):
    page = visit(make_app(**pages))
    page.get_by_role("link", name="<b>Echo</b>").click()
    page.wait_for_url("**/pages/echo/")
    assert "creator.visitor" in page.content()


def test_an_id_must_fit_an_address():
    with pytest.raises(ValueError, match="a/b"):
        cc.WebPageSpec("a/b", "Slash", print)


def test_a_page_is_told_when_too_many_wait(make_app):
    site = make_app(limits=ServerLimits(max_waiting=0)).site
    with pytest.raises(PageStoreError, match="Too many"):
        VisitedPageStore(site, "a").wait("k", 1, 1)
