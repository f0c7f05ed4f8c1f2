"""The club's gallery, and which names of drawings reach strangers."""

import json

import pytest

import creator_core as cc
from creator_store import accounts, gallery, handover
from creator_store.store import SqlStore
from web_seat import Visitor

KITE, BAR = [[0, 1, 0], [1, 1, 1]], [[1, 1]]
UNAPPROVED = "A player's drawing"
PUBLIC = {"opponent": "link", "public": True}


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


def the_owner(app):
    owner = Visitor(app, "Teacher")
    handover.make_owner(app.site.store.database, id_of(app, "Teacher"))
    return owner


def id_of(app, name):
    return accounts.named(app.site.store.database, name).id


def offered(maker, name="Kite", grid=KITE, **more):
    own = maker.post("formations", name=name, grid=grid, **more)
    return maker.post("offers", id=own["id"])["drawings"][-1]["id"]


def approved(owner, maker, name="Kite"):
    owner.post("club/gallery/approve", id=(id := offered(maker, name)))
    return id


def shared(visitor):
    entries = visitor.get("catalogue")["formations"]
    club = (each for each in entries if each["group"] == "Club gallery")
    return {each["id"]: (each["name"], each["grid"], each["maker"]) for each in club}


def all_that_is_shown(stranger, match):
    paths = "lobby", *(f"matches/{match['id']}{it}" for it in ("", "?at=0", "/record", "/turns"))
    page = stranger.client.get(f"/match/{match['id']}").text
    return json.dumps([stranger.get(path) for path in paths]) + page


def test_everyone_has_the_copy_that_the_owner_approved(app):
    owner, ann, bob = the_owner(app), Visitor(app, "Ann"), Visitor(app)
    seen = offered(ann)
    assert offered(ann) == seen
    assert (shared(bob), bob.refusal("matches", formation=seen)) == ({}, (400, "invalid"))
    id = offered(ann, "Kite", BAR, replacing="kite")
    assert owner.refusal("club/gallery/approve", id=seen) == (409, "stale")
    ann.post("formations", name="Rude", replacing="kite")
    for _ in range(2):
        owner.post("club/gallery/approve", id=id)
    assert shared(bob) == {id: ("Kite", BAR, "Ann")}
    assert owner.refusal("club/gallery/remove", id=id, approved=False) == (409, "stale")

    again = offered(ann, "Bird", replacing="kite")
    assert owner.get("club/gallery")["drawings"][-1]["replaces"] == "Kite"
    assert bob.post("matches", formation=id)["formation"]["name"] == "Kite"
    owner.post("club/gallery/approve", id=again)
    assert shared(bob) == {id: ("Bird", KITE, "Ann")}
    assert bob.post("player/choices", formation=id)["choices"]["formation"] == id
    assert bob.post("formations", name="Bird", grid=BAR)["own"]
    assert bob.refusal("formations/delete", id=id) == (400, "invalid")

    reply = owner.client.get("/api/v1/club/gallery/pack")
    [read] = cc.FormationImport.of_content("class.zip", reply.data).formations.values()
    assert (read.name, read.category, read.pack) == ("Bird", "By Ann", "Club gallery")


def test_who_may_offer_answer_and_take_back_and_how_many(app):
    owner, ann, bob = the_owner(app), Visitor(app, "Ann"), Visitor(app)
    bob.post("formations", name="Kite", grid=KITE)
    assert bob.refusal("offers", id="kite") == (409, "refused")
    assert ann.refusal("offers", id="letter_A") == (400, "invalid")
    ids = [offered(ann, f"Kite {number}") for number in range(gallery.MOST_WAITING)]
    ann.post("formations", name="Kite", grid=KITE)
    assert ann.refusal("offers", id="kite") == (429, "too_many")
    assert ann.refusal("offers", id="kite", was={"name": "Kite", "grid": BAR}) == (409, "stale")
    for path in "approve", "remove":
        assert ann.refusal(f"club/gallery/{path}", id=ids[0], approved=False) == (403, "forbidden")
    for path in "", "/pack":
        assert ann.client.get(f"/api/v1/club/gallery{path}").status_code == 403
    assert bob.post("offers/remove", id=ids[0], approved=False)["drawings"] == []
    ann.post("offers/remove", id=ids[1], approved=False)
    owner.post("club/gallery/remove", id=ids[2], approved=False)
    ann.post("formations/delete", id="kite_3")
    assert [each["id"] for each in owner.get("club/gallery")["drawings"]] == [ids[0], ids[4]]
    assert ann.post("matches", formation="kite_2")["title"] == "Kite 2"
    assert shared(bob) == {}
    id = offered(owner, "Desk")
    assert shared(bob) == {id: ("Desk", KITE, "Teacher")}


