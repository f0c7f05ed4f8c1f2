"""`creator variants measure` gives a third party's variant its outlook."""

import json
import shutil
import sys

import playability
import pytest
from attrs import evolve

import creator_core as cc
from creator_core._cli import measuring
from creator_core._rules.figures import kept_file
from creator_core._rules.variant import fingerprint_of
from creator_frontend_web.app import create_app
from interrupts import STALL, ctrl_c_during_stall
from projects import install_project
from web_seat import Visitor

COMMAND = "`creator variants measure house`"
DRAWING = cc.Formation.from_grid("bar", "Bar", ["####"])
HOUSE = """
import os

class House(cc.Variant):
    id, name = "house", "House"

    def outcome(self, position):
        return cc.Outcome(None, "time") if position.turn_count >= 2 else None

@cc.hookimpl
def creator_variants():
    return [House()]
"""


@pytest.fixture
def on_the_line(monkeypatch):
    """One formation of the 53, to be quick."""
    monkeypatch.setattr(measuring, "standard_formations", lambda r: [r.formations["shape_LINE"]])


@pytest.fixture
def house(install_plugin, tmp_path):
    """The folder that it is installed in."""
    install_plugin("house", HOUSE)
    return tmp_path / "site-house"


def keep_figures(lengths=(50,) * 20):
    """As if House had been measured, with such games on every formation."""
    registry = cc.discover()
    variant = registry.variants["house"]
    series = [evolve(each, lengths=list(lengths)) for each in measuring.plan(variant, registry)]
    cc.write_atomically(kept_file("house"), measuring.file_text(series, fingerprint_of(variant)))


def outlook():
    return cc.discover().variants["house"].outlook(DRAWING, searching=True)


def played(lengths, most):
    series = measuring.Series("greedy", DRAWING, ("a", "a"))
    while series.games_left(most):
        series.lengths.append(lengths[len(series.lengths)])
    return series


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        ([None] * 100, (6, 0, 0, None)),
        ([50, 300, None, None, 300] * 20, (20, 4, 12, 300)),
        ([201] * 5 + [200] * 95, (100, 95, 100, 200)),
    ],
)
def test_only_the_games_that_were_played_are_counted(lengths, expected):
    assert tuple(played(lengths, 100).result().values()) == expected


@pytest.mark.parametrize(("unfinished", "verdict"), [(2, True), (3, False)])
def test_rules_always_end_if_18_of_20_games_did_on_every_formation(unfinished, verdict):
    worst = played([None] * unfinished + [400] * 20, 20)
    assert measuring.always_ends([played([50] * 20, 20), worst]) is verdict


@pytest.mark.slow
def test_the_scaffolded_variant_is_rated_and_in_tournaments_once_it_is_measured(
    command, on_the_line, tmp_path, monkeypatch, data_dir, request
):
    monkeypatch.chdir(tmp_path)
    assert command("new-plugin", "variant", "house").returncode == 0
    install_project(tmp_path / "house", tmp_path / "site", monkeypatch)
    request.addfinalizer(lambda: sys.modules.pop("creator_plugin_house"))
    app = create_app(cc.discover(), runner := cc.AgentRunner())
    rules = {"variant": "house", "formation": "shape_LINE"}
    asked = {
        "matches": {**rules, "opponent": "link", "rated": True},
        "tournaments": {**rules, "name": "Cup", "system": "round-robin"},
    }
    try:
        ann = Visitor(app, "Ann")
        for path, body in asked.items():
            refused = ann.client.post(f"/api/v1/{path}", json=body)
            assert (refused.status_code, COMMAND in str(refused.json)) == (400, True)
        measured = command("variants", "measure", "house", "--jobs", 1)
        assert "40 of 40 games (100%)" in measured.stderr
        assert measured.stdout.endswith("used in a tournament, on every formation.\n")
        # The server has not been restarted.
        assert ann.post("matches", **asked["matches"])["rated"]
        assert ann.post("tournaments", **asked["tournaments"])["id"]
    finally:
        app.site.close()
        runner.close()
        app.site.store.database.close()

    assert command("backup", "all.zip").returncode == 0
    shutil.rmtree(data_dir)
    assert outlook().verdict == "unknown"
    assert command("restore", "all.zip").returncode == 0
    assert outlook().verdict == "quick"
    source = tmp_path / "house/src/creator_plugin_house/__init__.py"
    source.write_text(source.read_text().replace("roll == 6", "roll == 5"))
    assert outlook().verdict == "unknown"


@pytest.mark.slow
def test_the_shipped_figures_are_what_the_command_finds(command, on_the_line, registry, tmp_path):
    line, momentum = str(registry.formations["shape_LINE"]), registry.variants["momentum"]
    assert command("variants", "measure", "momentum", "--out", tmp_path).returncode == 0
    shipped = json.loads(playability.measurements_file(momentum).read_bytes())
    found = json.loads((tmp_path / "momentum.json").read_bytes())
    # The greedy player is the published one, which never changes. Level 6 may be improved.
    assert found.pop("formations")[line]["greedy"] == shipped.pop("formations")[line]["greedy"]
    assert found == shipped


def with_a_hook(body):
    """House, which runs `body` as each game begins, and counts them in a file."""
    return f"""{HOUSE}
def start(self, formation):
    with open(os.environ["GAMES_FILE"], "a") as file:
        file.write("x")
        count = file.tell()
    {body}
    return cc.Variant.start(self, formation)
House.start = start
"""


