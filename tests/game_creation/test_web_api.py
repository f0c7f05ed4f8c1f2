import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_frontend_web.app import create_app
from creator_frontend_web.serving.limits import ServerLimits
from creator_game_creation import hosted
from creator_store.store import SqlStore
from waiting import dawdle, eventually
from web_client import WebClient

GAMES = "/api/v1/matches"
SETUP = {"game": "creation", "auto": True, "size": [5, 5], "life": 5}


@pytest.fixture(scope="module")
def runner():
    with cc.AgentRunner() as shared:
        yield shared


@pytest.fixture
def start_server(registry, runner):
    apps = []

    def start(**options):
        apps.append(create_app(registry, runner, **options))
        return apps[-1]

    yield start
    for app in apps:
        app.site.close()
        app.site.store.database.close()


class Visitor:
    def __init__(self, app, name):
        self.client = WebClient(app)
        self.client.set_cookie("creator_visitor", f"visitor-{name}")

    def start(self, *seats, size=(5, 5), life=5):
        reply = self.client.post(GAMES, json={**SETUP, "size": size, "seats": seats, "life": life})
        assert reply.status_code == 201, reply.text
        return f"{GAMES}/{reply.json['id']}"

    def see(self, path):
        return self.client.get(path).json

    def accept(self, game):
        return self.client.post(f"{game}/join")

    def advance(self, game, revision):
        return self.client.post(f"{game}/computer", json={"revision": revision})

    def choose(self, game, seat, phase, choice):
        body = {"seat": seat, "phase_number": phase, "choice": choice}
        return self.client.post(f"{game}/choose", json=body)


class Meddled(SqlStore):
    """A store that runs `meddle` just before its first change."""

    def __init__(self, meddle):
        super().__init__()
        self._meddling = [meddle]

    def swap(self, *arguments, **more):
        while self._meddling:
            self._meddling.pop()()
        return super().swap(*arguments, **more)


@pytest.fixture
def people(start_server):
    app = start_server()
    return [Visitor(app, name) for name in ("ann", "bob", "cat")]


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
    assert [len(each.see(GAMES)["matches"]) for each in people] == [1, 1, 0]


@pytest.mark.parametrize(("who", "seat"), [(0, 1), (1, 0), (2, 0), (1, -1), (0, 2)])
def test_only_its_owner_acts_for_a_seat(people, game, who, seat):
    assert people[who].choose(game, seat, 0, "pass").status_code == 403


@pytest.mark.parametrize("seats", [("here", "link"), ("here", "here", "easy")])
def test_replies_are_the_same_whatever_was_chosen(people, seats):
    ann, bob, _ = people

    def replies(choice):
        game = ann.start(*seats)
        ann.choose(game, 0, 0, choice)
        seen = [bob.accept(game).json]
        # With one seat, Ann is shown her own choice.
        for each in people if seats.count("here") > 1 else people[1:]:
            seen += [each.see(game), each.see(f"{game}?after=1")]
            listed = each.see(GAMES)["matches"][:1]
            seen += [[{**entry, "updated": 0} for entry in listed]]
            seen += [each.choose(game, 0, 0, "n").json]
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


def test_a_forced_pass_is_made_with_no_request(people, game):
    ann, bob, _ = people
    ann.choose(game, 0, 0, "coast")
    view = bob.choose(game, 1, 0, "s").json
    assert ([seat["choosing"] for seat in view["seats"]], view["passing"]) == ([False, True], [0])
    assert ann.choose(game, 0, 1, "pass").status_code == 409
    assert bob.choose(game, 1, 1, "pass").json["turn"] == 2


def test_two_choices_at_once_both_count(people, game, start_server):
    ann = Visitor(start_server(store=Meddled(lambda: people[1].choose(game, 1, 0, "s"))), "ann")
    view = ann.choose(game, 0, 0, "N").json
    assert [seat["square"] for seat in view["seats"]] == [[3, 1], [3, 5]]