def test_a_drawing_follows_its_maker_and_outlasts_them(app):
    store, ann = app.site.store, Visitor(app, "Ann")
    nameless = cc.PlayerStore(app.site.host, store.owner())
    gallery.offer(store.database, store.owner(), nameless.formations.save("Desk", BAR), 0.0)
    owner = the_owner(app)
    approved(owner, ann)
    offered(ann, "Waiting")

    def makers():
        return {each["name"]: each["maker"] for each in owner.get("club/gallery")["drawings"]}

    accounts.rename(store.database, id_of(app, "Ann"), "Anna")
    assert makers() == {"Desk": "Teacher", "Kite": "Anna", "Waiting": "Anna"}
    handover.delete(store.database, id_of(app, "Anna"))
    assert makers() == {"Desk": "Teacher", "Kite": ""}


def test_no_unapproved_name_reaches_a_stranger(app):
    owner, ann, bob = the_owner(app), Visitor(app, "Ann"), Visitor(app, "Bob")
    id, stranger = approved(owner, ann), Visitor(app)
    offered(ann, "Rude")
    private = ann.post("matches", formation="rude", opponent="link")
    assert private["title"] == "Rude"
    matches = [
        ann.act(private, "publish"),
        ann.post("matches", formation="rude", **PUBLIC),
        ann.post("matches", custom=f"{id}:Rude:010-111", **PUBLIC),
    ]
    assert {each["title"] for each in stranger.get("lobby")["challenges"]} == {UNAPPROVED}
    for match in matches:
        assert "rude" not in all_that_is_shown(stranger, match).lower()
    over = bob.act(ann.move(bob.act(matches[0], "join")), "resign")
    rematch = bob.act(ann.act(over, "offer", kind="rematch"), "accept")["rematch"]
    for match in over, {"id": rematch}:
        assert "rude" not in all_that_is_shown(stranger, match).lower()

    ann.post("matches", formation="rude", opponent="link", invite="Bob")
    assert [each["title"] for each in bob.get("inbox")["challenges"]] == [UNAPPROVED]

    record = ann.get(f"matches/{over['id']}/record")
    record["formation"] |= {"id": id, "name": "Rude"}
    opened = ann.post("matches/import", **{**record, "outcome": None})
    assert ann.refusal(f"matches/{opened['id']}/publish", revision=opened["revision"])[0] == 409


