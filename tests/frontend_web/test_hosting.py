import json
import os
import re
import socket
import subprocess
import sys

import pytest
import sqlalchemy as sa
from web_session import MATCHES, Visitor, announced_port
from websockets.sync.client import connect

from creator_frontend_web.serving.errors import TooOftenError
from creator_frontend_web.serving.limits import ServerLimits
from creator_frontend_web.serving.rate_limit import RateLimit
from creator_store.errors import DatabaseError
from creator_store.limits import SettingError
from creator_store.store import SqlStore
from web_client import WebClient

UVICORN = [sys.executable, "-m", "uvicorn", "creator_frontend_web.asgi:app", "--port=0"]


@pytest.mark.skipif(sys.platform == "win32", reason="there, terminating a process kills it")
@pytest.mark.slow
def test_the_entry_point_plays_under_plain_uvicorn_and_closes_its_database(data_dir):
    server = subprocess.Popen(UVICORN, stderr=subprocess.PIPE, text=True)
    try:
        port = announced_port(next(line for line in server.stderr if "running on" in line))
        owner = Visitor(port)
        match = owner.expect(MATCHES, {"opponent": "basic", "side": "RED", "auto": True})
        with connect(f"ws://127.0.0.1:{port}{MATCHES}/{match['id']}/live", proxy=None) as news:
            while not json.loads(news.recv(60)).get("plies"):
                pass
        owner.link.request("GET", "/health", headers={"Host": "foreign.example"})
        assert owner.link.getresponse().status == 403
    finally:
        server.terminate()
        server.communicate(timeout=60)
    assert [file.name for file in data_dir.glob("web.sqlite3*")] == ["web.sqlite3"]
    assert SqlStore().get(match["id"]).revision > match["revision"]