def test_a_long_poll_brings_the_news(people, game):
    with ThreadPoolExecutor() as pool:
        news = pool.submit(people[1].see, f"{game}?after=2")
        people[0].choose(game, 0, 0, "n")
    assert [seat["choosing"] for seat in news.result()["seats"]] == [False, True]


def test_a_restart_keeps_seats_and_pending_choices(people, game, start_server):
    people[0].choose(game, 0, 0, "n")
    view = Visitor(start_server(), "bob").choose(game, 1, 0, "s").json
    assert view["seats"][0]["text"] == "c1, 1n"


def test_previews_show_crashes_range_and_the_spheres_path(people):
    ann = people[0]
    game = ann.start("here", "here")

    def play(phase, south):
        ann.choose(game, 0, phase, south)
        ann.choose(game, 1, phase, "pass")
        return {option["text"]: option for option in ann.see(game)["options"]}

    blocks = {text for text in play(0, "n") if text.startswith("create")}
    assert blocks == {f"create {square}" for square in ("b1", "d1", "b2", "c2", "d2")}
    steers = play(1, "pass")
    assert [steers["n"][name] for name in ("square", "crashed", "damage")] == [[3, 2], True, 2]
    assert not steers["coast"]["crashed"]
    assert play(2, "coast")["will e"]["path"] == [[3, 3], [4, 3]]


def test_the_computer_answers_in_three_axes(people):
    game = people[0].start("here", "easy", size=(3, 5, 3))
    assert len(people[0].see(game)["options"]) == 27
    people[0].choose(game, 0, 0, "n")
    eventually(lambda: people[0].see(game)["phase"] == "action")


def test_computers_play_on_only_without_people_and_at_a_players_word(people, game):
    ann, _, cat = people
    computers = ann.start("easy", "easy")
    assert ann.advance(game, 2).json["code"] == "refused"
    assert cat.advance(computers, 1).status_code == 403
    assert ann.advance(computers, 1).json["phase_number"] == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"size": [4, 5]}, "odd"),
        ({"size": "5x5"}, "size"),
        ({"seats": ["here"]}, "players"),
        ({"seats": ["here", "ghost"]}, "link"),
        ({"seats": ["tutor", "here"]}, "tutor"),
        ({"life": 0}, "life"),
        ({"life": 10**309}, "life"),
        ({"life": True}, "life"),
    ],
)
def test_a_bad_setup_is_explained(people, fault, cause):
    body = {**SETUP, "seats": ["here", "easy"], **fault}
    reply = people[0].client.post(GAMES, json=body)
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_slips_are_explained_and_change_nothing(people, game):
    ann = people[0]
    assert "movement phase" in ann.choose(game, 0, 0, "will s").json["error"]
    assert ann.client.post(f"{game}/choose", data="[").status_code == 400
    assert ann.client.get(f"{game}?after=soon").status_code == 400
    assert ann.client.get(f"{GAMES}/{'0' * 20}?after=0").status_code == 404
    assert ann.see(game)["revision"] == 2


def test_a_full_store_says_so(start_server):
    ann = Visitor(start_server(limits=ServerLimits(max_matches=1)), "ann")
    ann.start("here", "here")
    reply = ann.client.post(GAMES, json={**SETUP, "seats": ["here"] * 2})
    assert (reply.status_code, "limit of 1 match" in reply.json["error"]) == (503, True)


def test_of_twenty_copies_of_advance_one_plays_and_one_worker_thinks(start_server, monkeypatch):
    app, asked, submit = start_server(), [], cc.AgentRunner.submit
    game = Visitor(app, "ann").start("easy", "hard")
    monkeypatch.setattr(
        cc.AgentRunner, "submit", lambda *job, **more: asked.append(job) or submit(*job, **more)
    )

    def advance(_):
        return Visitor(app, "ann").advance(game, 1)

    with ThreadPoolExecutor(20) as pool:
        assert (
            sorted(reply.status_code for reply in pool.map(advance, range(20)))
            == [200] + [409] * 19
        )
    assert len(asked) == 2