def test_a_challenge_from_an_older_release_is_listed_without_its_name(app, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(cc.Table, "rename", lambda *_: None)
        Visitor(app).post("matches", custom="custom:Rude:11", **PUBLIC)
    [entry] = Visitor(app).get("lobby")["challenges"]
    assert (entry["title"], "Rude" in json.dumps(entry)) == (UNAPPROVED, False)


@pytest.mark.slow
def test_matches_go_on_without_the_name_of_a_drawing_that_is_taken_down(app):
    owner, ann, bob = the_owner(app), Visitor(app, "Ann"), Visitor(app, "Bob")
    id = approved(owner, ann, "Regret")
    over = bob.act(bob.act(ann.post("matches", formation=id, **PUBLIC), "join"), "resign")
    live = bob.move(ann.move(bob.act(ann.post("matches", formation=id, **PUBLIC), "join")))
    private = ann.post("matches", formation=id, opponent="link")
    assert [each["title"] for each in owner.get("lobby")["matches"]] == ["Regret"]
    owner.post("club/gallery/remove", id=id, approved=True)
    assert shared(bob) == {}
    ann.act(private, "publish")
    bob.act(ann.act(over, "offer", kind="rematch"), "accept")
    assert ann.move(ann.get(f"matches/{live['id']}"))["plies"] == 3
    assert "Regret" not in all_that_is_shown(owner, live)
    assert ann.post("matches", formation="regret")["title"] == "Regret"


@pytest.mark.slow
def test_a_tournament_names_a_drawing_only_while_it_is_approved(make_app):
    app = make_app()
    owner, ann, _ = the_owner(app), Visitor(app, "Ann"), Visitor(app, "Bob")
    id = approved(owner, ann)
    owner.post("formations", name="Rude", grid=BAR)
    terms = {"system": "round-robin", "players": ["Ann", "Bob"]}
    shared_cup, own_cup = (
        f"tournaments/{owner.post('tournaments', **terms, name=each, formation=each)['id']}"
        for each in (id, "rude")
    )
    assert (ann.get(shared_cup)["title"], ann.get(own_cup)["title"]) == ("Kite", UNAPPROVED)
    owner.post("club/gallery/remove", id=id, approved=True)
    assert "Kite" not in json.dumps(ann.get(shared_cup))
    [pairing] = owner.post(f"{shared_cup}/next")["pairings"]
    played = ann.get(f"matches/{pairing['match']}")["formation"]
    assert (played["name"], played["grid"]) == (UNAPPROVED, KITE)


@pytest.mark.slow
def test_the_commands_and_the_desktop_have_the_gallery(make_app, command, registry, runner):
    app = make_app()
    id = approved(the_owner(app), Visitor(app, "Ann"))
    rows = {each["id"]: each for each in json.loads(command("formations", "--json").stdout)}
    assert (rows[id]["name"], rows[id]["maker"]) == ("Kite", "Ann")
    assert f"Kite (id {id}, by Ann)" in command("formations", "show", id).stdout
    assert "/club" in command("formations", "remove", id).stderr
    desktop = cc.PlayerStore.local(registry, runner)
    assert "Kite, by Ann" in [each.formation.credit for each in desktop.tiles(desktop.choices())]
    assert desktop.start(cc.Choices(id, "classic", "human")).state.formation.name == "Kite"
    desktop.host.store.close()


def test_a_pupil_offers_and_the_owner_answers_on_their_pages(visit, make_app, findings):
    from playwright.sync_api import expect

    page = visit(app := make_app())
    site = page.url
    page.set_viewport_size({"width": 360, "height": 640})
    page.request.post(f"{site}api/v1/profile", data={"name": "Ann"})
    page.request.post(f"{site}api/v1/formations", data={"name": "<b>Kite", "grid": KITE})
    page.reload()
    page.check('[name="formation"][value="b_kite"]')
    expect(page.locator("#chosen-delete")).to_be_in_viewport(ratio=1)
    page.click("#chosen-offer")
    for button in "Offer it", "Take back", "Offer it":
        page.get_by_role("button", name=button).dblclick()
    expect(page.locator("#offer-state")).to_have_text("<b>Kite waits for the owner's approval.")
    assert not findings(page)

    handover.make_owner(app.site.store.database, id_of(app, "Ann"))
    page.goto(f"{site}club")
    page.get_by_role("button", name="Approve").press("Enter")
    expect(page.locator("#club-gallery-news")).to_be_focused()
    assert not findings(page)
    page.goto(site)
    page.locator(".tile", has_text="by Ann").click()
    page.click("#chosen-print")
    expect(page.locator("#sheet-board h2")).to_have_text("<b>Kite, by Ann")
    page.goto(f"{site}club")
    page.get_by_role("button", name="Take down").click()
    page.get_by_role("button", name="Take it down").click()
    expect(page.locator("#club-gallery-approved")).to_be_hidden()

    (bob := Visitor(app, "Bob")).post("formations", name="Kite", grid=KITE)
    bob.post("offers", id="kite")
    expect(page.locator("#players")).to_contain_text("Bob")
    expect(page.locator("#club-gallery-waiting")).to_contain_text("By Bob")
    page.goto(f"{site}editor?id=b_kite")
    page.get_by_role("button", name="Offer to the club").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Offer it").click()
    expect(page.locator("#offer-state")).to_have_text("<b>Kite is in the club's gallery.")
