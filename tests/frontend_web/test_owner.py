"""The player at this computer, through the API and `creator players`."""

import io
import json
import time
import zipfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_core._creator_game.game import subject_of
from creator_core.store import StoredMemory
from creator_frontend_web.people import command as players
from creator_frontend_web.serving.limits import ServerLimits
from creator_store import accounts, handover, schema, sign_in
from creator_store.errors import RefusedError
from creator_store.store import SqlStore
from web_seat import Visitor

KEY = "a-random-key-0123456789"
NOBODY = {"name": None}
WRONG = 403, "forbidden"


@pytest.fixture
def app(make_app, database_url, monkeypatch):
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    return make_app(store=SqlStore(database_url))


@pytest.fixture
def desktop(app, registry, runner):
    local = cc.PlayerStore.local(registry, runner, pytest.fail, dice=cc.SeededDice(1))
    yield local
    local.host.store.close()


def new_code(app, ago=0):
    return sign_in.new_owners_link(app.site.store.database, time.time() - ago)


def as_owner(app, browser=None, **how):
    browser = browser or Visitor(app)
    assert browser.post("profile/sign-in", code=new_code(app), **how)["owner"]
    return browser


def is_owner(browser):
    return browser.get("profile").get("owner", False)


def ids(browser):
    return {match["id"] for match in browser.get("matches?games=all")["matches"]}


def drawings(browser):
    return {each["name"] for each in browser.get("catalogue")["formations"] if each["own"]}


def downloaded(browser):
    archive = zipfile.ZipFile(io.BytesIO(browser.client.get("/api/v1/profile/data").data))
    return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def test_a_code_works_once_within_ten_minutes_and_spoils_no_other(app, command):
    given = json.loads(command("players", "owner", "--json").stdout)
    later, old = new_code(app, ago=590), new_code(app, ago=610)
    assert given["url"].endswith(f"/welcome#{given['code']}")
    with app.site.store.database.reading() as connection:
        assert given["code"] not in str(connection.execute(schema.owner_links.select()).all())
    first = Visitor(app)
    assert first.get("profile") == NOBODY  # Although it comes from this computer's address.
    assert first.post("profile/sign-in", code=given["code"]) == {
        **NOBODY,
        "owner": True,
        "devices": 1,
    }
    assert Visitor(app).post("profile/sign-in", code=later)["devices"] == 2
    unneeded = new_code(app)
    assert first.post("profile/discard", code=unneeded)["owner"]
    for code in given["code"], old, unneeded:
        assert Visitor(app).refusal("profile/sign-in", code=code) == WRONG


def test_of_browsers_that_race_for_a_code_one_wins(app):
    code = new_code(app)
    with ThreadPoolExecutor(4) as pool:
        ends = pool.map(lambda _: Visitor(app).refusal("profile/sign-in", code=code), range(4))
    assert sorted(status for status, _ in ends) == [200, 403, 403, 403]


@pytest.mark.parametrize("merge", [True, False])
def test_a_nameless_browser_loses_nothing_by_either_answer(app, merge):
    owners = as_owner(app).post("matches")["id"]
    own = (browser := Visitor(app)).post("matches")["id"]
    seen = browser.post("profile/preview", code=new_code(app))
    assert (seen["name"], seen["owner"], seen["mergeable"]["matches"]) == (None, True, 1)
    assert ids(as_owner(app, browser, merge=merge)) == ({owners, own} if merge else {owners})
    assert browser.refusal("profile/return") == (409, "refused")
    assert browser.post("profile/sign-out") == NOBODY
    if not merge:
        assert (browser.post("profile/return"), ids(browser)) == (NOBODY, {own})
    assert browser.get("profile/work")["waiting"] is None
    assert browser.refusal("profile/return") == (409, "refused")


def test_no_request_makes_one_of_the_owner_and_a_named_player(app):
    owner, ann, code = as_owner(app), Visitor(app, "Ann"), new_code(app)
    owners, anns = owner.post("matches")["id"], ann.post("matches")["id"]
    link = ann.post("profile/link")["code"]
    assert owner.post("profile/preview", code=link)["mergeable"] is None
    assert owner.refusal("profile/sign-in", code=link, merge=True) == (400, "invalid")
    assert ann.refusal("profile/sign-in", code=code, merge=True) == (400, "invalid")
    assert ann.refusal("profile/sign-in", code=code, unless_last=True) == (409, "last_device")
    assert (ids(owner), ids(ann), is_owner(ann)) == ({owners}, {anns}, False)

    assert ann.post("profile/sign-in", code=code)["name"] is None
    assert owner.post("profile/sign-in", code=link)["name"] == "Ann"
    assert (ids(owner), ids(ann)) == ({anns}, {owners})
    owner.post("profile/sign-out")
    assert owner.refusal("profile/return") == (409, "refused")


