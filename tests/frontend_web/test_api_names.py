import io
import json
import time
import unicodedata
import zipfile

import pytest

import creator_core as cc
from creator_frontend_web.serving.limits import ServerLimits
from creator_store.names import checked_name, key_of
from creator_store.schema import metadata
from creator_store.store import SqlStore
from web_seat import Visitor, owner_of

LINK = {"formation": "shape_LINE", "opponent": "link"}


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


def ids(visitor):
    return {match["id"] for match in visitor.get("matches?games=all")["matches"]}


def test_a_name_is_optional_and_unique_whatever_its_case_and_spacing(app):
    ann, other = Visitor(app), Visitor(app)
    assert ann.get("profile") == {"name": None}
    assert ann.post("profile", name="  Ann   Lée ")["name"] == "Ann Lée"
    for name in (
        "ANN LÉE",
        "annlée",
        "Ann\u00a0Le\u0301e",
        "\uff21nn Lée",
        "Ann\u200dLée",
        "anonymous",
        "You",
        "computer",
    ):
        assert other.refusal("profile", name=name) == (409, "name_taken"), name
    for name in "", "  ", "x" * 49, "a\x1b[2J", "a\u202eb", "\u3164", "\u0410nn Lée", None:
        assert other.refusal("profile", name=name) == (400, "invalid"), name
    assert "recovery_code" not in ann.post("profile", name="ann lée")
    ann.post("profile", name="Ann Ли")
    ann.post("profile", name="<b>=1+1/..")
    assert other.post("profile", name="Ann Lée")["name"] == "Ann Lée"


@pytest.mark.parametrize(
    "name",
    [
        "Mia \U0001fa77",  # Newer than Python 3.11's Unicode.
        "Mia \U0001faff",  # Set aside for an emoji to come.
        "Mia \U0001f469\u200d\u2764\ufe0f\u200d\U0001f468",
        "Mia \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "Nguyễn Thị Hồng",
        "María de los Ángeles Fernández de la Torre Ruiz",
        "श्रीनिवास वेंकटराघवन लक्ष्मीनारायण त्रिवेदी",
        "क्षत्रिय सिंह",
        "น้ำผึ้ง",
        "សុខា",
        "مُحَمَّد",
    ],
)
def test_a_name_may_be_in_any_script_and_differ_by_an_emoji(name):
    assert checked_name(name) == unicodedata.normalize("NFC", name)
    assert key_of(name) != key_of("Mia")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((f"Alice{each}", "does not show") for each in "\u17b4\u2065\u00ad\u3164\U000e0061"),
        ("Alice\ud83d", "does not show"),
        *((f"Alice{each}", "private or unknown") for each in "\ue000\U000f0000\ufdd0\U00050000"),
        ("a" + "\u0301" * 31, "pile"),
        ("a\u0300\u0301\u0302\u200d\u0303\u0304", "pile"),
        ("\u0301a", "begin"),
    ],
)
def test_a_name_cannot_hide_a_character_or_spill_over_its_row(name, cause):
    with pytest.raises(cc.CreatorError, match=cause):
        checked_name(name)


