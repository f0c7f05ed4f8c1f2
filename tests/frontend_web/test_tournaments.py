import csv
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from creator_store import tournaments
from creator_store.store import SqlStore
from web_seat import Visitor, owner_of

REFUSED, FORBIDDEN = (409, "refused"), (403, "forbidden")


class Club:
    """An organiser's tournament, which some players have joined."""

    def __init__(self, app, *names, organiser=None, **terms):
        self.app, self.organiser = app, organiser or Visitor(app, "Org")
        terms = {"name": "Cup", "system": "round-robin", **terms}
        self.path = f"tournaments/{self.organiser.post('tournaments', **terms)['id']}"
        self.players, self.codes = {}, {}
        for name in names:
            self.join(name)

    def join(self, name):
        player = self.players[name] = Visitor(self.app)
        self.codes[name] = player.post("profile", name=name)["recovery_code"]
        return player.post(f"{self.path}/join")

    def do(self, action, **body):
        return self.organiser.post(f"{self.path}/{action}", **body)

    def refusal(self, action, **body):
        return self.organiser.refusal(f"{self.path}/{action}", **body)

    def words(self, action, **body):
        return self.organiser.client.post(f"/api/v1/{self.path}/{action}", json=body).json["error"]

    def now(self):
        return Visitor(self.app).get(self.path)

    def points(self):
        return {each["name"]: each["points"] for each in self.now()["standings"]}

    def first_board(self):
        """Pairs a round. Gives its first pairing, BLUE, RED and their match."""
        reply = self.do("next")
        pairing = next(each for each in reply["pairings"] if each["round"] == reply["round"])
        blue, red = (self.players.get(pairing[side]) for side in ("blue", "red"))
        return pairing, blue, red, (blue or red).get(f"matches/{pairing['match']}")


def test_a_played_result_counts_and_is_rated_and_the_next_round_waits_for_it(
    make_app, database_url
):
    club = Club(make_app(store=SqlStore(database_url)), "Ann", "Bob", "Cy", rated=True)
    pairing, blue, red, match = club.first_board()
    assert (match["tournament"], match["can_abort"]) == (club.now()["id"], False)
    assert blue.refusal(f"matches/{match['id']}/abort", revision=0) == REFUSED
    assert club.refusal("next") == REFUSED
    assert club.organiser.get("matches")["matches"] == []
    revision = club.now()["revision"]
    red.act(blue.move(match), "resign")
    after = club.now()
    assert after["revision"] > revision
    assert after["pairings"][0] == {**pairing, "result": "BLUE", "playing": False}
    assert [each["place"] for each in after["standings"]] == [1, 2, 2]
    assert (blue.get("profile")["games"], club.points()[pairing["blue"]]) == (1, 1)
    assert club.words("next", round=1) == "Round 1 is already paired."
    assert club.words("next", round=3) == "The round to pair is 2, not 3."
    assert club.do("next", round=2)["round"] == 2


def test_an_entered_result_is_marked_ends_the_match_changes_no_rating_and_can_be_taken_back(
    make_app,
):
    club = Club(make_app(), "Ann", "Bob", rated=True)
    pairing, blue, red, match = club.first_board()
    assert blue.refusal(f"{club.path}/result", pairing="1-1", result="BLUE") == FORBIDDEN
    entered = club.do("result", pairing=pairing["id"], result="draw")
    assert (entered["finished"], entered["pairings"][0]["entered"]) == (True, True)
    ended = blue.get(f"matches/{match['id']}")
    assert (ended["aborted"], ended["outcome"]["reason"]) == (True, "aborted")
    assert ended["finale"]["headline"] == "Result entered"
    for told in ended["status"], blue.get("matches")["matches"][0]["state"]:
        assert told.startswith("The organiser entered the result")
    assert blue.get("profile")["games"] == 0
    for _ in range(2):
        (again,) = club.do("result", pairing=pairing["id"], result=None)["pairings"]
    assert len(blue.get("matches")["matches"]) == 2
    blue.act(blue.get(f"matches/{again['match']}"), "resign")
    rating = red.get("profile")["rating"]
    club.do("result", pairing=pairing["id"], result="BLUE")
    assert (club.points()[pairing["blue"]], red.get("profile")["rating"]) == (1, rating)
    (played,) = club.do("result", pairing=pairing["id"], result=None)["pairings"]
    assert (played["result"], played["entered"], played["match"]) == ("RED", False, again["match"])


