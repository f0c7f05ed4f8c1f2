"""The server as `creator web` runs it: what waits, what is pushed, and who gets how much."""

import json
import mimetypes
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from web_records import random_record
from web_session import MATCHES, Visitor
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import creator_core as cc
from creator_frontend_web.serving import watching
from creator_frontend_web.serving.clients import Client, network_of
from creator_frontend_web.serving.errors import BusyError
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.shares import Share
from creator_store import schema
from creator_store.store import SqlStore
from live_server import running
from released_games import AUCTION
from waiting import eventually
from web_client import WebClient

STUCK = """
    def create(store):
        def wait(environ, start_response):
            if environ["PATH_INFO"] == "/wait":
                store.wait("key", 0, 600)
            start_response("200 OK", [])
            return [b"{}"]

        return wait

    @cc.hookimpl
    def creator_web_pages():
        return [cc.WebPageSpec("waits", "Waits", create)]
"""


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def serve(make_app, stack):
    def start(*rolls, **options):
        app = make_app(*rolls, **options)
        return app.site, stack.enter_context(running(app))

    return start


@pytest.fixture
def park(stack):
    """Send a GET, and leave its reply unread."""

    def send(port, path, cookie=""):
        link = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
        link.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
        return link

    return send


def held(share):
    return share._used


def follow(port, match_id, **options):
    return connect(f"ws://127.0.0.1:{port}{MATCHES}/{match_id}/live", proxy=None, **options)


def new_match(visitor, **choices):
    match = visitor.expect(MATCHES, {"opponent": "human", **choices})
    return match, f"{MATCHES}/{match['id']}"


def test_waiters_hold_no_thread_and_are_handed_the_saved_match(serve, park, monkeypatch):
    site, port = serve()
    owner = Visitor(port)
    _, path = new_match(owner)
    links = [park(port, f"{path}?after=0") for _ in range(100)]
    eventually(lambda: held(site.waiting) == 100)
    assert sum(thread.name.startswith("request") for thread in threading.enumerate()) < 50
    reads, get = [], site.store.get
    monkeypatch.setattr(site.store, "get", lambda id: reads.append(id) or get(id))
    owner.expect(f"{path}/roll", {"revision": 0})
    for link in links:
        head = link.recv(65536).lower()
        assert head.startswith(b"http/1.1 200")
        assert b"content-security-policy" in head
        assert b"no-store" in head
    assert (len(reads), held(site.waiting)) == (1, 0)


def test_a_socket_is_pushed_each_seats_own_view_and_a_heartbeat(serve, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.05)
    site, port = serve(3)
    owner = Visitor(port)
    match, path = new_match(owner)
    with (
        follow(port, match["id"], additional_headers={"Cookie": owner.cookie}) as own,
        follow(port, match["id"]) as watcher,
    ):
        assert json.loads(own.recv(60)) == match
        assert own.recv(60) == "{}"
        rolled = owner.expect(f"{path}/roll", {"revision": 0})
        assert next(json.loads(text) for text in own if text != "{}") == rolled
        seen = next(each for each in map(json.loads, watcher) if each.get("roll"))
        assert (seen["next"], seen["destinations"]) == (None, {})
    eventually(lambda: held(site.waiting) == 0)
    with pytest.raises(InvalidStatus, match="403"):
        follow(port, match["id"], origin="http://elsewhere.example")


def test_a_poll_passes_the_guards(serve):
    _, port = serve(limits=ServerLimits(max_requests_per_minute=2))
    url, link = new_match(Visitor(port))[1] + "?after=5", Visitor(port).link

    def ask(**headers):
        link.request("GET", url, headers={"Cookie": "a=b", **headers})
        reply = link.getresponse()
        reply.read()
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        return reply.status, "Retry-After" in reply.headers

    assert [ask(Origin="http://other.test"), ask(), ask()] == [
        (403, False),
        (200, False),
        (429, True),
    ]


def test_one_cookie_cannot_hold_every_poll_and_hanging_up_frees_its_place(serve, park):
    site, port = serve(limits=ServerLimits(max_waiting=8))
    owner = Visitor(port)
    news = new_match(owner)[1] + "?after=0"
    links = [park(port, news, owner.cookie) for _ in range(2)]
    eventually(lambda: held(site.waiting) == 2)
    status, reply = owner.ask(news)
    assert (status, reply["code"]) == (503, "busy")
    assert Visitor(port, "creator_visitor=bob").ask(f"{news}&wait=0")[0] == 204
    links[0].close()
    eventually(lambda: owner.ask(f"{news}&wait=0")[0] == 204)


def test_an_address_is_held_to_its_share_only_when_that_thing_is_scarce():
    share = Share("things", 100)
    with ExitStack() as holders:
        for number in range(75):
            holders.enter_context(share.held(Client(str(number), "school")))
        with pytest.raises(BusyError, match="this address"):
            holders.enter_context(share.held(Client(None, "school")))
        for _ in range(10):
            holders.enter_context(share.held(Client(None, "home")))
        assert held(share) == 85
    assert held(share) == 0
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"


@pytest.mark.slow
def test_a_class_behind_one_address_meets_no_limit(serve):
    _, port = serve()
    record = json.dumps(random_record(2)).encode()

    def pupil(_):
        visitor = Visitor(port, timeout=120)
        path = f"{MATCHES}/{visitor.expect(f'{MATCHES}/import', record)['id']}"
        visitor.expect(f"{path}/resign", {"revision": 0})
        visitor.expect(f"{path}/record")
        return len(visitor.expect(f"{path}/review")["turns"])

    with ThreadPoolExecutor(40) as pool:
        assert list(pool.map(pupil, range(40))) == [2] * 40