def test_a_nameless_owner_links_a_device_downloads_and_takes_a_name(app, command):
    owner, phone = as_owner(app), Visitor(app)
    match = owner.post("matches")["id"]
    assert phone.post("profile/sign-in", code=owner.post("profile/link")["code"])["owner"]
    assert f"matches/{match}.json" in downloaded(phone)
    assert command("players").stdout.endswith("this computer, has no name.\n")
    assert owner.refusal("profile", name="Ann", merge=False) == (400, "invalid")
    recovery = owner.post("profile", name="Ann")["recovery_code"]
    assert (phone.get("profile")["name"], ids(owner)) == ("Ann", {match})
    assert Visitor(app).post("profile/sign-in", code=recovery)["owner"]
    Visitor(app, "Bob")
    assert command("players").stdout.endswith("this computer, is Ann.\n")
    listed = json.loads(command("players", "--json").stdout)
    assert {each["name"]: each["owner"] for each in listed} == {"Ann": True, "Bob": False}


def test_signing_out_leaves_no_way_back(app):
    owner, phone = as_owner(app), as_owner(app)
    owner.post("matches")
    assert owner.post("profile/sign-out", others=True)["devices"] == 1
    assert owner.refusal("profile/sign-out", unless_last=True) == (409, "last_device")
    copy, left_in_the_terminal = owner.copy(), new_code(app)
    owner.post("profile/sign-out", key=KEY)
    owner.client.post("/api/v1/profile/sign-out", json={"key": KEY, "lost": "abandon"})
    for browser in owner, phone, copy:
        assert browser.refusal("profile/return") == (409, "refused")
        assert (browser.get("profile"), ids(browser)) == (NOBODY, set())
    assert owner.refusal("profile/sign-in", code=left_in_the_terminal) == WRONG


def test_a_lost_reply_can_be_had_again_or_undone(app):
    browser, code = Visitor(app), new_code(app)
    own = browser.post("matches")["id"]
    browser.copy().post("profile/sign-in", code=code, key=KEY)
    assert browser.post("profile/sign-in", key=KEY, lost="abandon") == NOBODY
    assert ids(browser) == {own}
    lost = browser.copy().post("profile/sign-in", code=code, key=f"{KEY}2")
    assert browser.post("profile/sign-in", code=code, key=f"{KEY}2") == lost
    assert is_owner(browser)

    browser.copy().post("profile", name="Ann", key=f"{KEY}3")
    undone = browser.post("profile", key=f"{KEY}3", lost="abandon")
    assert (undone["name"], is_owner(browser)) == (None, True)

    # The owner may have signed this browser out since.
    bobs = Visitor(app).post("profile", name="Bob")["recovery_code"]
    browser.copy().post("profile/sign-in", code=bobs, key=f"{KEY}4")
    assert browser.post("profile/sign-in", key=f"{KEY}4", lost="abandon") == NOBODY
    assert not is_owner(browser)


def test_a_named_player_takes_in_the_desktops_data_while_it_is_open(app, desktop, command):
    owner, ann, store, before = as_owner(app), Visitor(app, "Ann"), app.site.store, desktop.player
    matches = {desktop.start(desktop.choices()).id, ann.post("matches")["id"]}
    desktop.formations.save("Desk", [[1, 1]])
    desktop.set_switch("muted", True)
    ann.post("formations", name="Web", grid=[[1, 1, 1]])
    anns = accounts.named(store.database, "Ann").id
    for player, games in (before, 40), (anns, 1):
        store.swap_memory(StoredMemory(player, "learning", 1, {"games": games}))

    given = command("players", "owner", "ann", "--json")
    assert "Ann is now the owner, and has the desktop's" in given.stderr
    newcomer = Visitor(app)
    newcomer.post("profile/sign-in", code=json.loads(given.stdout)["code"])
    matches.add(desktop.start(desktop.choices()).id)
    desktop.formations.save("Later", [[1], [1]])
    for browser in ann, owner, newcomer:
        assert (browser.get("profile")["name"], is_owner(browser)) == ("Ann", True)
        assert (ids(browser), drawings(browser)) == (matches, {"Desk", "Web", "Later"})
    assert desktop.switch("muted", False)
    remembered = downloaded(ann)["player.json"]["memories"]
    assert sorted(each["games"] for each in remembered.values()) == [1, 40]

    # What was on its way at that very moment.
    late = cc.PlayerStore(desktop.host, before)
    for write in (
        lambda: late.start(desktop.choices()),
        lambda: late.formations.save("Lost", [[1, 1]]),
        lambda: late.set_switch("muted", False),
    ):
        with pytest.raises(RefusedError, match="has just changed"):
            write()
    with store.database.reading() as connection:
        assert not handover.has_any(connection, before)