def test_an_organiser_cannot_escape_their_own_rated_match(make_app):
    club = Club(make_app(), "Ann", rated=True)
    club.players["Org"] = club.organiser
    club.do("join")
    _, blue, red, match = club.first_board()
    red.move(blue.move(match))
    assert club.refusal("result", pairing="1-1", result="draw") == REFUSED
    assert club.refusal("screen", pairing="1-1", code=club.codes["Ann"]) == REFUSED
    assert club.refusal("delete") == REFUSED


def test_a_pair_plays_at_one_screen_under_their_names_by_the_others_code(make_app):
    club = Club(make_app(), "Ann", "Bob", "Cy", rated=True)
    pairing, blue, _, match = club.first_board()
    screen = f"{club.path}/screen"
    third = next(name for name in club.players if name not in pairing.values())
    for name in pairing["blue"], third:
        assert blue.refusal(screen, pairing="1-1", code=club.codes[name]) == FORBIDDEN
    # In the organiser's browser, they could enter results.
    assert club.refusal("screen", pairing="1-1", code=club.codes[pairing["red"]]) == FORBIDDEN
    blue.post(screen, pairing="1-1", code=club.codes[pairing["red"]])
    match = blue.move(blue.move(blue.move(blue.get(f"matches/{match['id']}"))))
    assert match["names"] == {"BLUE": pairing["blue"], "RED": pairing["red"]}
    blue.act(match, "resign")
    assert (club.points()[pairing["blue"]], blue.get("profile")["games"]) == (1, 0)


def test_a_computer_fills_an_odd_place_and_its_opponent_has_no_way_out(make_app):
    club = Club(make_app(), "Ann", system="swiss", rounds=2, computer="advanced:level=1")
    pairing, ann, _, match = club.first_board()
    assert (pairing["blue"], pairing["red"]) == ("Ann", "Level 1")
    path, match = f"matches/{match['id']}", ann.move(match)
    while match["to_move"] != "BLUE":
        match = ann.get(f"{path}?after={match['revision']}")
    for action, body in ("undo", {}), ("offer", {"kind": "draw"}), ("replace", {"agent": "human"}):
        assert ann.refusal(f"{path}/{action}", revision=match["revision"], **body) == REFUSED
    assert ann.refusal(f"{path}/remove") == ann.refusal(f"{path}/delete") == REFUSED
    [waiting] = ann.get("inbox")["matches"]
    assert (waiting["id"], waiting["tournament_name"]) == (match["id"], "Cup")
    ann.act(match, "resign")
    ann.post(f"{path}/remove")
    assert club.points() == {"Level 1": 1, "Ann": 0}
    club.join("Bob")
    pairing = club.do("next")["pairings"][1]
    assert {pairing["blue"], pairing["red"]} == {"Ann", "Bob"}


def test_any_game_of_two_with_other_settings_each_round(make_app):
    sizes = [{"size": [5, 5]}, {"size": [7, 7]}]
    club = Club(make_app(), "Ann", "Bob", "Cy", game="creation", life=5, each_round=sizes)
    titles = []
    for _ in range(3):
        pairing, blue, _, match = club.first_board()
        titles.append(match["title"])
        blue.act(match, "resign")
        assert club.now()["pairings"][-2] == {**pairing, "result": "RED", "playing": False}
    assert titles[0] == titles[2] != titles[1]
    assert club.now()["finished"]
    assert Visitor(club.app, "Di").refusal(f"{club.path}/join") == REFUSED