@pytest.mark.slow
def test_the_entry_point_names_a_bad_setting_and_stops(monkeypatch):
    monkeypatch.setenv("CREATOR_MAX_MATCHES", "many")
    result = subprocess.run(UVICORN, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode
    assert "CREATOR_MAX_MATCHES must be" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_manual_states_every_limit(root):
    manual = (root / "docs/hosting/hosting.md").read_text()
    for name, default in vars(ServerLimits()).items():
        assert f"| `CREATOR_{name.upper()}` | {default} |" in manual


@pytest.mark.parametrize("value", ["many", "0", "-1", "1.5", "9" * 5000])
def test_a_bad_limit_is_named(monkeypatch, value):
    monkeypatch.setenv("CREATOR_MAX_MATCHES", value)
    with pytest.raises(SettingError, match="CREATOR_MAX_MATCHES must be a whole number"):
        ServerLimits.from_environment()


def test_the_environment_limits_matches_and_bodies(make_app, monkeypatch):
    monkeypatch.setenv("CREATOR_MAX_MATCHES_PER_VISITOR", "1")
    monkeypatch.setenv("CREATOR_MAX_BODY_BYTES", "100")
    client = WebClient(make_app())
    assert [client.post(MATCHES).status_code for _ in range(2)] == [201, 429]
    reply = client.post(f"{MATCHES}/import", data=" " * 101)
    assert (reply.status_code, reply.json["code"]) == (413, "too_large")


def test_the_rate_is_limited_by_client_then_by_address_for_a_minute():
    now, rate = 0, RateLimit(2, lambda: now)

    def wait(cookie, address="192.0.2.1"):
        try:
            rate.check(address, cookie)
        except TooOftenError as refusal:
            return refusal.retry_after

    assert [wait("a") for _ in range(3)] == [None, None, 60]
    assert [wait(cookie) for cookie in "bcdefghij"] == [None] * 8 + [60]
    assert wait("a", "192.0.2.2") is None
    now = 45
    assert wait("a") == 15
    now = 60
    assert wait("a") is None


def test_the_health_check_is_never_too_often(make_app):
    client = WebClient(make_app(limits=ServerLimits(max_requests_per_minute=1)))
    statuses = [client.get(path).status_code for path in ("/rules", "/rules", "/health")]
    assert statuses == [200, 429, 200]


@pytest.mark.parametrize(("proxies", "other_address", "origin"), [("", 429, 403), ("1", 200, 201)])
def test_proxy_headers_count_only_when_trusted(
    make_app, monkeypatch, proxies, other_address, origin
):
    monkeypatch.setenv("CREATOR_TRUSTED_PROXIES", proxies)
    client = WebClient(make_app(limits=ServerLimits(max_requests_per_minute=1)))
    chains = ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"]
    statuses = [client.get(MATCHES, headers={"X-Forwarded-For": c}).status_code for c in chains]
    assert statuses == [200, 429, other_address]
    forwarded = {"X-Forwarded-Host": "game.example", "Origin": "https://game.example"}
    assert WebClient(make_app()).post(MATCHES, headers=forwarded).status_code == origin


def test_behind_renders_proxies_players_do_not_share_an_address(make_app, monkeypatch, root):
    settings = re.findall(r'key: (\w+)\n +value: "(.*)"', (root / "render.yaml").read_text())
    for name, value in settings:
        monkeypatch.setenv(name, value)
    client = WebClient(make_app(limits=ServerLimits(max_requests_per_minute=1)))

    def status(address, edges):
        headers = {"X-Forwarded-For": f"{address}, {edges}", "True-Client-IP": address}
        return client.get(MATCHES, headers=headers).status_code

    assert status("192.0.2.1", "198.51.100.1, 10.0.0.1") == 200
    assert status("192.0.2.2", "198.51.100.1, 10.0.0.1") == 200
    assert status("192.0.2.1", "198.51.100.2") == 429


def test_a_database_that_cannot_be_written_is_a_503_and_loses_nothing(make_app, caplog):
    store = SqlStore()
    client = WebClient(make_app(store=store))
    path = f"{MATCHES}/{client.post(MATCHES).json['id']}"

    def allow_writing(allowed):
        with store.database._connection().begin():
            store.database._connection().execute(sa.text(f"PRAGMA query_only = {not allowed}"))

    allow_writing(False)
    reply = client.post(f"{path}/roll", json={"revision": 0})
    assert (reply.status_code, reply.json["code"]) == (503, "storage")
    assert "readonly database" in caplog.text
    assert client.get(path).json["revision"] == 0
    allow_writing(True)
    assert client.post(f"{path}/roll", json={"revision": 0}).status_code == 200


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://ann:sesame@127.0.0.1:{port}/game", "Cannot open the database postgresql://"),
        ("postgresql://127.0.0.1:{port}/game?password=sesame", "Cannot open the database"),
        ("postgres://ann:open@sesame@127.0.0.1:{port}/game", "%40"),
        ("postgres://ann:sesame/game", "must be postgresql://"),
        ("mysql://ann:sesame@127.0.0.1:{port}/game", "must be postgresql://"),
        ("sqlite://", "sqlite:///FILE"),
    ],
)
def test_an_unusable_url_is_explained_without_its_password(url, cause):
    if "Cannot open" in cause:
        pytest.importorskip("psycopg", reason="the extra `postgres` is not installed")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DatabaseError, match=cause) as refusal:
            SqlStore(url.format(port=deaf.getsockname()[1]))
    assert "sesame" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(DatabaseError, match=r"psycopg.*\[postgres\]"):
        SqlStore(f"postgres:///game?host={tmp_path}")


@pytest.mark.slow
def test_a_damaged_file_gets_a_sentence_and_is_left_alone(creator, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("not a database" * 20)
    settings = {**os.environ, "CREATOR_DATABASE_URL": f"sqlite:///{file}"}
    result = creator("web", "--port", "0", env=settings)
    assert (result.returncode, file.read_text()) == (2, "not a database" * 20)
    assert f"Cannot open the database {file}: file is not a database" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="DISPLAY is Linux's")
@pytest.mark.parametrize(
    ("display", "options", "opens"),
    [("set", [], True), ("set", ["--no-browser"], False), ("", [], False)],
)
@pytest.mark.slow
def test_a_terminal_with_a_display_gets_a_browser(display, options, opens):
    pexpect = pytest.importorskip("pexpect")
    settings = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "BROWSER": "echo opened %s"}
    arguments = ["-m", "creator_core", "web", "--port", "0", *options]
    with pexpect.spawn(sys.executable, arguments, env={**os.environ, **settings}) as server:
        server.expect(r"is at (\S+)", timeout=60)
        expected = [pexpect.TIMEOUT, b"opened " + server.match[1] + b"welcome#"]
        assert server.expect_exact(expected, timeout=30 if opens else 0.5) == opens