def test_resigning_leaves_the_others_playing_and_forgets_the_choice(people):
    ann, bob, cat = people
    game = ann.start("here", "link", "easy")
    bob.accept(game)
    ann.choose(game, 0, 0, "n")
    assert cat.client.post(f"{game}/resign").status_code == 403
    assert bob.client.post(f"{game}/resign", json={"seat": 0}).status_code == 403
    view = bob.client.post(f"{game}/resign").json
    assert (view["may_resign"], view["outcome"]) == (False, None)
    eventually(lambda: bob.see(game)["phase_number"] == 1)
    view = bob.see(game)
    assert view["log"][1]["text"] == "North resigns."
    assert bob.client.post(f"{game}/resign").status_code == 409
    assert ann.client.post(f"{game}/resign").json["outcome"] == "West wins by resignation."


def test_it_is_listed_like_any_other_match(people):
    ann = people[0]
    game = ann.start("here", "easy")
    ann.choose(game, 0, 0, "n")
    eventually(lambda: ann.see(game)["phase_number"] == 1)
    ann.client.post(GAMES)
    _, listed = ann.see(GAMES)["matches"]
    assert listed["url"] == game.replace(GAMES, "/pages/creation/games")
    assert listed["your_turn"]
    assert ann.see(f"{GAMES}?games=creation")["matches"] == [listed]
    assert ann.see(f"{GAMES}?games=")["matches"] == []
    assert ann.client.get(listed["record"]).json["format"] == "creation-game"


def test_a_pending_choice_is_shown_to_its_maker_alone(people, game):
    ann, bob, cat = people
    shared = ann.start("here", "here")
    assert ann.choose(shared, 0, 0, "n").json["pending"] is None
    for view in ann.choose(game, 0, 0, "n").json, ann.see(game):
        assert view["pending"]["label"] == "Steer north"
    others = [bob.see(game), cat.see(game), ann.see(shared)]
    assert [view["pending"] for view in others] == [None] * 3
    assert cat.see(f"{game}/turns")["turns"] == []
    with ThreadPoolExecutor() as pool:
        waiting = ann.start("here", "link")
        news = pool.submit(cat.see, f"{waiting}?after=1")
        ann.choose(waiting, 0, 0, "n")
    assert (news.result()["revision"], news.result()["pending"]) == (2, None)


def test_a_rematch_keeps_the_box_and_the_friends(people):
    ann, bob, cat = people
    game = ann.start("here", "link", size=(3, 7), life=2)
    bob.accept(game)

    def offer(visitor):
        return visitor.client.post(f"{game}/offer", json={"kind": "rematch"})

    assert offer(ann).status_code == 409
    ann.client.post(f"{game}/resign")
    assert offer(cat).status_code == 403
    assert offer(ann).json["rematch"] is None
    sequel = offer(bob).json["rematch"]
    view = bob.see(f"{GAMES}/{sequel}")
    assert (view["size"], view["you"], view["seats"][0]["life"]) == ([3, 7], 1, 2)


def test_a_computer_that_runs_out_of_time_is_named_and_can_be_asked_again(people, monkeypatch):
    ann, submit = people[0], cc.AgentRunner.submit
    game = ann.start("here", "easy")
    with monkeypatch.context() as patch:
        patch.setattr(hosted, "_SECONDS_TO_THINK", 0.01)
        patch.setattr(
            cc.AgentRunner,
            "submit",
            lambda runner, who, *_, timeout: submit(runner, who, dawdle, timeout=timeout),
        )
        ann.choose(game, 0, 0, "n")
        eventually(lambda: "Easy computer" in ann.see(game)["failure"])
    assert ann.see(game)["may_advance"]
    view = ann.advance(game, ann.see(game)["revision"]).json
    assert (view["seats"][0]["text"], view["failure"]) == ("c1, 1n", "")


def test_an_address_with_a_trailing_slash_leads_to_the_game(people, game):
    screen = game.replace(GAMES, "/pages/creation/games")
    reply = people[1].client.get(f"{screen}/", follow_redirects=True)
    assert (reply.status_code, reply.request.path) == (200, f"{screen}/")
