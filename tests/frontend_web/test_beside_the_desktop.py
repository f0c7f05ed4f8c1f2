"""A server on the data folder that the desktop uses."""

import shutil

import creator_core as cc
from creator_frontend_web.serving.clients import Client
from creator_store.schema import match_heartbeats
from creator_store.store import SqlStore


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
    site.attend()
    assert site.host.open(timed).outcome is None
    with site.presence.following(timed, Client(site.store.owner(), ""), print, print):
        site.attend()
    assert site.host.open(timed).outcome == "RED wins on time"
