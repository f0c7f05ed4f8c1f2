"""What each release stored still opens. A release that adds a format adds a folder of samples."""

import json
import os
import shutil
from pathlib import Path

import pytest

import creator_core as cc
from creator_core._cli.main import main
from creator_game_creation import engine
from creator_store.handover import all_of

SAMPLES = Path(__file__).parent / "data/released/e8ab2f2"


@pytest.fixture
def opened(data_dir):
    """Gives the player's store on a release's data folder, which must then be as it was."""
    before = {}

    def open_folder(release):
        shutil.copytree(SAMPLES.parent / release / "data", data_dir, copy_function=shutil.copy)
        for number, file in enumerate(sorted(data_dir.rglob("*.json"))):
            os.utime(file, (1e9 + number,) * 2)
            before[file] = file.read_bytes(), file.stat().st_mtime
        registry = cc.discover()
        assert registry.problems == ()
        return cc.PlayerStore.local(registry, cc.AgentRunner(), pytest.fail)

    yield open_folder
    assert {f: (f.read_bytes(), f.stat().st_mtime) for f in data_dir.rglob("*.json")} == before


@pytest.mark.parametrize("release", ["e8ab2f2", "7fd28fc"])
def test_each_match_and_save_is_there_with_all_that_its_file_has(opened, data_dir, release):
    store = opened(release)
    listed = {each.updated: each.id for each in store.matches().matches}
    files = [*data_dir.glob("matches/*.json"), *data_dir.glob("creation/*.json")]
    assert len(listed) == len(files)
    for file in files:
        match, was = store.host.open(listed[file.stat().st_mtime]), json.loads(file.read_bytes())
        now = json.loads(match.game.record(match.state))
        assert {**now, "version": 0, "tags": now.get("tags", {})} == {
            "tags": {},
            **was,
            "version": 0,
        }
        assert file.stem not in match.id


def test_progress_a_review_a_clock_a_removed_match_and_an_engine(opened, data_dir):
    store = opened("7fd28fc")
    host, choices = store.host, store.choices()
    assert (choices, store.switch("muted", False)) == (
        cc.Choices("dot", "classic", "basic", "RED"),
        True,
    )
    assert [lesson.id for lesson, solved in store.lessons().items() if solved] == ["move", "jump"]
    assert store.puzzles.result(host.registry.exercises["puzzle-4fd549dd"]) is False
    assert store.tiles(choices, [store.formations.all()["dot"]])[0].beaten.id == "advanced:level=1"
    on = {each.title: host.open(each.id) for each in store.matches(games=["creator"]).matches}
    assert host.progress.of(store.player).unaided == [on["Line"].id]
    report = cc.Adviser(host, on["Dot"], store.player).kept_report()
    assert (report.is_complete, report.review.turns[0].chance) == (True, 0.7645350916694686)
    clock = on["Letter A"].clock
    assert (clock.control.id, clock.left) == ("180+3", {"BLUE": 163, "RED": 163})
    (removed,) = set(all_of(host.store.database, store.player)[0]) - {
        each.id for each in store.matches().matches
    }
    assert len(host.open(removed).state.history) == 8
    assert host.registry.agents["greedy"].name == "Greedy"


def test_a_match_record_and_its_snapshot(registry):
    (path,) = (SAMPLES / "data/matches").iterdir()
    record = cc.Record.load(path, registry.variants)
    assert (record.match.pending_roll, record.match.undone_rolls) == (5, (5, 1, 6))
    assert json.loads(record.dumps(private=True)) == {**json.loads(path.read_bytes()), "version": 2}
    stored = json.loads((SAMPLES / "snapshot.json").read_bytes())
    turns = [cc.PlayedTurn.from_json(turn, record.match.formation) for turn in stored["turns"]]
    table = cc.Table.resume(stored["snapshot"], turns, registry.variants)
    assert table.snapshot() == {**stored["snapshot"], "version": 2, "tags": {}}
    assert table.record().dumps(private=True) == record.dumps(private=True)


@pytest.mark.parametrize("release", ["e8ab2f2", "7fd28fc"])
def test_a_memory_and_what_learning_keeps_in_it(data_dir, registry, release):
    shutil.copytree(SAMPLES.parent / release / "data", data_dir, copy_function=shutil.copy)
    memory = cc.LocalStore(pytest.fail).get_memory(cc.LocalStore.PLAYER, "learning").memory
    assert memory == json.loads((data_dir / "memories/learning.json").read_bytes())["memory"]
    learning = registry.agents["learning"]
    assert learning.recall(memory) not in ("", learning.recall({}))
    assert "cannot say" not in learning.recall(memory)


def test_an_added_formation_and_a_game_of_creation_with_its_secret_choice(opened):
    store = opened("e8ab2f2")
    assert store.host.registry.formations.provider("kite") == "user_formations"
    game = store.host.open(store.matches(games=["creation"]).matches[0].id).state
    assert (game.phase_number, game.pending) == (2, {0: engine.Steer((1, 1))})


def test_an_arena_run_is_taken_up_and_not_played_again(tmp_path, monkeypatch, capsys):
    out = shutil.copytree(SAMPLES / "arena", tmp_path / "run", copy_function=shutil.copy)
    monkeypatch.setattr(cc.AgentRunner, "submit", lambda *_, **__: pytest.fail("played again"))
    options = [
        "--games",
        "2",
        "--formations",
        "letter_T",
        "--variant",
        "three-quarters",
        "--max-turns",
        "150",
    ]
    assert main(["arena", "basic", "random", *options, "--out", str(out)]) == 0
    assert "basic" in capsys.readouterr().out
    assert (out / "games.csv").read_text() == (SAMPLES / "arena/games.csv").read_text()
    now, then = (
        json.loads((each / "summary.json").read_text()) for each in (out, SAMPLES / "arena")
    )
    assert {key: now[key] for key in then} == then
