import json

import pytest

from web_client import WebClient

URL = "/api/v1/memories/diarist"


@pytest.fixture
def app(make_app, with_plugin):
    options = with_plugin("""
        class Diarist:
            def choose(self, turn):
                turn.memory["moves"] = turn.memory.get("moves", 0) + 1
                return turn.moves[0]

            def finish(self, ending):
                ending.memory["games"] = ending.memory.get("games", 0) + 1

        class Sulker(Diarist):
            def finish(self, ending):
                raise RuntimeError("no comment")

        class Brief(cc.Variant):
            id = "brief"

            def outcome(self, position):
                return cc.Outcome(None, "agreement") if position.turn_count >= 2 else None

        def describe(memory):
            return f"<i>{memory.get('games', 0)} games, {memory.get('moves', 0)} moves"

        @cc.hookimpl
        def creator_agents():
            yield cc.AgentSpec("diarist", "Diarist", Diarist, describe_memory=describe)
            yield cc.AgentSpec("sulker", "Sulker", Sulker, describe_memory=describe)

        @cc.hookimpl
        def creator_variants():
            return [Brief()]
    """)
    return make_app(**options)


def play(client, *actions, opponent="diarist"):
    match = client.post("/api/v1/matches", json={"opponent": opponent, "side": "RED"}).json
    url = f"/api/v1/matches/{match['id']}"
    replies = [
        client.post(f"{url}/{action}", json={"revision": revision})
        for revision, action in enumerate(actions)
    ]
    return [reply.status_code for reply in replies]


def test_each_visitor_has_a_memory_that_outlives_matches(app):
    ann, bob = WebClient(app), WebClient(app)
    for client in (ann, ann, bob):
        assert play(client, "roll", "computer", "resign", "resign") == [200, 200, 200, 409]
    assert ann.get(URL).json == {"sentence": "<i>2 games, 2 moves", "empty": False}
    assert WebClient(app).post(f"{URL}/reset").json["empty"]
    assert ann.post(f"{URL}/reset").json == {"sentence": "<i>0 games, 0 moves", "empty": True}
    assert bob.get(URL).json["sentence"] == "<i>1 games, 1 moves"
    assert "no agent 'nobody'" in ann.get("/api/v1/memories/nobody").json["error"]


def test_the_original_interface_keeps_its_visitor(app):
    client = WebClient(app)
    choices = {"pattern": "shape_LINE.json", "mode": "diarist", "variant": "brief"}
    for _ in range(2):
        client.post("/api/new", json=choices)
        client.post("/api/roll")
        client.post("/api/select", json={"row": 1, "col": 0})
        client.post("/api/move", json={"row": 2, "col": 0})
        assert [client.post("/api/ai").status_code for _ in range(3)] == [200, 200, 409]
    with app.site.store.database.reading() as connection:
        kept = connection.exec_driver_sql("SELECT memory FROM creator_memories").scalars().all()
    assert list(map(json.loads, kept)) == [{"games": 2, "moves": 2}]


def test_a_failing_finish_costs_neither_result_nor_memory(app, caplog):
    client = WebClient(app)
    assert play(client, "roll", "computer", "resign", opponent="sulker") == [200] * 3
    assert client.get("/api/v1/memories/sulker").json["sentence"] == "<i>0 games, 1 moves"
    assert "no comment" in caplog.text


def test_the_setup_screen_shows_and_resets_the_memory(app, visit):
    from playwright.sync_api import expect

    page = visit(app)
    match = page.request.post(f"{page.url}api/v1/matches", data={"opponent": "diarist"}).json()
    page.request.post(f"{page.url}api/v1/matches/{match['id']}/resign", data={"revision": 0})
    page.click("#free")
    page.select_option("#opponent", "diarist")
    expect(page.locator("#memory-sentence")).to_have_text("<i>1 games, 0 moves")
    page.get_by_role("button", name="Reset").click()
    page.click("#question-yes")
    expect(page.locator("#memory-sentence")).to_have_text("<i>0 games, 0 moves")
    page.select_option("#opponent", "human")
    expect(page.locator("#memory")).to_be_hidden()
