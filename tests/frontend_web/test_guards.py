"""What a real server makes of odd heads and foreign hosts, and what it leaves when stopped."""

import contextlib
import shutil
import signal
import socket
import sys
import threading

import pytest
from web_session import MATCHES, Visitor, serving
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from creator_frontend_web import api
from creator_frontend_web.original import routes as original
from creator_frontend_web.people import takeout
from creator_frontend_web.serving import guards
from creator_store.limits import SettingError
from creator_store.store import SqlStore
from live_server import running
from waiting import eventually
from web_client import WebClient


def status(port, path="/api/v1/leaderboard", host="localhost", more=""):
    """The reply's status; None if the server hangs up instead."""
    with socket.create_connection(("127.0.0.1", port), timeout=30) as link:
        head = f"GET {path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n"
        with contextlib.suppress(ConnectionError):
            link.sendall(head.encode("latin-1"))
            return int(link.recv(12)[9:] or 0) or None


def test_a_huge_head_is_refused_and_one_with_many_cookies_is_not(make_app):
    with running(make_app()) as port:
        assert status(port, more=f"X: {'x' * 1000}\r\n" * 5000) in (400, None)
        assert status(port, more=f"Cookie: other={'x' * 30_000}\r\n") == 200


def test_a_body_is_never_taken_for_none_and_an_address_may_be_unescaped(make_app):
    with running(make_app()) as port:
        link = Visitor(port).link
        link.request(
            "POST", MATCHES, '{"opponent": "link"}', {"Connection": "Upgrade", "Upgrade": "h2c"}
        )
        assert b"Upgrade header" in link.getresponse().read()
        assert status(port, "/players?name=Zo\xc3\xab") in (200, 400)


@pytest.mark.slow
def test_only_an_unfinished_head_runs_out_of_time(make_app, monkeypatch):
    monkeypatch.setattr(guards, "HEAD_SECONDS", 0.3)
    with running(make_app()) as port:
        visitor = Visitor(port)
        match = visitor.expect(MATCHES, {})
        with connect(f"ws://127.0.0.1:{port}{MATCHES}/{match['id']}/live") as live:
            live.recv(30)
            assert visitor.ask(f"{MATCHES}/{match['id']}?after=0&wait=1")[0] == 204
            visitor.expect(f"{MATCHES}/{match['id']}/roll", {"revision": 0})
            assert '"revision":1' in live.recv(30)
        silent = socket.create_connection(("127.0.0.1", port), timeout=30)
        visitor.link.sock.sendall(b"GET /health HTTP/1.1\r\nHo")
        for link in silent, visitor.link.sock:
            with link:
                assert link.recv(1) == b""


def test_a_server_for_this_computer_answers_only_to_its_own_names(make_app, monkeypatch):
    monkeypatch.setenv("CREATOR_ALLOWED_HOSTS", "Club.Example:8443, https://games.example/")
    with running(make_app()) as port:
        own = "localhost", "LOCALHOST.:80", "127.0.0.2", "[::1]:80", "club.example", "games.example"
        assert {status(port, host=host) for host in own} == {200}
        foreign = "other.example", "localhost.other.example", "192.0.2.1", "[", "\xe9"
        assert {status(port, host=host) for host in foreign} == {403}
        assert status(port, host="other.example", more="X-Forwarded-Host: localhost\r\n") == 403
        path = f"{MATCHES}/{Visitor(port).expect(MATCHES, {})['id']}/live"
        with socket.create_connection(("127.0.0.1", port)) as link, pytest.raises(InvalidStatus):
            connect(f"ws://other.example{path}", sock=link)
    monkeypatch.setenv("CREATOR_ALLOWED_HOSTS", "https://")
    with pytest.raises(SettingError, match="CREATOR_ALLOWED_HOSTS"):
        guards.LocalHosts()


def test_bytes_that_are_not_text_break_no_route(make_app):
    app = make_app()
    client = WebClient(app, use_cookies=False)
    created = client.post(MATCHES)
    own = created.headers["Set-Cookie"].partition(";")[0]
    odd = dict.fromkeys(("HTTP_ACCEPT", "HTTP_X_FORWARDED_PROTO", "QUERY_STRING"), "a=\xe9")
    odd["HTTP_COOKIE"] = f'other=caf\xe9; \xe9="; {own}; last="'
    routes = [(each.method, api.ROOT + each.path) for each in api.endpoints(app.site.host)]
    routes += [(each.method, each.path) for each in original.routes]
    for method, pattern in routes:
        path = pattern.replace("{match_id}", created.json["id"])
        if "{" not in path and not path.endswith(("hint", "chances", "analysis", "review")):
            assert client.open(path, method=method, environ_overrides=odd).status_code < 500, path
    created = client.post(MATCHES, headers={"Cookie": own})
    listed = client.get(MATCHES, environ_overrides=odd).json["matches"]
    assert created.json["id"] in [match["id"] for match in listed]
    with running(app) as port:
        for path in "/", "/api/v1/leaderboard":
            assert status(port, path, more="Cookie: other=caf\xe9\r\n") == 200


def copy_holds(data_dir, tmp_path, match_id):
    copy = shutil.copy(data_dir / "web.sqlite3", tmp_path / "copy.sqlite3")
    with contextlib.closing(SqlStore(f"sqlite:///{copy}")) as store:
        return store.get(match_id) is not None


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_stopped_server_leaves_the_whole_database_in_one_file(data_dir, tmp_path, workers, stop):
    with serving("--workers", workers) as (server, port):
        match = Visitor(port).expect(MATCHES, {})
        server.send_signal(stop)
        assert server.wait(60) == 0
    assert copy_holds(data_dir, tmp_path, match["id"])


@pytest.mark.slow
def test_the_file_soon_catches_up_so_that_a_closed_terminal_leaves_it_whole(
    make_app, data_dir, tmp_path
):
    match = WebClient(make_app()).post(MATCHES).json
    eventually(lambda: match["id"].encode() in (data_dir / "web.sqlite3").read_bytes())
    assert copy_holds(data_dir, tmp_path, match["id"])


@pytest.mark.parametrize(
    ("leaves", "done"), [(False, "match import match match"), (True, "match import")]
)
def test_a_download_of_all_data_lets_others_by_and_ends_with_its_client(
    make_app, monkeypatch, leaves, done
):
    app, order, begun, go = make_app(), [], threading.Event(), threading.Event()

    def slow_file(*_):
        begun.set()
        go.wait(60)
        order.append("match")
        return b""

    monkeypatch.setattr(takeout, "record_of", slow_file)
    with running(app) as port:
        ann = Visitor(port)
        for _ in range(3):
            ann.expect(MATCHES, {})
        ann.link.request("GET", "/api/v1/profile/data", headers={"Cookie": ann.cookie})
        begun.wait(60)
        other = app.site.short_records.submit(order.append, "import")
        if leaves:
            ann.link.close()
            eventually(lambda: not app.site.records._used)
        go.set()
        other.result(60)
        assert leaves or ann.link.getresponse().status == 200
    app.site.short_records.shutdown()
    assert order == done.split()
