"""What a person may do during a run: press Ctrl-C, or open its files."""

import contextlib
import csv
import json
import sys

import pytest

from creator_arena.folder import RunFolder
from creator_core._cli.main import main
from interrupts import STALL, ctrl_c_during_stall

LINE = "random random --games 6 --jobs 1 --max-turns 2"


@pytest.fixture
def spreadsheet(monkeypatch):
    """A context in which a file can be read, and neither written nor replaced."""

    @contextlib.contextmanager
    def show(path):
        if sys.platform == "win32":
            import _winapi

            share_read = 1
            handle = _winapi.CreateFile(
                str(path), _winapi.GENERIC_READ, share_read, 0, _winapi.OPEN_EXISTING, 0, 0
            )
            try:
                yield
            finally:
                _winapi.CloseHandle(handle)
            return
        kind = type(path)
        real_open, real_replace = kind.open, kind.replace

        def refuse(target):
            if target == path:
                raise PermissionError(13, "Permission denied")

        def guarded_open(self, mode="r", *args, **options):
            if "r" not in mode:
                refuse(self)
            return real_open(self, mode, *args, **options)

        with monkeypatch.context() as patch:
            patch.setattr(kind, "open", guarded_open)
            patch.setattr(kind, "replace", lambda self, to: refuse(to) or real_replace(self, to))
            yield

    return show


def listed(folder):
    rows = csv.DictReader((folder / "games.csv").read_text().splitlines())
    return [int(row["game"]) for row in rows]


def test_ctrl_c_does_not_wait_for_the_game(tmp_path, monkeypatch, capsys):
    monkeypatch.syspath_prepend(tmp_path / "restored-afterwards")
    bot = tmp_path / "slow.py"
    bot.write_text(STALL.format(folder=str(tmp_path)) + "class Slow: choose = stall", "utf-8")
    with ctrl_c_during_stall(tmp_path):
        assert main(["arena", f"{bot}:Slow", "random", "--jobs=1", "--move-timeout=600"]) == 130
    assert "Stopped after 0 games" in capsys.readouterr().err


@pytest.mark.parametrize("closed_after", [4, 6])
def test_the_csv_catches_up_once_it_is_closed(
    arena, spreadsheet, tmp_path, monkeypatch, closed_after
):
    list_game, shown = RunFolder.list_game, contextlib.ExitStack()

    def list_and_look(folder, game, result):
        list_game(folder, game, result)
        if game.number == 2:
            shown.enter_context(spreadsheet(tmp_path / "games.csv"))
        if game.number == closed_after:
            assert listed(tmp_path) == [1, 2]
            shown.close()

    monkeypatch.setattr(RunFolder, "list_game", list_and_look)
    with shown:
        arena(LINE, "--out", tmp_path)
    assert listed(tmp_path) == [1, 2, 3, 4, 5, 6]


def test_a_csv_that_stays_open_does_not_cost_the_report(arena, spreadsheet, tmp_path, capfd):
    arena(LINE, "--out", tmp_path)
    (tmp_path / "report.html").unlink()
    (tmp_path / "games.csv").write_text("game\n1\n")
    with spreadsheet(tmp_path / "games.csv"):
        assert main(["arena", *LINE.split(), "--out", str(tmp_path)]) == 0
    assert "games.csv is out of date" in capfd.readouterr().err
    assert (tmp_path / "report.html").exists()
    arena(LINE, "--out", tmp_path)
    assert listed(tmp_path) == [1, 2, 3, 4, 5, 6]


def test_results_that_cannot_be_kept_are_still_printed(arena, spreadsheet, tmp_path, capfd):
    summary = arena(LINE, "--out", tmp_path)
    with spreadsheet(tmp_path / "summary.json"):
        assert main(["arena", *LINE.split(), "--out", str(tmp_path), "--json"]) == 2
    output = capfd.readouterr()
    assert json.loads(output.out) == summary
    assert "(summary.json)" in output.err