def test_a_pages_waits_starve_nobody_and_end_with_their_clients(serve, park, with_plugin):
    site, port = serve(limits=ServerLimits(max_waiting_threads=60), **with_plugin(STUCK))
    links = [park(port, "/pages/waits/wait") for _ in range(45)]
    eventually(lambda: held(site.waiting_threads) == 45)
    visitor = Visitor(port)
    assert visitor.ask("/pages/waits/wait")[0] == 503
    assert visitor.expect("/pages/waits/") == {}
    assert new_match(visitor)
    for link in links:
        link.close()
    eventually(lambda: not held(site.waiting_threads) and not held(site.page_requests))


def test_a_flood_of_long_downloads_is_refused_while_short_ones_go_on(serve, park, stack):
    site, port = serve()
    owner, free = Visitor(port), threading.Event()
    record = random_record(700)
    long = f"{MATCHES}/{owner.expect(f'{MATCHES}/import', record)['id']}/record"
    assert owner.expect(long) == record
    site.records = Share("records", 5600)
    site.long_records.submit(free.wait, 60)
    stack.callback(free.set)
    links = [park(port, long) for _ in range(6)]
    eventually(lambda: held(site.records) == 4200)
    assert Visitor(port).ask(long)[1]["code"] == "busy"
    for link in links[1:]:
        link.close()
    eventually(lambda: held(site.records) == 700)
    assert owner.expect(new_match(owner)[1] + "/record")["turns"] == []


def test_an_import_is_stored_compactly_and_one_too_long_is_not_replayed(make_app):
    store, record = SqlStore(), random_record(2000)
    client = WebClient(make_app(store=store))
    client.post(f"{MATCHES}/import", json=record)
    with store.database.reading() as connection:
        assert connection.execute(schema.matches.select()).one().size < 3 * len(json.dumps(record))
    reply = client.post(f"{MATCHES}/import", json=record | {"turns": ["nonsense"] * 20_001})
    assert (reply.status_code, reply.json["error"]) == (400, "The file has over 20,000 turns.")


def test_the_server_plays_the_computer_with_nobody_connected(make_app):
    with running(make_app(2, 4)) as port:
        owner = Visitor(port)
        match, path = new_match(owner, opponent="basic", side="RED", auto=True)
        assert (match["next"], match["auto"]) == (None, True)
        while not match["next"]:
            match = owner.expect(f"{path}?after={match['revision']}")
    assert (match["next"], match["last"]["roll"], match["revision"]) == ("roll", 2, 2)


def test_a_restart_plays_the_move_and_tells_the_ending_that_were_left(make_app, registry):
    with cc.AgentRunner() as stopped:
        pass
    dying = make_app(4, runner=stopped)
    dying.site.upkeep.stop()
    client, store = WebClient(dying), dying.site.store
    choices = {"opponent": "basic", "side": "RED", "auto": True}
    playing, ended = (
        client.post(MATCHES, json=choices | {"side": s}).json["id"] for s in ("RED", "BLUE")
    )
    client.post(f"{MATCHES}/{ended}/resign", json={"revision": 0})
    assert sorted(store.due(float("inf"))) == sorted([playing, ended])
    make_app()
    eventually(lambda: not store.due(float("inf")))
    match = client.get(f"{MATCHES}/{playing}").json
    assert (match["last"]["roll"], match["failure"]) == (4, "")


def test_a_second_device_plays_the_same_seats(make_app):
    store = SqlStore()
    app = make_app(store=store)
    first, second = WebClient(app), WebClient(app)
    mine, other = (client.post(MATCHES).json["id"] for client in (first, second))
    link = {"fingerprint": store.get(other).starter, "player": store.get(mine).starter}
    with store.database.writing() as connection:
        connection.execute(schema.devices.insert(), link)
    assert [each["id"] for each in second.get(MATCHES).json["matches"]] == [mine]
    assert second.post(f"{MATCHES}/{mine}/roll", json={"revision": 0}).status_code == 200


def test_a_third_game_needs_no_route_of_its_own(make_app, with_plugin):
    client = WebClient(make_app(**with_plugin(AUCTION)))
    created = client.post(MATCHES, json={"game": "auction", "seats": ["here", "link", "link"]})
    assert (created.status_code, created.json["first"], created.json["waiting"]) == (
        201,
        None,
        True,
    )
    (listed,) = client.get(f"{MATCHES}?games=auction").json["matches"]
    bid = f"{MATCHES}/{listed['id']}/bid"
    assert '"amount"' in client.post(bid, json={"amount": "all"}).json["error"]
    assert client.post(bid, json={"amount": 3}).json["first"] == 3


def test_a_body_in_chunks_is_read_and_one_over_the_limit_is_refused(serve):
    _, port = serve(limits=ServerLimits(max_body_bytes=100))
    for padding, status in (0, 201), (200_000, 413):
        link = Visitor(port).link
        link.request("POST", MATCHES, iter([b'{"opponent":', b" " * padding + b'"human"}']))
        assert link.getresponse().status == status


def test_stopping_answers_those_who_wait(make_app, park):
    app = make_app()
    with running(app) as port:
        link = park(port, new_match(Visitor(port))[1] + "?after=0")
        eventually(lambda: held(app.site.waiting))
    assert link.recv(99).startswith(b"HTTP/1.1 204")


def test_styles_are_styles_whatever_the_system_calls_them(make_app):
    mimetypes.add_type("text/plain", ".css")
    with WebClient(make_app()).get("/static/css/base.css") as reply:
        assert reply.mimetype == "text/css"
