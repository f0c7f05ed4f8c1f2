import io
import time
import zipfile
from urllib.parse import unquote

import pytest

import creator_core as cc
from creator_frontend_web.serving.clients import Client
from creator_frontend_web.serving.limits import ServerLimits
from creator_store.store import SqlStore
from first_page import PACK, zipped
from web_client import WebClient
from web_seat import Seat

API, FORMATIONS = "/api/v1", "/api/v1/formations"
TEE, DOT = [[1, 1, 1], [0, 1, 0]], [[1]]


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def ann(app):
    return WebClient(app)


def save(client, name, grid=TEE, **more):
    return client.post(FORMATIONS, json={"name": name, "grid": grid, **more})


def bring(client, file, content, **query):
    return client.post(f"{FORMATIONS}/import", query_string={"file": file, **query}, data=content)


def export(client, **query):
    return client.get(f"{FORMATIONS}/export", query_string=query)


def own(client):
    listed = client.get(f"{API}/catalogue").json["formations"]
    return {each["name"]: each for each in listed if each["own"]}


def sightings(client, id):
    """Whether each route that deals in formations knows this one."""
    return [
        id in [each["id"] for each in client.get(f"{API}/catalogue").json["formations"]],
        id in client.get(f"{API}/gallery").json["formations"],
        id in client.get(FORMATIONS, query_string={"q": id}).json["formations"],
        export(client, id=id).status_code == 200,
        client.post(f"{API}/player/choices", json={"formation": id}).status_code == 200,
        client.post(f"{API}/matches", json={"formation": id}).status_code == 201,
    ]


def test_a_saved_formation_is_its_visitors_alone(make_app, database_url):
    app = make_app(store=SqlStore(database_url))
    ann, bob = WebClient(app), WebClient(app)
    saved = save(ann, "Mallet")
    assert (saved.status_code, own(ann)) == (201, {"Mallet": saved.json})
    assert all(sightings(ann, "mallet"))
    assert not any(sightings(bob, "mallet"))
    assert bob.post(f"{FORMATIONS}/delete", json={"id": "mallet"}).status_code == 400
    assert save(bob, "Hammer", replacing="mallet").status_code == 400
    assert save(bob, "Mallet", DOT).status_code == 201
    assert own(ann)["Mallet"]["grid"] == TEE


def test_a_friend_plays_on_it_and_has_a_rematch_after_it_is_deleted(app, ann):
    save(ann, "Mallet")
    match = ann.post(f"{API}/matches", json={"formation": "mallet", "opponent": "link"}).json
    assert ann.post(f"{FORMATIONS}/delete", json={"id": "mallet"}).status_code == 200
    assert not any(sightings(ann, "mallet"))
    friend = Seat(app, visiting=match["id"])
    for action in "join", "resign":
        friend.act(action)
    offered = friend.act("offer", kind="rematch")
    agreed = ann.post(f"{friend.url}/accept", json={"revision": offered["revision"]}).json
    watcher = Seat(app, visiting=agreed["rematch"])
    assert watcher.match["formation"] == {"id": "mallet", "name": "Mallet", "grid": TEE}


@pytest.mark.parametrize("name", ["mALLET", " Mallet ", "heart", "Letter a"])
def test_a_name_in_the_gallery_is_taken(ann, name):
    save(ann, "Mallet")
    assert ann.get(f"{FORMATIONS}/taken", query_string={"name": name}).json == {"taken": True}
    refused = save(ann, name, DOT)
    assert (refused.status_code, refused.json["code"]) == (409, "name_taken")
    assert list(own(ann)) == ["Mallet"]


def test_a_change_keeps_the_id_and_may_keep_a_name_that_an_import_doubled(ann):
    (twin,) = bring(ann, "heart.txt", "##", keep="true").json["added"]
    asked = {"name": "Heart", "replacing": twin["id"]}
    assert ann.get(f"{FORMATIONS}/taken", query_string=asked).json == {"taken": False}
    assert save(ann, grid=DOT, **asked).status_code == 200
    assert save(ann, "Line", replacing=twin["id"]).status_code == 409
    save(ann, "Mallet", replacing=twin["id"])
    assert own(ann) == {"Mallet": twin | {"name": "Mallet", "title": "Mallet", "grid": TEE}}


def test_a_change_is_refused_unless_the_formation_is_as_it_was(ann):
    save(ann, "Mallet")
    was = {"name": "Mallet", "grid": TEE}
    assert [save(ann, "Mallet", DOT, replacing="mallet", was=was).status_code for _ in "12"] == [
        200
    ] * 2
    deletion = ann.post(f"{FORMATIONS}/delete", json={"id": "mallet", "was": was})
    for refused in save(ann, "Mallet", replacing="mallet", was=was), deletion:
        assert (refused.status_code, refused.json["code"]) == (409, "stale")
    ann.post(FORMATIONS, json={"name": "Dot", "replacing": "mallet", "was": was})
    assert own(ann)["Dot"]["grid"] == DOT


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("", {"grid": TEE}, "name"),
        ("", {"name": " ", "grid": TEE}, "give the formation a name"),
        ("", {"name": "x" * 61, "grid": TEE}, "60 characters"),
        ("", {"name": "a\x1bb", "grid": TEE}, "control character"),
        ("", {"name": "Odd", "grid": "##"}, 'got `str` for "grid"'),
        ("", {"name": "Odd", "grid": [[1] * 7] * 5}, "35 cells"),
        ("", {"name": "Odd"}, "grid"),
        ("/delete", {"id": "a", "was": {"name": "A"}}, "grid"),
        ("/delete", {}, "either"),
        ("/delete", {"id": "letter_A"}, "not one of your own"),
        ("/delete", {"pack": ""}, "no pack"),
        ("/import", {}, "link"),
        ("/import?file=a%00.txt", {}, "file"),
    ],
)
def test_a_bad_request_names_its_cause(ann, path, body, cause):
    refused = ann.post(FORMATIONS + path, json=body)
    assert (refused.status_code, cause in refused.json["error"], own(ann)) == (400, True, {})


