import shutil

import pytest

from firefox import firefox
from game_page import LAYOUT_FAULTS, PHONE
from live_server import running

READY = '#board[aria-busy="false"]'


@pytest.mark.slow
def test_the_last_lesson_and_a_first_match_in_firefox(make_app, tmp_path):
    program = shutil.which("firefox-esr")
    if program is None:
        pytest.skip("firefox-esr is not installed")
    (profile := tmp_path / "profile").mkdir()
    with running(make_app(*[6, 1] * 6)) as port, firefox(program, profile) as tab:

        def move(*squares):
            tab.wait_for(READY)
            for square in squares:
                tab.click(f'[data-square="{square}"]')
            tab.wait_for(f'{READY} [data-at="{squares[-1]}"] .pawn.BLUE')

        def layout_faults(*parts):
            return tab.evaluate(f"({LAYOUT_FAULTS})({['#board', '#status', *parts]})")

        tab.open(f"http://127.0.0.1:{port}/learn#win", PHONE["viewport"])
        move("i5", "i8")
        assert layout_faults("#task", "#last-turn", "#next") == []
        move("m5", "j8")
        tab.click("#next")
        tab.wait_for("#match-title", "Line")
        for column in "fghij":
            move(f"{column}2", f"{column}8")
        tab.wait_for("#headline", "You win")
        assert layout_faults("#last-turn", "#climb", "#rematch") == []
        assert tab.errors == []
