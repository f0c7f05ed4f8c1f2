"""The owner's backup, and importing the ZIP of Download my data."""

import io
import zipfile

import pytest

from creator_store import accounts, handover
from creator_store.limits import Limits
from creator_store.store import SqlStore
from web_seat import Visitor


def the_owner(app):
    owner, database = Visitor(app, "Teacher"), app.site.store.database
    handover.make_owner(database, accounts.named(database, "Teacher").id)
    return owner


def takeout(player):
    player.post("formations", name="Kite", grid=[[0, 1, 0], [1, 1, 1]])
    for formation in "kite", "shape_LINE":
        player.move(player.post("matches", formation=formation, opponent="human"))
    return player.client.get("/api/v1/profile/data").data


def imported(player, content, name="creator-player.zip", keep=True):
    query = {"file": name, "keep": keep}
    reply = player.client.post("/api/v1/formations/import", query_string=query, data=content).json
    return (
        len(reply["added"]),
        reply["matches"]["new"],
        reply["matches"]["known"],
        reply["problems"],
    )


@pytest.mark.slow
def test_after_a_restore_a_cookie_works_and_a_clock_has_lost_nothing(make_app, command, tmp_path):
    now = [1.8e9]
    app = make_app(store=SqlStore(f"sqlite:///{tmp_path}/old", clock=lambda: now[0]))
    owner = the_owner(app)
    takeout(owner)
    store = app.site.store
    downtime = store.beat(now[0], 2)
    assert Visitor(app, "Ann").client.get("/api/v1/club/backup").status_code == 403
    (file := tmp_path / "club.zip").write_bytes(owner.client.get("/api/v1/club/backup").data)
    assert command("restore", file).returncode == 0
    restored = SqlStore()
    assert restored.beat(now[0] + 86_400, 2) == downtime + 86_400
    assert owner.copy(make_app(store=restored)).get("matches") == owner.get("matches")


def test_an_aborted_match_comes_back_aborted(make_app):
    ann, bob = Visitor(app := make_app(), "Ann"), Visitor(app, "Bob")
    ann.act(ann.post("matches", opponent="link"), "abort")
    assert imported(bob, ann.client.get("/api/v1/profile/data").data) == (0, 1, 0, [])
    [listed] = bob.get("matches")["matches"]
    assert bob.get(f"matches/{listed['id']}")["aborted"]


def test_a_download_is_imported_once(make_app):
    ann, bob = Visitor(app := make_app(), "Ann"), Visitor(app, "Bob")
    content = takeout(ann)
    assert imported(ann, content) == (0, 0, 2, [])
    assert imported(bob, content, keep=False) == (0, 2, 0, [])
    assert imported(bob, content) == (1, 2, 0, [])
    assert imported(bob, content, "creator-player (1).zip") == (0, 0, 2, [])
    assert len(bob.get("matches")["matches"]) == 2
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        record, summary = archive.read(archive.namelist()[0]), archive.read("player.json")
    assert imported(bob, record.decode().encode("utf-16"), "copy.json") == (0, 0, 1, [])
    assert "cannot be imported" in imported(bob, summary, "player.json")[-1][0]
    assert "version 99" in imported(bob, record.replace(b'n": 2', b'n": 99', 1), "new.json")[-1][0]


@pytest.mark.slow
def test_limits_hold_and_the_command_takes_it_too(make_app, command, tmp_path):
    (file := tmp_path / "mine.zip").write_bytes(takeout(Visitor(make_app(), "Ann")))
    store = SqlStore(f"sqlite:///{tmp_path}/small", Limits(max_matches_per_visitor=1))
    *counts, (problem,) = imported(Visitor(make_app(store=store), "Bob"), file.read_bytes())
    assert (counts, "are left out" in problem) == ([1, 1, 0], True)
    for new, known in (2, 0), (0, 2):
        result = command("formations", "add", file)
        assert f"Matches added to yours: {new}. Duplicates left out: {known}." in result.stdout
        assert (result.returncode, "player.json: passed over" in result.stderr) == (0, True)


@pytest.mark.slow
def test_the_preview_tells_of_the_limit_on_matches(make_app, visit, tmp_path):
    (file := tmp_path / "mine.zip").write_bytes(takeout(Visitor(make_app(), "Ann")))
    store = SqlStore(f"sqlite:///{tmp_path}/small", Limits(max_matches_per_visitor=1))
    page = visit(make_app(store=store))
    page.click("#import")
    page.set_input_files("#import-files", file)
    page.get_by_text("You have room for only 1 more match, so the rest").wait_for()
    page.click("#import-add")
    page.get_by_text("1 match added to My matches.").wait_for()
    page.set_input_files("#import-files", file)
    page.get_by_text("You have no room for more matches.").wait_for()
    assert page.locator("#import-add").is_hidden()


@pytest.mark.slow
def test_in_a_browser(make_app, visit, findings, tmp_path):
    (file := tmp_path / "mine.zip").write_bytes(takeout(Visitor(make_app(), "Ann")))
    page = visit(make_app())
    page.set_viewport_size({"width": 360, "height": 640})
    page.click("#import")
    page.set_input_files("#import-files", file)
    page.get_by_text("1 formation found. 2 matches found, for My matches.").wait_for()
    assert not findings(page)
    page.dblclick("#import-add")
    page.get_by_text("1 formation added. 2 matches added to My matches.").wait_for()
    with page.expect_navigation():
        page.keyboard.press("Escape")
    page.locator("#mine").get_by_text("Kite").first.wait_for()
