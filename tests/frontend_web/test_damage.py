"""One bad row, or one odd value, costs only its own item."""

import json

import pytest
import sqlalchemy as sa

from creator_store.store import SqlStore
from web_seat import Seat

MATCHES = "/api/v1/matches"


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


@pytest.fixture
def sql(app):
    def run(statement, **values):
        with app.site.store.database.writing() as connection:
            result = connection.execute(sa.text(statement), values)
            return result.all() if result.returns_rows else None

    return run


def play(seat, turns):
    for _ in range(turns):
        pawn, ends = next(iter(seat.act("roll")["destinations"].items()))
        seat.act("move", move=f"{pawn}-{ends[0]}")


@pytest.mark.parametrize(
    "damage",
    [
        "state = 'torn'",
        "state = '[{}, {}, []]'",
        """state = replace(state, '"position":["', '"position":["zz')""",
        """state = replace(state, '"formation":"', '"formation":":')""",
        "owners = '[1]'",
        "plies = -1",
    ],
)
def test_a_bad_match_is_named_and_the_list_goes_on(app, sql, damage, caplog):
    seat = Seat(app)
    good, bad = seat.client.post(MATCHES).json["id"], seat.match["id"]
    sql(f"UPDATE creator_matches SET {damage.replace(':', chr(92) + ':')} WHERE id = :id", id=bad)
    listing = seat.client.get(MATCHES).json
    assert [[each["id"] for each in listing[key]] for key in ("matches", "damaged")] == [
        [good],
        [bad],
    ]
    for reply in seat.client.get(seat.url), seat.attempt("roll"):
        assert (reply.status_code, reply.json["code"]) == (409, "damaged")
        assert bad in reply.json["error"]
    assert bad in caplog.text
    assert seat.client.get(f"/match/{bad}").status_code == 200


def test_bytes_that_are_not_text_cost_one_match(make_app):
    store = SqlStore()
    seat = Seat(make_app(store=store))
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE creator_matches SET state = CAST(x'ff' AS TEXT)")
    assert len(seat.client.get(MATCHES).json["damaged"]) == 1


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM creator_turns WHERE ply = 1", "turn 2 is missing"),
        ("UPDATE creator_turns SET turn = '{' WHERE ply = 1", "turn 2 cannot be read"),
        ("UPDATE creator_turns SET turn = '{}' WHERE ply = 1", "turns cannot be read"),
    ],
)
def test_a_bad_turn_is_named_and_play_goes_on(app, sql, damage, fault):
    seat = Seat(app, opponent="human")
    play(seat, 6)
    sql(damage)
    for path in "/turns", "/record", "?at=1":
        reply = seat.client.get(seat.url + path).json
        assert (reply["code"], fault in reply["error"]) == ("damaged", True)
    assert len(seat.client.get(f"{seat.url}/turns?from=2").json["turns"]) == 4
    play(seat, 1)


@pytest.mark.parametrize("damage", ["torn", "[1]"])
@pytest.mark.parametrize("first", ["move", "reset"])
def test_a_bad_memory_is_set_aside(app, sql, damage, first, caplog):
    seat = Seat(app, opponent="learning", side="RED")
    ((player,),) = sql("SELECT visitor FROM creator_matches")
    sql("INSERT INTO creator_memories VALUES (:p, 'learning', 4, 1, :m)", p=player, m=damage)
    if first == "reset":
        assert seat.client.post("/api/v1/memories/learning/reset").json["empty"]
    seat.act("roll")
    assert seat.act("computer")["plies"] == 1
    ((aside,),) = sql("SELECT agent_id FROM creator_memories WHERE memory = :m", m=damage)
    assert aside.startswith("learning.damaged-")
    assert aside in caplog.text


def test_a_bad_page_entry_is_set_aside(app, sql, caplog):
    page = app.site.store.for_page("a")
    page.put("k", 1, 0)
    sql("UPDATE creator_page_entries SET value = 'torn'")
    assert (page.get("k"), page.put("k", 2, 0)) == (None, True)
    assert "a/k is damaged" in caplog.text
    assert sorted(sql("SELECT value FROM creator_page_entries")) == [("2",), ("torn",)]


def test_a_nul_in_any_text_is_no_fault_of_the_database(app, root):
    record = json.loads((root / "tests/core/data/match-v1.json").read_text())
    record |= {"turns": [], "outcome": None}
    record["players"]["RED"] = {"agent": "a\0b", "name": "c\0d"}
    seat = Seat(app)
    seat.match = seat.client.post(f"{MATCHES}/import", json=record).json
    seat.url = f"{MATCHES}/{seat.match['id']}"
    assert seat.act("resign")["outcome"]["reason"] == "resignation"
    for path in "/%00", "/%00?after=1", "?games=%00", "/%00/record":
        assert seat.client.get(MATCHES + path).status_code in {200, 400, 404}
    assert seat.client.get("/api/v1/memories/%00").status_code == 400
