"""PostgreSQL as it is really hosted: among several processes, behind a pooler, on a bad link."""

import os
import shutil
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.connection import wait
from pathlib import Path

import pytest
import sqlalchemy as sa

from creator_store import notifications, postgres, waiting
from creator_store.store import SqlStore
from live_server import free_port
from waiting import eventually
from web_client import WebClient
from web_seat import Seat

pytestmark = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


def at_port(url, port):
    return sa.make_url(url).set(port=port).render_as_string(hide_password=False)


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def pooled_url(database_url):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed")
    url, port = sa.make_url(database_url), free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
            "server_round_robin = 1\n"
        )
        as_user = ["--user=nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        with subprocess.Popen([program, "--quiet", *as_user, settings]) as pooler:
            eventually(lambda: answers(port))
            yield at_port(database_url, port)
            pooler.kill()


@pytest.fixture
def link(database_url):
    """A relay to the database. `silence()` makes its connections swallow all from then on."""
    url, listener = sa.make_url(database_url), socket.create_server(("127.0.0.1", 0))
    silent, open_now = set(), []

    def relay(near):
        with near, socket.create_connection((url.host, url.port)) as far, suppress(OSError):
            while data := (ready := wait([near, far])[0]).recv(65536):
                if near not in silent:
                    (far if ready is near else near).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                open_now.append(listener.accept()[0])
                threading.Thread(target=relay, args=open_now[-1:], daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        yield at_port(database_url, listener.getsockname()[1]), lambda: silent.update(open_now)
        listener.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def looks(monkeypatch):
    """Each time that a process polls the database for changes."""
    counted, look = [], waiting.WaitingRoom.look
    monkeypatch.setattr(waiting.WaitingRoom, "look", lambda room: counted.append(1) or look(room))
    return counted


@pytest.fixture
def rounds(monkeypatch):
    """For each round of listening, whether it proved that nothing was missed."""
    results, listen = [], notifications.Listener.listen

    def watched(*arguments):
        results.append(listen(*arguments))
        return results[-1]

    monkeypatch.setattr(notifications.Listener, "listen", watched)
    return results


def follow_from_another_process(make_app, url, before_the_roll):
    seat = Seat(make_app(store=SqlStore(url)), opponent="human")
    elsewhere = WebClient(make_app(store=SqlStore(url)))
    with ThreadPoolExecutor(1) as pool:
        news = pool.submit(elsewhere.get, f"{seat.url}?after=0")
        before_the_roll()
        assert seat.act("roll")["roll"] == news.result().json["roll"]
    return seat


def test_processes_tell_each_other_without_polling(make_app, database_url, rounds, looks):
    follow_from_another_process(
        make_app, database_url, lambda: eventually(lambda: True in rounds) and looks.clear()
    )
    assert not looks or False in rounds[rounds.index(True) :]  # A slow machine may miss a probe.


def test_behind_a_transaction_pooler_they_poll_and_play(make_app, pooled_url, rounds):
    seat = follow_from_another_process(
        make_app, pooled_url, lambda: eventually(lambda: len(rounds) > 3)
    )
    assert True not in rounds
    for _ in range(12):
        pawn, ends = next(iter(seat.match["destinations"].items()))
        seat.act("move", move=f"{pawn}-{ends[0]}")
        seat.act("roll")


def test_a_listener_that_goes_silent_is_noticed(make_app, link, rounds, monkeypatch):
    monkeypatch.setattr(postgres, "GREETING_SECONDS", 0.5)
    url, silence = link
    follow_from_another_process(
        make_app, url, lambda: eventually(lambda: True in rounds) and silence()
    )


def test_a_connection_that_goes_silent_is_replaced_within_the_request(make_app, link, monkeypatch):
    monkeypatch.setattr(postgres, "GREETING_SECONDS", 0.5)
    url, silence = link
    seat = Seat(make_app(store=SqlStore(url)), opponent="human")
    silence()
    assert seat.act("roll")["revision"] == 1


def test_a_statement_that_hangs_is_a_503_and_loses_nothing(make_app, database_url, monkeypatch):
    store = SqlStore(database_url)
    seat = Seat(make_app(store=store), opponent="human")
    with store.database.writing() as blocker:
        blocker.exec_driver_sql("SELECT * FROM creator_matches FOR UPDATE")
        monkeypatch.setattr(postgres, "STATEMENT_SECONDS", 0.3)
        assert seat.refusal("roll") == (503, "storage")
        monkeypatch.undo()
    assert seat.act("roll")["revision"] == 1


def test_the_servers_own_isolation_and_encoding_do_not_count(database_url):
    with closing(SqlStore(database_url)) as first, first.database.writing() as connection:
        alter = f"ALTER DATABASE {sa.make_url(database_url).database} SET"
        connection.exec_driver_sql(f"{alter} default_transaction_isolation = serializable")
        connection.exec_driver_sql(f"{alter} client_encoding = latin1")
    with closing(SqlStore(database_url)) as store, store.database.writing() as connection:
        assert connection.scalar(sa.text("SHOW transaction_isolation")) == "read committed"
        assert connection.scalar(sa.select(sa.literal("Ли"))) == "Ли"