def test_a_drawing_is_played_as_it_was_when_the_tournament_was_made(make_app):
    organiser = Visitor(app := make_app(), "Org")
    organiser.post("formations", name="Rude", grid=[[1, 1, 1]])
    (own,) = (each for each in organiser.get("catalogue")["formations"] if each["own"])
    club = Club(app, "Ann", "Bob", organiser=organiser, formation=own["id"])
    organiser.post("formations/delete", id=own["id"])
    assert club.first_board()[3]["formation"]["grid"] == own["grid"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"variant": "classic", "formation": "letter_A"}, "needs rules that end"),
        ({"opponent": "basic"}, 'leave out "opponent"'),
        ({"formaton": "letter_A"}, 'no setting "formaton"'),
        ({"each_round": [{"player": "bot.py"}]}, 'leave out "player"'),
        ({"computer": "cmd:ls"}, '"computer" is one of'),
        ({"system": "swiss"}, 'needs a number of "rounds"'),
        ({"name": " "}, "1 to 60 characters"),
        ({"game": "creation", "size": [5, 5], "life": 5, "rated": True}, "no ratings"),
    ],
)
def test_terms_that_cannot_be_played_are_refused_by_name(make_app, terms, cause):
    body = {"name": "Cup", "system": "round-robin", **terms}
    reply = Visitor(make_app(), "Org").client.post("/api/v1/tournaments", json=body)
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_who_may_do_what(make_app):
    club = Club(app := make_app(), "Ann", "Bob")
    ann, nameless, owner = club.players["Ann"], Visitor(app), owner_of(app)
    terms = {"name": "Cup", "system": "swiss", "rounds": 3}
    assert nameless.refusal("tournaments", **terms) == FORBIDDEN
    assert club.organiser.refusal("tournaments", **terms) == (409, "name_taken")
    assert ann.refusal("tournaments", **terms, players=["Bob"]) == FORBIDDEN
    assert owner.refusal("tournaments", **terms, players=["Nobody"]) == (404, "no_player")
    assert owner.post("tournaments", **terms, players=["ann", "Ann", "Bob"])["players"] == 2
    assert club.refusal("join", players=["Org"]) == club.refusal("join", roster=True) == FORBIDDEN
    for action in "join", "next", "finish", "delete":
        assert nameless.refusal(f"{club.path}/{action}") == FORBIDDEN
    assert ann.refusal(f"{club.path}/withdraw", name="Bob") == FORBIDDEN
    assert club.do("withdraw", name="Bob")["players"] == 1
    assert club.refusal("next") == REFUSED
    club.do("join", players=["Bob"])
    match = owner.post(f"{club.path}/next")["pairings"][0]["match"]
    owner.post(f"{club.path}/delete")
    assert nameless.client.get(f"/api/v1/{club.path}").json["code"] == "no_tournament"
    assert ann.get(f"matches/{match}")["aborted"]


@pytest.mark.slow
def test_the_owner_enters_the_roster_in_one_press_or_a_whole_field_by_name(make_app):
    owner, names = owner_of(app := make_app()), [f"Pupil with a long name {n}" for n in range(200)]
    owner.post("club/roster", names="\n".join(names))
    Visitor(app, "Stranger")
    club = Club(app, organiser=owner, system="swiss", rounds=3)
    assert (
        club.do("join", roster=True)["players"] == club.do("join", players=names)["players"] == 200
    )
    assert Club(app, organiser=owner, name="All").refusal("join", roster=True) == REFUSED


def test_only_the_organiser_brings_back_one_whom_they_withdrew(make_app):
    club = Club(make_app(), "Ann", "Bob", "Cy", system="swiss", rounds=3)
    ann, bob, join = club.players["Ann"], club.players["Bob"], f"{club.path}/join"
    ann.post(f"{club.path}/withdraw")
    assert [each["name"] for each in club.do("withdraw", name="Bob")["enterable"]] == ["Bob"]
    assert bob.post(f"{club.path}/withdraw")["excluded"]
    assert bob.refusal(join) == ann.refusal(join, players=["Bob"]) == FORBIDDEN
    assert club.refusal("join", players=["Ann"]) == FORBIDDEN
    assert ann.post(join)["enterable"] == []
    club.do("next")
    for _ in range(2):
        assert club.do("join", players=["Bob"])["players"] == 3
    assert not bob.post(f"{club.path}/withdraw")["excluded"]
    assert bob.post(join)["players"] == 3


@pytest.mark.parametrize(("players", "rounds"), [(1, None), (2, 1), (4, 3), (5, 5)])
def test_a_round_robin_tells_its_rounds_and_its_rules(make_app, players, rounds):
    club = Club(make_app(), *(f"Pupil {number}" for number in range(players)))
    assert (club.now()["rounds"], club.now()["rules"]) == (rounds, "Momentum")
    assert not rounds or club.do("next")["rounds"] == rounds


def test_one_who_deletes_themselves_loses_their_pairing_and_their_name(make_app):
    club = Club(make_app(), "Ann", "Bob", system="swiss", rounds=3)
    pairing, blue, _, _ = club.first_board()
    blue.post("profile/delete", name=pairing["blue"])
    assert club.points() == {pairing["red"]: 1, "A former player": 0}
    assert club.refusal("next") == REFUSED
    assert club.do("finish")["finished"]