def test_an_owner_who_has_a_name_keeps_what_is_theirs(app, desktop, command):
    ann, bob = as_owner(app), Visitor(app, "Bob")
    ann.post("profile", name="Ann")
    anns, bobs, code = ann.post("matches")["id"], bob.post("matches")["id"], new_code(app)
    assert "no player" in command("players", "owner", "Eve").stderr
    assert "Ann is the owner already" in command("players", "owner", "Ann").stdout
    assert "Ann keeps all that was theirs" in command("players", "owner", "Bob").stdout
    assert (is_owner(ann), is_owner(bob), ids(ann), ids(bob)) == (False, True, {anns}, {bobs})
    assert [each.id for each in desktop.matches().matches] == [bobs]
    assert ann.refusal("profile/sign-in", code=code) == WRONG
    assert ann.post("matches")["id"] in ids(ann)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["page", "command"])
def test_deleting_the_owner_says_what_goes_and_leaves_a_new_one(app, desktop, command, way):
    owner, bob, code = as_owner(app), Visitor(app, "Bob"), new_code(app)
    desktop.formations.save("Desk", [[1, 1]])
    shared = bob.act(owner.post("matches", formation="shape_LINE", opponent="link"), "join")
    for player in owner, bob:
        shared = player.move(shared)
    if way == "page":
        assert "desktop" in owner.client.post("/api/v1/profile/delete", json={}).json["error"]
        assert drawings(owner) == {"Desk"}
        for _ in range(2):
            assert owner.post("profile/delete", name="everything", key=KEY) == NOBODY
    else:
        owner.post("profile", name="Ann")
        assert "desktop's" in command("players", "remove", "Ann").stderr
        assert drawings(owner) == {"Desk"}
        assert "desktop's" in command("players", "remove", "Ann", "--yes").stdout
    assert (owner.get("profile"), owner.refusal("profile/sign-in", code=code)) == (NOBODY, WRONG)
    match = desktop.start(desktop.choices())
    assert (ids(as_owner(app, owner)), drawings(owner)) == ({match.id}, set())
    assert not desktop.host.open(shared["id"]).seats_of(desktop.player)
    assert ids(bob) == {shared["id"]}


def test_ctrl_d_at_the_question_removes_nobody(make_app, registry, monkeypatch, capsys):
    ann = Visitor(make_app(), "Ann")
    monkeypatch.setattr("sys.stdin", nothing_typed := io.StringIO())
    nothing_typed.isatty = lambda: True
    players.run(Namespace(change="remove", name="Ann", yes=False), registry)
    assert capsys.readouterr().out.endswith("Ann stays.\n")
    assert ann.get("profile")["name"] == "Ann"


def test_the_owner_keeps_any_number_of_formations(make_app):
    app = make_app(limits=ServerLimits(max_formations_per_visitor=1))
    owner = as_owner(app)
    for name in "One", "Two":
        owner.post("formations", name=name, grid=[[1, 1]])
    limits = [each.get("catalogue")["most_own_formations"] for each in (owner, Visitor(app))]
    assert (limits, drawings(owner)) == ([None, 1], {"One", "Two"})


def test_the_desktop_and_the_browser_are_one_player(app, desktop):
    owner, host, registry = as_owner(app), desktop.host, desktop.host.registry
    for lesson in list(desktop.lessons())[:2]:
        attempt = cc.Attempt(lesson, registry.variants)
        while not attempt.solved:
            desktop.try_move(attempt, attempt.solutions()[0])
    solved = [each["solved"] for each in owner.get("player")["lessons"]]
    assert (solved, sum(solved)) == (list(desktop.lessons().values()), 2)

    desktop.formations.save("Desk", [[1, 1]])
    owner.post("formations", name="Web", grid=[[1, 1, 1]])
    assert drawings(owner) == {each.name for each in desktop.formations.all().values()}
    assert (drawings(owner), drawings(Visitor(app))) == ({"Desk", "Web"}, set())

    won = {subject_of(registry.formations["shape_LINE"]): [registry.ladder()[0].id]}
    host.progress.change(desktop.player, lambda kept: kept.beaten.update(won))
    beaten = [tile.formation.id for tile in desktop.tiles(desktop.choices()) if tile.beaten]
    assert beaten == ["shape_LINE"]
    assert list(owner.get("gallery")["beaten"]) == beaten

    host.store.swap_memory(StoredMemory(desktop.player, "learning", 1, {"games": 3}))
    assert downloaded(owner)["player.json"]["memories"] == {"learning": {"games": 3}}
    owner.post("memories/learning/reset")
    assert host.store.get_memory(desktop.player, "learning").memory == {}

    terms = {"formation": "shape_LINE", "opponent": "human"}
    begun = host.start("creator", terms, desktop.player).id, owner.post("matches", **terms)["id"]
    for match_id in begun * 2:
        owner.move(owner.get(f"matches/{match_id}"))
        view = host.act(match_id, desktop.player, "roll").state.view()
        origin, destinations = next(iter(view.destinations.items()))
        host.act(match_id, desktop.player, "move", {"move": f"{origin}-{next(iter(destinations))}"})
    assert [host.open(id).turn_count for id in begun] == [4, 4]
    assert ids(owner) == {each.id for each in desktop.matches().matches} == set(begun)
