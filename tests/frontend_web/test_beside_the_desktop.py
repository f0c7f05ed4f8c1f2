"""A server on the data folder that the desktop uses."""

import shutil

import pytest

import creator_core as cc
from creator_core._cli.main import main
from creator_frontend_web.serving.clients import Client
from creator_store import devices
from creator_store.schema import match_heartbeats
from creator_store.store import SqlStore
from waiting import eventually
from web_seat import Visitor


def test_the_server_takes_the_files_in_and_runs_a_clock_only_for_a_page_that_shows_it(
    make_app, root, data_dir, database_url
):
    shutil.copytree(root / "tests/data/released/7fd28fc/data", data_dir)
    site = make_app(store=SqlStore(database_url)).site
    site.upkeep.stop()
    listed = cc.PlayerStore(site.host, site.store.owner()).matches().matches
    assert len(listed) == 5
    (timed,) = (each.id for each in listed if each.title == "Letter A")
    assert site.host.open(timed).seconds_left == {"BLUE": 163, "RED": 163}
    assert not site.store.has_deadlines()

    # As if it had been shown for longer than BLUE has left.
    with site.store.database.writing() as connection:
        downtime = match_heartbeats.c.downtime
        connection.execute(match_heartbeats.update().values(downtime=downtime - 170))
    site = make_app(store=SqlStore(database_url)).site
    with site.presence.following(timed, Client("a watcher", ""), print, print):
        site.attend()
    with pytest.raises(cc.NoSeatError):
        site.host.act(timed, "a watcher", "roll")
    assert site.host.open(timed).outcome is None
    with site.presence.following(timed, Client(site.store.owner(), ""), print, print):
        site.attend()
    assert site.host.open(timed).outcome == "RED wins on time"


def test_a_watcher_sees_the_clock_stand_and_does_not_start_it(make_app, root, data_dir):
    shutil.copytree(root / "tests/data/released/7fd28fc/data", data_dir)
    site = (app := make_app()).site
    listed = cc.PlayerStore(site.host, site.store.owner()).matches().matches
    (timed,) = (each.id for each in listed if each.title == "Letter A")
    before, clock = site.store.last_beat(timed), Visitor(app).get(f"matches/{timed}")["clock"]
    assert (clock["left"], clock["running"]) == ({"BLUE": 163, "RED": 163}, [])
    assert site.store.last_beat(timed) == before


@pytest.mark.slow
def test_a_page_hears_that_its_owner_has_become_a_named_player(make_app):
    site, heard = (app := make_app()).site, []
    Visitor(app, "Mum")
    with site.store.database.writing() as connection:
        devices.put(connection, "device", site.store.owner())
    client = Client(site.store.owner(), "", "device")
    with site.presence.following("match", client, bool, lambda: heard.append("out")):
        site.presence.exchange()
        assert not heard
        assert main(["players", "owner", "Mum"]) == 0
        eventually(lambda: heard)