@pytest.mark.slow
def test_what_the_game_calls_players_is_reserved_in_every_language(app, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr("creator_frontend_web.people.reserved._reserved", lambda _: ())
        code = Visitor(app).post("profile", name="Rojo")["recovery_code"]
        (owner := owner_of(app)).post("club/roster", names="Sur")
    for name in "AZUL", "ब्लू", "Anónimo", "la máquina", "Nivel 8", "Norte 2", "Tú", "[बॉट] Ann":
        assert Visitor(app).refusal("profile", name=name) == (409, "name_taken"), name
    assert Visitor(app).post("profile", name="Azul García")["name"] == "Azul García"
    assert Visitor(app).post("profile/sign-in", code=code)["name"] == "Rojo"
    assert owner.post("club/roster", names="Sur\nDi")["already"] == ["Sur"]


def test_names_show_in_matches_by_link_and_follow_a_rename(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    match = bob.act(ann.post("matches", **LINK), "join")
    assert (match["names"], match["prompt"]) == ({"BLUE": "Ann"}, "Waiting for Ann.")
    bob.post("profile", name="Bob")
    assert ann.get("matches")["matches"][0]["opponent"] == "Bob"
    assert ann.get(f"matches/{match['id']}/record")["players"]["RED"]["name"] == "Bob"
    assert ann.post("matches")["names"] == {}
    game = ann.post("matches", game="creation", size=[5, 5], life=5, seats=["here", "link"])
    assert bob.act(game, "join")["names"] == {"South": "Ann", "North": "Bob"}


def test_a_link_signs_one_device_in_once_with_all_that_is_the_players(app):
    ann, phone = Visitor(app, "Ann"), Visitor(app)
    match = ann.post("matches", **LINK)
    ann.post("formations", name="Mine", grid=[[1, 1]])
    ann.post("player/choices", side="RED")
    code = ann.post("profile/link")["code"]
    for path in f"/profile?code={code}", f"/api/v1/profile/sign-in?code={code}":
        phone.client.get(path)
    assert phone.post("profile/preview", code=code)["name"] == "Ann"
    assert phone.get("profile") == {"name": None}
    assert phone.post("profile/sign-in", code=code)["devices"] == 2
    assert ids(phone) == {match["id"]}
    assert phone.get("player")["choices"]["side"] == "RED"
    assert any(each["own"] for each in phone.get("catalogue")["formations"])
    assert Visitor(app).refusal("profile/sign-in", code=code) == (403, "forbidden")


def test_a_link_runs_out(app, monkeypatch):
    code, later = Visitor(app, "Ann").post("profile/link")["code"], time.time() + 601
    monkeypatch.setattr("time.time", lambda: later)
    assert Visitor(app).refusal("profile/sign-in", code=code) == (403, "forbidden")


def test_a_recovery_code_works_as_typed_until_it_is_replaced_and_is_not_stored(app):
    ann = Visitor(app)
    code = ann.post("profile", name="Ann")["recovery_code"]
    for typed in code.lower().replace("-", " ").replace("0", "o"), f"http://host/profile#{code}":
        assert Visitor(app).post("profile/sign-in", code=typed)["name"] == "Ann"
    link = ann.post("profile/link")["code"]
    with app.site.store.database.reading() as connection:
        stored = str([connection.execute(t.select()).all() for t in metadata.tables.values()])
    secrets = code, link, ann.cookies.rpartition("=")[2]
    assert not [each for each in secrets if each in stored or each.replace("-", "") in stored]
    ann.post("profile/recovery")
    assert Visitor(app).refusal("profile/sign-in", code=code) == (403, "forbidden")


def test_guesses_are_limited_even_for_one_who_drops_cookies(app):
    code, guesser = Visitor(app).post("profile", name="Ann")["recovery_code"], Visitor(app)
    statuses = [guesser.refusal("profile/preview", code=f"{n}")[0] for n in range(11)]
    assert statuses == [403] * 10 + [429]
    assert guesser.refusal("profile/sign-in", code=code) == (429, "too_many")
    for n in range(41):
        guesser.client.set_cookie("creator_visitor", f"new{n}")
        status, _ = guesser.refusal("profile/sign-in", code="wrong")
    assert status == 429


def test_if_asked_it_is_merged_and_nothing_is_lost(app):
    ann, phone, bob = Visitor(app), Visitor(app), Visitor(app)
    code = ann.post("profile", name="Ann")["recovery_code"]
    ann.post("formations", name="Mine", grid=[[1, 1]])
    ann.post("player/switches", muted=True)
    phone.post("formations", name="Mine", grid=[[1, 0, 1]])
    phone.post("player/switches", chances_bar=True)
    match = bob.act(phone.post("matches", **LINK), "join")
    phone.post("profile/sign-in", code=code, merge=True)
    match = ann.act(ann.get(f"matches/{match['id']}"), "roll")
    assert (ids(ann), match["names"]) == ({match["id"]}, {"BLUE": "Ann"})
    own = {each["name"]: each["grid"] for each in ann.get("catalogue")["formations"] if each["own"]}
    assert own == {"Mine": [[1, 1]], "Mine 2": [[1, 0, 1]]}
    assert all(ann.get("player")["switches"].values())
    phone.post("profile/sign-out")
    assert ids(phone) == set()


def test_two_named_players_never_merge(app):
    code, bob = Visitor(app).post("profile", name="Ann")["recovery_code"], Visitor(app, "Bob")
    bob.post("matches")
    assert bob.post("profile/preview", code=code) == {
        "name": "Ann",
        "current": "Bob",
        "mergeable": None,
    }
    assert bob.refusal("profile/sign-in", code=code, merge=True) == (400, "invalid")
    assert (bob.post("profile/sign-in", code=code)["name"], ids(bob)) == ("Ann", set())
    assert (bob.post("profile/sign-out"), ids(bob)) == ({"name": None}, set())
    assert bob.get("profile/work")["waiting"] is None


def test_the_first_device_can_be_signed_out_like_any_other(app):
    first, second = Visitor(app), Visitor(app)
    code = first.post("profile", name="Ann")["recovery_code"]
    match, link = first.post("matches"), first.post("profile/link")["code"]
    second.post("profile/sign-in", code=code)
    assert second.post("profile/sign-out", others=True)["devices"] == 1
    assert (first.get("profile"), ids(first)) == ({"name": None}, set())
    assert first.refusal(f"matches/{match['id']}/roll", revision=0) == (403, "forbidden")
    assert first.refusal("profile/sign-in", code=link) == (403, "forbidden")


def test_the_download_has_everything_but_an_opponents_secret(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    match = ann.post("matches")
    ann.post("formations", name="Mine", grid=[[1, 1]])
    game = bob.act(
        ann.post("matches", game="creation", size=[5, 5], life=5, seats=["here", "link"]), "join"
    )
    bob.act(game, "choose", seat=1, phase_number=0, choice=game["options"][0]["text"])
    archive = zipfile.ZipFile(io.BytesIO(ann.client.get("/api/v1/profile/data").data))
    files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    assert (files["player.json"]["name"], len(files)) == ("Ann", 4)
    assert files[f"matches/{match['id']}.json"]["format"] == "creator-match"
    assert files[f"matches/{game['id']}.json"]["view"]["pending"] is None


def test_deleting_leaves_only_what_opponents_played(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    alone = ann.post("matches")
    match = bob.act(ann.post("matches", **LINK, rated=True), "join")
    for player in ann, bob:
        match = player.move(match)
    assert ann.refusal("profile/delete", name="Bob") == (400, "invalid")
    assert ann.post("profile/delete", name="ann") == {"name": None}
    assert ann.client.get(f"/api/v1/matches/{alone['id']}").status_code == 404
    match = bob.get(f"matches/{match['id']}")
    assert (match["outcome"]["winner"], match["names"], ids(ann)) == ("RED", {"RED": "Bob"}, set())
    [result] = bob.get("players?name=bob")["results"]
    assert (result["opponent"], result["score"]) == (None, 1)
    assert Visitor(app, "Ann").get("profile")["games"] == 0


def test_the_owner_renames_recovers_and_removes(app, command, database_url, monkeypatch):
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    ann, _ = Visitor(app, "Rude"), Visitor(app, "Bob")
    assert command("players", "rename", "rude", "BOB").returncode == 2
    assert command("players", "rename", "rude", "Ann").stdout == "Rude is now Ann.\n"
    assert [each["id"] for each in json.loads(command("players", "--json").stdout)] == [
        "Ann",
        "Bob",
    ]
    code = command("players", "recover", "Ann").stdout.split()[-1]
    assert Visitor(app).post("profile/sign-in", code=code)["name"] == "Ann"
    assert command("players", "remove", "Ann").returncode == 0
    assert (ann.get("profile"), "Ann" in command("players").stdout) == ({"name": None}, False)
    assert "no player" in command("players", "remove", "Ann").stderr


def test_names_have_a_limit(make_app):
    app = make_app(limits=ServerLimits(max_names=1))
    Visitor(app, "Ann")
    assert Visitor(app).refusal("profile", name="Bob") == (503, "full")