def test_the_spreadsheet_keeps_names_as_text(make_app):
    club = Club(make_app(), "=1+1", "Zoë, B;x", "Cy", system="swiss", rounds=2)
    club.do("result", pairing=club.first_board()[0]["id"], result="draw")
    club.do("withdraw", name="Cy")
    content = club.organiser.client.get(f"/api/v1/{club.path}/standings.csv").data
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["Place", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Round 1", "Withdrawn"],
        ["1", "Cy", "1", "0", "0", "1 for a bye", "yes"],
        ["2", "'=1+1", "0.5", "0.5", "0.25", "0.5 against Zoë, B;x (entered)", ""],
        ["2", "Zoë, B;x", "0.5", "0.5", "0.25", "0.5 against =1+1 (entered)", ""],
    ]


def test_a_round_and_a_result_are_each_stored_whole_or_not_at_all(make_app, monkeypatch):
    def fail(*_):
        raise OSError

    club = Club(make_app(), "Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "add_boards", fail)
        assert club.refusal("next")[0] == 500
    assert club.players["Ann"].get("matches")["matches"] == []
    _, blue, _, match = club.first_board()
    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "note_ending", fail)
        assert blue.refusal(f"matches/{match['id']}/resign", revision=0)[0] == 500
    assert not blue.get(f"matches/{match['id']}")["outcome"]


@pytest.mark.slow
def test_of_two_servers_asked_at_once_one_pairs_the_round(make_app, database_url):
    first, second = (make_app(store=SqlStore(database_url)) for _ in range(2))
    club = Club(first, "Ann", "Bob", "Cy", "Di")
    askers = [club.organiser.copy(app) for app in (first, second)]
    for round in 1, 2, 3:
        with ThreadPoolExecutor() as threads:
            replies = threads.map(lambda each: each.refusal(f"{club.path}/next"), askers)
        assert sorted(replies) == [(200, None), REFUSED]
        assert len(club.players["Ann"].get("matches")["matches"]) == round
        for board in 1, 2:
            club.do("result", pairing=f"{round}-{board}", result="BLUE")


def test_any_games_players_are_told_of_an_entered_result(make_app):
    club = Club(make_app(), "Ann", "Bob", game="creation", life=5, size=[5, 5])
    pairing, blue, _, match = club.first_board()
    club.do("result", pairing=pairing["id"], result="RED")
    assert blue.get(f"matches/{match['id']}")["outcome"].startswith("The organiser entered")


def test_a_players_download_has_their_results(make_app, database_url):
    club = Club(make_app(store=SqlStore(database_url)), "Ann", "Bob", "Cy")
    pairing, blue, red, match = club.first_board()
    red.act(blue.move(match), "resign")
    club.do("result", pairing=pairing["id"], result="RED")
    [resting] = set(club.players.values()) - {blue, red}

    def games(player):
        with zipfile.ZipFile(io.BytesIO(player.client.get("/api/v1/profile/data").data)) as archive:
            return json.loads(archive.read("player.json"))["tournament_games"]

    game = {"tournament": "Cup", "round": 1, "bye": False, "match": match["id"]}
    assert games(blue) == [{**game, "opponent": pairing["red"], "score": 0}]
    assert games(red) == [{**game, "opponent": pairing["blue"], "score": 1}]
    assert games(resting) == [{**game, "bye": True, "match": None, "opponent": None, "score": None}]
    assert games(club.organiser) == []


@pytest.mark.slow
def test_each_reader_of_one_revision_has_their_own_language(make_app, with_plugin, tmp_path):
    (catalogue := tmp_path / "es.po").write_text(
        'msgid "A former player"\nmsgstr "Un antiguo jugador"\n\n'
        'msgid "This tournament is over."\nmsgstr "Este torneo ha terminado."\n'
    )
    spanish = with_plugin(f"""
        from pathlib import Path

        @cc.hookimpl
        def creator_languages():
            return [cc.LanguageSpec("test", "es-XX", Path({str(catalogue)!r}), name="Test")]
    """)
    club = Club(make_app(**spanish), "Ann", "Bob")
    club.do("result", pairing=club.first_board()[0]["id"], result="draw")
    club.players["Bob"].post("profile/delete", name="Bob")

    def read(language, part=""):
        headers = {"Accept-Language": language}
        return club.organiser.client.get(f"/api/v1/{club.path}{part}", headers=headers)

    for language, label, refusal in [
        ("es-XX", "Un antiguo jugador", "Este torneo ha terminado."),
        ("en", "A former player", "This tournament is over."),
    ]:
        shown = read(language).json
        labels = {each["name"]: each["label"] for each in shown["standings"]}
        assert (labels["A former player"], shown["next_refusal"]) == (label, refusal)
        assert {shown["pairings"][0][side] for side in ("blue", "red")} == set(labels)
    assert read("es-XX", "/standings.csv").data == read("en", "/standings.csv").data
