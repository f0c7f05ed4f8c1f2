from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_frontend_web.serving.cookies import VISITOR_COOKIE
from creator_store.codes import fingerprint
from creator_store.limits import Limits
from creator_store.store import SqlStore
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


@pytest.fixture
def open_store(database_url):
    stores = []

    def connect(day=0, **limits):
        stores.append(SqlStore(database_url, Limits(**limits), lambda: 1.8e9 + day * 86400))
        return stores[-1]

    yield connect
    for store in stores:
        store.database.close()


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
    limits = Limits(max_body_bytes=10, max_requests_per_minute=3)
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


def test_entries_are_private_durable_and_swapped_by_one_writer(open_store):
    stores = [open_store().for_page("a") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for revision in (0, 1):
            puts = [pool.submit(each.put, "k", [n], revision) for n, each in enumerate(stores)]
            results = [put.result() for put in puts]
            assert results.count(True) == 1
    assert open_store().for_page("a").get("k") == cc.PageEntry([results.index(True)], 2)
    assert open_store().for_page("b").get("k") is None
    assert not stores[0].put("k", 1, 10**30)
    assert stores[0].get("\0") is None
    assert stores[0].put("Mia \U0001fa77", 1, 0)


def test_waiting_sees_another_process_write(open_store):
    here, there = (open_store().for_page("a") for _ in range(2))
    for revision in (0, 1):
        assert not here.wait("k", revision, 0.01)
        with ThreadPoolExecutor(1) as pool:
            waited = pool.submit(here.wait, "k", revision, 30)
            assert there.put("k", None, revision)
            assert waited.result()


def test_each_limit_is_a_sentence_and_loses_nothing(open_store):
    store = open_store(max_page_entries=1, max_waiting=0)
    page = store.for_page("a")
    assert page.put("k", 1, 0)
    for cause, arguments in {
        "limit of 1": ("other", 1, 0),
        "too large": ("k", "x" * 1_000_000, 1),
        "Only JSON": ("k", {1}, 1),
        "printable": ("\0", 1, 0),
    }.items():
        with pytest.raises(cc.CreatorError, match=cause):
            page.put(*arguments)
    with pytest.raises(cc.CreatorError, match="Too many"):
        page.wait("k", 1, 1)
    assert page.get("k") == cc.PageEntry(1, 1)
    assert store.for_page("b").put("k", 1, 0)


def test_a_deleted_entry_makes_room_and_wakes_those_who_wait(open_store):
    here, there = (open_store(max_page_entries=1).for_page("a") for _ in range(2))
    here.put("k", 1, 0)
    assert not any(
        [there.delete("k", 2), there.delete("\0"), open_store().for_page("b").delete("k")]
    )
    with ThreadPoolExecutor(1) as pool:
        waited = pool.submit(here.wait, "k", 1, 30)
        assert (there.delete("k", 1), waited.result()) == (True, True)
    assert (here.get("k"), here.delete("k"), here.put("j", 1, 0)) == (None, False, True)
    assert there.delete("j")


def test_idle_entries_expire_if_the_owner_asks(open_store):
    for key in "jk":
        open_store().for_page("a").put(key, 1, 0)
    assert open_store(day=89, max_idle_days=90).for_page("a").get("k")
    later = open_store(day=91, max_idle_days=90, max_page_entries=1).for_page("a")
    assert later.get("k") is None
    assert not later.put("k", 2, 1)
    assert not later.wait("j", 0, 0.01)
    assert later.put("k", 2, 0)