@pytest.mark.slow
def test_ctrl_c_loses_no_game(command, on_the_line, install_plugin, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMES_FILE", str(games := tmp_path / "games"))
    stall = STALL.format(folder=str(tmp_path))
    install_plugin("house", stall + with_a_hook("if count == 8: stall()"))
    with ctrl_c_during_stall(tmp_path):
        stopped = command("variants", "measure", "house", "--jobs", 1)
    assert (stopped.returncode, outlook().verdict) == (130, "unknown")
    assert "goes on after these 7 games" in stopped.stderr
    rows = json.loads(command("variants", "measure", "house", "--json", "--jobs", 1).stdout)
    assert [(row["games"], row["ended"]) for row in rows] == [(20, 20)] * 2
    again = command("variants", "measure", "house", "--out", tmp_path / "out")
    assert "has not changed" in again.stderr
    assert games.stat().st_size == 40 + 1
    assert (tmp_path / "out/house.json").read_bytes() == kept_file("house").read_bytes()


@pytest.mark.slow
def test_a_variant_that_fails_is_named_with_the_cause(command, install_plugin):
    install_plugin("house", HOUSE.replace(">= 2", ">= 1 / 0"))
    failed = command("variants", "measure", "house", "--jobs", 1)
    assert failed.returncode == 2
    assert "house cannot be measured" in failed.stderr
    assert "letter_A raised ZeroDivisionError" in failed.stderr


@pytest.mark.slow
def test_rules_that_can_stall_are_rated_only_where_95_of_100_games_end_in_time(
    command, install_plugin, monkeypatch
):
    ids = "shape_LINE", "letter_A"
    monkeypatch.setattr(measuring, "standard_formations", lambda r: [r.formations[i] for i in ids])
    monkeypatch.setattr(measuring, "AGENTS", dict.fromkeys(measuring.AGENTS, "random"))
    install_plugin("house", HOUSE.replace(">= 2", '>= 2 and position.formation.id != "letter_A"'))
    measured = command("variants", "measure", "house", "--jobs", 1)
    assert measured.stdout.endswith("in a tournament, on shape_LINE.\n")
    registry = cc.discover()
    game, variant = (
        registry.games["creator"].create(registry, None, None),
        registry.variants["house"],
    )
    formations = *map(registry.formations.get, ids), DRAWING
    line, *others = (game.rating_refusal(cc.Table(each, variant)) for each in formations)
    assert (line, [each.endswith("choose momentum") for each in others]) == ("", [True, True])
    assert "100 of 100 games" in variant.outlook(formations[0], searching=True).description


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["plugin_house.py", "house-1.0.dist-info/METADATA", "aid.py"])
def test_figures_go_stale_with_the_code_or_the_version(house, changed):
    (house / "aid.py").write_text("ROLL = 1.0\n")
    (house / "house-1.0.dist-info/RECORD").write_text("aid.py,,\n")
    assert outlook().description == f"{cc.Outlook().description} The owner can run {COMMAND}."
    keep_figures()
    assert outlook().verdict == "quick"
    before = (house / changed).read_text()
    (house / changed).write_text(before.replace("1.0", "1.1").replace(">= 2", ">= 3"))
    assert outlook().verdict == "unknown"
    assert "have changed" in outlook().description
    assert COMMAND in outlook().description
    (house / changed).write_text(before, newline="\r\n")
    assert outlook().verdict == "quick"


def test_it_is_recommended_where_it_ends_and_neither_classic_nor_momentum_will_do(house):
    def recommended(*disable):
        registry = cc.discover(disable=disable)
        return registry.rules_for(DRAWING, cc.RECOMMENDED, "human", "human").variant.id

    assert recommended("variants_builtin") == "classic"
    keep_figures([None] * 6)
    assert recommended("variants_builtin") == "classic"
    keep_figures()
    assert (recommended("variants_builtin"), recommended()) == ("house", "momentum")


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [("{", ""), ('"games": 20', '"games": 0'), ("50.0", "NaN"), ('"suggestion"', '"other"')],
)
def test_damaged_figures_are_no_figures(house, sound, damaged):
    keep_figures()
    kept_file("house").write_text(kept_file("house").read_text().replace(sound, damaged))
    assert outlook().verdict == "unknown"
    assert "cannot be read" in outlook().description


def test_a_newer_creators_figures_are_left_as_they_are(house, command):
    cc.write_atomically(kept_file("house"), '{"version": 2}')
    refused = command("variants", "measure", "house")
    assert (refused.returncode, "newer Creator" in refused.stderr) == (2, True)
    assert (outlook().verdict, kept_file("house").read_text()) == ("unknown", '{"version": 2}')


def test_what_needs_no_measuring_or_cannot_have_it_is_said_at_once(house, command, monkeypatch):
    classic = command("variants", "measure", "classic")
    assert "comes with its measurements" in classic.stderr
    assert "cannot be rated" in classic.stdout
    assert "Did you mean house?" in command("variants", "measure", "hous").stderr
    no_folder = command("variants", "measure", "house", "--out", house / "plugin_house.py")
    assert "--out needs a folder" in no_folder.stderr
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_advanced")
    assert "needs the plugins" in command("variants", "measure", "house").stderr
