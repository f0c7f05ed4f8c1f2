import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_frontend_web.sql.store import SqlStore
from creator_game_creation.web.app import create_app


@pytest.fixture
def open_store(tmp_path):
    stores = []

    def connect():
        stores.append(SqlStore(f"sqlite:///{tmp_path / 'web.sqlite3'}"))
        return stores[-1].for_page("creation")

    yield connect
    for store in stores:
        store.database.close()


class Visitor:
    def __init__(self, store, name):
        self.client = create_app(store).test_client()
        self.client.environ_base["creator.visitor"] = f"visitor-{name}"

    def start(self, *seats, size=(5, 5), life=5):
        reply = self.client.post("/api/games", json={"size": size, "seats": seats, "life": life})
        assert reply.status_code == 201, reply.text
        return f"/api/games/{reply.json['id']}"

    def see(self, path):
        return self.client.get(path).json

    def accept(self, game):
        return self.client.post(f"{game}/accept")

    def choose(self, game, seat, phase, choice):
        body = {"seat": seat, "phase_number": phase, "choice": choice}
        return self.client.post(f"{game}/choose", json=body)


class Meddled:
    """A store that runs `meddle` just before its first write."""

    def __init__(self, store, meddle):
        self.get, self.wait, self._put, self._meddling = store.get, store.wait, store.put, [meddle]

    def put(self, *arguments):
        while self._meddling:
            self._meddling.pop()()
        return self._put(*arguments)


@pytest.fixture
def people(open_store):
    store = open_store()
    return [Visitor(store, name) for name in ("ann", "bob", "cat")]


@pytest.fixture
def game(people):
    """Ann is south, and Bob north."""
    path = people[0].start("here", "link")
    assert people[1].accept(path).status_code == 200
    return path


def test_only_accepting_takes_a_seat_and_later_visitors_watch(people):
    ann, bob, cat = people
    game = ann.start("here", "link")
    assert cat.see(game)["may_accept"]
    assert ann.accept(game).status_code == 409
    assert bob.accept(game).json["chooser"] == 1
    assert "taken" in cat.accept(game).json["error"]
    assert (cat.see(game)["may_accept"], cat.see(game)["options"]) == (False, [])
    assert [len(each.see("/api/games")["games"]) for each in people] == [1, 1, 0]


@pytest.mark.parametrize(("who", "seat"), [(0, 1), (1, 0), (2, 0), (1, -1), (0, 2)])
def test_only_its_owner_acts_for_a_seat(people, game, who, seat):
    assert people[who].choose(game, seat, 0, "pass").status_code == 403


@pytest.mark.parametrize("seats", [("here", "link"), ("here", "here", "easy")])
def test_replies_are_the_same_whatever_was_chosen(people, seats):
    ann, bob, _ = people

    def replies(choice):
        game = ann.start(*seats)
        seen = [ann.choose(game, 0, 0, choice).json, bob.accept(game).json]
        for each in people:
            seen += [each.see(game), each.see(f"{game}?after=1")]
            seen += [each.see("/api/games")["games"][:1], each.choose(game, 0, 0, "n").json]
        return json.dumps(seen).replace(game.rpartition("/")[2], "ID")

    text = replies("n")
    assert text == replies("pass") == replies("sw")
    assert "visitor-" not in text
    assert "seed" not in text


def test_a_double_click_is_refused(people, game):
    ann, bob, _ = people
    assert [ann.choose(game, 0, 0, "pass").status_code for _ in range(2)] == [200, 409]
    assert [bob.choose(game, 1, 0, "pass").status_code for _ in range(2)] == [200, 409]
    assert bob.see(game)["chooser"] == 1


def test_two_choices_at_once_both_count(people, game, open_store):
    ann = Visitor(Meddled(open_store(), lambda: people[1].choose(game, 1, 0, "s")), "ann")
    view = ann.choose(game, 0, 0, "N").json
    assert [seat["square"] for seat in view["seats"]] == [[3, 1], [3, 5]]


def test_a_long_poll_brings_the_news(people, game):
    with ThreadPoolExecutor() as pool:
        news = pool.submit(people[1].see, f"{game}?after=2")
        people[0].choose(game, 0, 0, "n")
    assert [seat["choosing"] for seat in news.result()["seats"]] == [False, True]


def test_a_restart_keeps_seats_and_pending_choices(people, game, open_store):
    people[0].choose(game, 0, 0, "n")
    view = Visitor(open_store(), "bob").choose(game, 1, 0, "s").json
    assert view["seats"][0]["text"] == "c1, 1n"


def test_previews_show_crashes_range_and_the_spheres_path(people):
    ann = people[0]
    game = ann.start("here", "here")

    def play(phase, south):
        ann.choose(game, 0, phase, south)
        view = ann.choose(game, 1, phase, "pass").json
        return {option["text"]: option for option in view["options"]}

    blocks = {text for text in play(0, "n") if text.startswith("create")}
    assert blocks == {f"create {square}" for square in ("b1", "d1", "b2", "c2", "d2")}
    steers = play(1, "pass")
    assert [steers["n"][name] for name in ("square", "crashed", "damage")] == [[3, 2], True, 2]
    assert not steers["coast"]["crashed"]
    assert play(2, "coast")["will e"]["path"] == [[3, 3], [4, 3]]


def test_the_computer_answers_in_three_axes(people):
    game = people[0].start("here", "easy", size=(3, 5, 3))
    assert len(people[0].see(game)["options"]) == 27
    assert people[0].choose(game, 0, 0, "n").json["phase"] == "action"


def test_computers_play_on_only_without_people_and_at_a_players_word(people, game):
    ann, _, cat = people
    computers, body = ann.start("easy", "easy"), {"phase_number": 0}
    assert ann.client.post(f"{game}/advance", json=body).status_code == 403
    assert cat.client.post(f"{computers}/advance", json=body).status_code == 403
    assert ann.client.post(f"{computers}/advance", json=body).json["phase_number"] == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"size": [4, 5]}, "odd"),
        ({"size": "5x5"}, "size"),
        ({"seats": ["here"]}, "players"),
        ({"seats": ["here", "ghost"]}, "link"),
        ({"life": 0}, "life"),
        ({"life": True}, "life"),
    ],
)
def test_a_bad_setup_is_explained(people, fault, cause):
    body = {"size": [5, 5], "seats": ["here", "easy"], "life": 5, **fault}
    reply = people[0].client.post("/api/games", json=body)
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_slips_are_explained_and_change_nothing(people, game):
    ann = people[0]
    assert "movement phase" in ann.choose(game, 0, 0, "will s").json["error"]
    assert ann.client.post(f"{game}/choose", data="[").status_code == 400
    assert ann.client.get(f"{game}?after=soon").status_code == 400
    assert ann.client.get(f"/api/games/{'0' * 20}?after=0").status_code == 404
    assert ann.see(game)["revision"] == 2


def test_a_full_store_says_so(open_store):
    def refuse():
        raise cc.CreatorError("No room.")

    client = Visitor(Meddled(open_store(), refuse), "ann").client
    reply = client.post("/api/games", json={"size": [5, 5], "seats": ["here"] * 2, "life": 5})
    assert (reply.status_code, reply.json) == (503, {"error": "No room."})