@pytest.mark.slow
def test_the_limit_is_stated_and_a_pack_over_it_adds_nothing(make_app):
    ann = WebClient(make_app(limits=ServerLimits(max_formations_per_visitor=2)))
    assert ann.get(f"{API}/catalogue").json["most_own_formations"] == 2
    save(ann, "Mallet")
    refused = bring(ann, "Zoo.zip", zipped(PACK), keep="true")
    assert (refused.status_code, list(own(ann))) == (429, ["Mallet"])


def test_a_pack_is_previewed_kept_exported_and_removed(app, ann):
    preview = bring(ann, "Zoo.zip", zipped(PACK)).json
    assert [(each["name"], each["pack"]) for each in preview["formations"]] == [
        ("<b>Cat", "Zoo"),
        ("owl", "Zoo"),
    ]
    assert [problem.partition(":")[0] for problem in preview["problems"]] == ["Zoo.zip/whale.txt"]
    assert own(ann) == {}
    assert len(bring(ann, "Zoo.zip", zipped(PACK), keep="true").json["added"]) == 2
    assert bring(ann, "Zoo.zip", zipped(PACK), keep="true").json["added"] == []
    assert ann.get(f"{FORMATIONS}?q=zoo").json["formations"] == ["cat", "owl"]

    bob = WebClient(app)
    assert export(bob, pack="Zoo").status_code == 400
    bring(bob, "renamed.zip", export(ann, pack="Zoo").data, keep="true")
    assert own(bob) == own(ann)
    save(ann, "Mallet")
    ann.post(f"{FORMATIONS}/delete", json={"pack": "Zoo"})
    assert (list(own(ann)), len(own(bob))) == (["Mallet"], 2)


def test_a_link_is_read_and_a_files_name_is_never_opened(ann, tmp_path):
    link = {"link": "https://example.invalid/editor?f=custom:Mallet:111-010"}
    (added,) = ann.post(f"{FORMATIONS}/import?keep=true", json=link).json["added"]
    assert (added["name"], added["grid"]) == ("Mallet", TEE)
    (file := tmp_path / "dot.txt").write_text("#")
    for reply in (
        bring(ann, str(file), b""),
        ann.post(f"{FORMATIONS}/import", json={"link": str(file)}),
    ):
        assert (reply.json["formations"], len(reply.json["problems"])) == ([], 1)


def test_an_import_is_bounded_and_takes_its_share(app, ann):
    assert bring(ann, "big.zip", bytes(2 * 1024 * 1024 + 1)).status_code == 413
    margin = "." * 20
    (problem,) = bring(ann, "wide.txt", f"{margin}#{margin}", keep="true").json["problems"]
    assert (problem.startswith("wide.txt: "), own(ann)) == (True, {})
    with app.site.records.held(Client(None, "another"), 160_000):
        assert bring(ann, "dot.txt", "#").json["code"] == "busy"


@pytest.mark.parametrize("format", ["json", "txt", "csv", "tsv", "cells"])
def test_an_export_opens_again_and_its_name_stays_text(ann, format):
    name = '../Zoë"; x=<猫>'
    saved = save(ann, name).json
    text = str(cc.Formation("custom", name, TEE))
    for reply in export(ann, id=saved["id"], format=format), export(ann, text=text, format=format):
        assert unquote(reply.headers["Content-Disposition"]) == (
            f"attachment; filename=\"zoe_x_.{format}\"; filename*=UTF-8''zoë_x_猫.{format}"
        )
        assert reply.headers["Cache-Control"] == "no-store"
        (read,) = bring(ann, f"any.{format}", reply.data).json["formations"]
        assert (read["name"], read["grid"]) == (name, TEE)


@pytest.mark.parametrize("query", [{}, {"id": "letter_A", "format": "exe"}, {"pack": ""}])
def test_an_export_of_nothing_is_refused(ann, query):
    assert export(ann, **query).json["code"] == "invalid"


@pytest.mark.slow
def test_a_pack_added_on_the_command_line_shows_and_is_the_owners(make_app, creator, tmp_path):
    ann = WebClient(make_app(registry=cc.discover()))
    save(ann, "Mallet")
    assert not any(sightings(ann, "owl"))
    (pack := tmp_path / "Zoo.zip").write_bytes(zipped(PACK))
    creator("formations", "add", pack)
    give_up = time.monotonic() + 60
    while export(ann, id="owl").status_code != 200 and time.monotonic() < give_up:
        time.sleep(0.05)
    # Once one route has it, all have: none keeps a copy.
    assert all(sightings(ann, "owl"))
    assert list(own(ann)) == ["Mallet"]
    assert ann.post(f"{FORMATIONS}/delete", json={"pack": "Zoo"}).status_code == 400
    exported = zipfile.ZipFile(io.BytesIO(export(ann, pack="Zoo").data))
    assert exported.namelist() == ["cat.json", "owl.json"]
