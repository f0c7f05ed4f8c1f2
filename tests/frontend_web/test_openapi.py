"""The document that the routes' types make, and that the server keeps to it."""

import re

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from creator_frontend_web import api
from live_server import running
from web_client import WebClient
from web_seat import Visitor, owner_of

LINK = {"formation": "shape_LINE", "opponent": "link", "public": True, "rated": True}


def test_the_document_has_every_route_and_the_reference_every_type(make_app, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/sub")
    app = make_app()
    document = WebClient(app).get("/sub/api/v1/openapi.json").json
    assert document["servers"] == [{"url": "/sub/api/v1"}]
    described = [route for methods in document["paths"].values() for route in methods.values()]
    assert len(described) == len(api.endpoints(app.site.host))
    assert all(route["description"] for route in described)
    page = WebClient(app).get("/sub/api/v1").text
    assert "POST /matches/{match_id}/choose" in page
    linked = set(re.findall(r'href="#(\w+)"', page))
    assert "Lobby" in linked
    assert linked <= set(re.findall(r'id="(\w+)"', page))


def some_matches(ann, bob):
    """Of each kind, so that a reply has something in every key."""
    against = ann.post("matches", opponent="basic")
    reviewed = ann.act(ann.act(ann.act(ann.move(against), "roll"), "computer"), "resign")
    rated = bob.act(ann.post("matches", **LINK, clock={"initial": 600, "increment": 1}), "join")
    rated = bob.act(bob.move(ann.move(rated)), "resign")
    rolled = ann.act(ann.post("matches", opponent="basic"), "roll")
    creation = ann.post("matches", game="creation", size=[5, 5], life=5, seats=["here", "easy"])
    return [reviewed, rated, rolled, ann.post("matches"), creation, bob.post("matches", **LINK)]


def fuzz(schemathesis, app, operation, name):
    """Gives the statuses of the replies."""
    ann, statuses = Visitor(app, f"Ann {name}"), set()
    matches = some_matches(ann, Visitor(app, name))
    known = {
        **{"agent_id": "learning", "exercise_id": app.site.registry.lessons()[0].id, "name": name},
        **{"id": "shape_LINE", "grid": [[1, 1]], "kind": "rematch", "move": "e2-e3"},
        "code": ann.post("profile/link")["code"],
    }
    asker = ann
    if operation.path.startswith(("/club", "/tournaments")):
        asker = owner_of(app)
        players = {each["name"]: each["id"] for each in asker.get("club")["players"]}
        terms = {"name": name, "system": "swiss", "rounds": 2, "players": [name, f"Ann {name}"]}
        cup = asker.post("tournaments", **terms)["id"]
        if not operation.path.endswith("/next"):
            asker.post(f"tournaments/{cup}/next")
        known |= {"id": players[name] if "/club" in operation.path else cup, "pairing": "1-1"}
    checks = "not_a_server_error", "content_type_conformance", "response_schema_conformance"
    valid, invalid = (
        operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
    )

    @given(valid | invalid)
    @settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    def send(case):
        # Without what is there, a generated request would seldom get past a 404.
        real = [{**known, "match_id": each["id"], "revision": each["revision"]} for each in matches]
        for there in {}, *real:
            for part in case.path_parameters, case.query, case.body:
                if isinstance(part, dict):
                    part.update({key: there[key] for key in there.keys() & part.keys()})
            if "after" in (case.query or ()):
                case.query["wait"] = 0
            reply = case.call(headers={"Cookie": asker.cookies})
            case.validate_response(
                reply, checks=[getattr(schemathesis.checks, each) for each in checks]
            )
            statuses.add(reply.status_code)

    send()
    (owner := owner_of(app)).post("club/access", closed=False)
    # There are more routes than one address may have challenges.
    owner.refusal(f"club/challenges/{matches[-1]['id']}/remove")
    return statuses


@pytest.mark.slow
def test_schemathesis_finds_no_fault_and_no_reply_outside_the_document(make_app):
    schemathesis = pytest.importorskip("schemathesis")
    schemathesis.checks.load_all_checks()
    with running(app := make_app()) as port:
        schema = schemathesis.openapi.from_url(f"http://127.0.0.1:{port}/api/v1/openapi.json")
        statuses = {
            each.ok().label: fuzz(schemathesis, app, each.ok(), f"Bob {number}")
            for number, each in enumerate(schema.get_all_operations())
        }
    always_refused = [label for label, seen in statuses.items() if min(seen) >= 400]
    assert len(always_refused) < len(statuses) / 3, always_refused
