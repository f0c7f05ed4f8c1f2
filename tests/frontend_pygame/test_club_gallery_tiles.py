"""The club's gallery on the desktop."""

import contextlib

import pytest

import creator_core as cc
from creator_store import accounts, gallery
from creator_store.store import SqlStore

pytestmark = pytest.mark.usefixtures("database")


def test_an_approved_drawing_is_found_and_played_under_its_makers_name(sit_down):
    with contextlib.closing(SqlStore()) as store:
        with store.database.writing(alone=True) as connection:
            accounts.create(connection, "ann", "Ann", "code", store.room)
        gallery.offer(store.database, "ann", cc.Formation("kite", "Kite", ["###"]), 0.0)
        [offer] = gallery.offers(store.database)
        gallery.approve(store.database, offer.formation.id)
    player = sit_down()
    player.screen.gallery.search("club")
    assert "Kite, by Ann" in player.reads()
    player.press("Play")
    assert player.table.formation == offer.formation
