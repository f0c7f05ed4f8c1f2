import re
from concurrent.futures import Future

import pygame
import pytest

import creator_core as cc
from coached import TORN_ANALYST, blundered
from creator_frontend_pygame.ui import theme

BLUE, RED = cc.Team
# BLUE blunders on turns 3 and 7, RED on turn 6, and turn 5 has no chance.
TURNS = "3 h2-h5", "2 h15-h13", "4 a2-a6", "1 g15-g14", "2 b2-b4", "5 a15-a10", "1 a6-a7"
SHUFFLE = "1 p15-p14", "1 p2-p3", "1 p14-p15", "1 p3-p2"


def table_of(registry, turns):
    dice = cc.ScriptedDice([*(int(turn[0]) for turn in turns), *[6] * 9])
    formation, opponent = registry.formations["shape_LINE"], registry.player("basic")
    table = cc.Table(formation, cc.Variant(), red=opponent, dice=dice)
    for turn in turns:
        table.roll()
        table.play(cc.Move.parse(turn[2:]))
    return table


def review(player, turns=TURNS):
    table = table_of(player.app.registry, turns)
    table.resign(BLUE)
    player.app.play_copy(table)
    player.keys("v")
    return player.screen


def settle(player):
    screen = player.screen
    player.wait(lambda: screen.reviewer.report.is_complete and screen.explorer.analysis)
    player.rest()


@pytest.fixture
def player(sit_down, coached):
    player = sit_down(registry=coached())
    review(player)
    settle(player)
    return player


def has_colour(player, rect, colour):
    area = player.app.display.surface().subsurface(rect)
    return bool(pygame.mask.from_threshold(area, colour, (45, 45, 45)).count())


def test_a_turn_is_shown_as_its_mover_had_it_with_the_best_move_and_the_played_one(player):
    player.press("All turns")
    player.press("turn 6")
    player.press("Best moves")
    settle(player)
    screen = player.screen
    turn, best = screen.explorer.table.history[5], screen.explorer.analysis.candidates[0].move
    assert (screen.view.position, screen.view.roll) == (turn.before, 5)
    assert screen.overlay().outlined is RED
    text = player.reads()
    assert "a15-a10 was a blunder (??): a big mistake." in text
    assert text.count("Turn 6") == 1
    assert [(each.move, each.label) for each in screen.overlay().arrows] == [
        (best, ""),
        (turn.move, ""),
    ]
    assert f"{best} It looks sound." in text
    assert "40% to win a15-a10 played" in text
    played, ranked = (screen.board.rect(at) for at in (cc.Square.parse("a12"), best.destination))
    assert has_colour(player, played, theme.PLAYED)
    assert has_colour(player, ranked, theme.HINT)
    player.keys("page up")
    assert "b2-b4 was an inaccuracy (?!): a small mistake." in player.reads()


def test_any_roll_and_move_is_tried_for_either_side_and_the_match_stays_as_it_was(player):
    player.keys("v")
    stored = player.screen.session.match
    player.keys("v")
    explorer = player.screen.explorer
    player.press("roll 2")
    player.move("c2-c5")
    assert "Not allowed: c2-c5 is 3 squares; you rolled 2." in player.reads()
    player.click("c4")
    player.keys("6")
    player.move("d15-d9")
    settle(player)
    best = explorer.analysis.candidates[0].move
    player.tab_to(f"move {best}")
    assert f"{best}. It looks sound." in player.reads()
    player.keys("return")
    line = ["2 c2-c4", "6 d15-d9", f"4 {best}"]
    assert list(map(str, explorer.study.line)) == line
    player.keys("page up", "page up", "page down", "page down")
    assert list(map(str, explorer.study.line)) == line
    player.press("Stop trying moves")
    assert "Turn 1. You have a 3 to play." in player.reads()
    player.keys("escape")
    assert player.table.outcome
    assert player.app.store.host.open(stored.id).revision == stored.revision


def test_a_roll_that_allows_no_move_is_passed(sit_down, install_plugin, coached):
    install_plugin(
        "sixes",
        """
        class Sixes(cc.Variant):
            id, name = "sixes", "Sixes"

            def legal_moves(self, position, roll):
                return super().legal_moves(position, roll) if roll == 6 else cc.MoveSet.of([])

        @cc.hookimpl
        def creator_variants():
            return [Sixes()]
        """,
    )
    player = sit_down(6, registry=coached())
    player.start(variant="sixes")
    player.keys("v", "tab", "return", "p")
    assert "a 6 allows a move, so there is no pass" in player.reads()
    player.keys("1")
    player.press("Pass")
    assert "Choose a roll for Basic" in player.reads()


def test_the_review_comes_in_parts_and_is_kept(sit_down, coached):
    player = sit_down(registry=coached())
    reviewer = review(player, [*TURNS, *SHUFFLE * 5]).reviewer
    seen = set()
    player.wait(lambda: seen.add(reviewer.report.summary) or reviewer.report.is_complete)
    assert "Reviewing: 12 of 27 turns." in seen
    player.keys("l")
    text = player.reads()
    assert "You resigned. Basic played better." in text
    assert "?! Inaccuracy 1 0 ? Mistake 0 0 ?? Blunder 2 1" in text
    assert "a2-a6 ??" in text
    player.keys("v", "v")
    assert player.screen.reviewer is not reviewer
    assert player.screen.reviewer.report.is_complete


def test_mistakes_are_reached_by_keys_and_by_the_graph_which_has_gaps(player):
    explorer, graph, numbers = player.screen.explorer, player.screen.graph, []
    for key in "kkkkjj":
        player.keys(key)
        numbers.append(explorer.number)
    assert numbers == [3, 7, 6, 6, 7, 3]
    at = player.app.display.surface().get_at
    assert at(graph.point(6, 0.1))[:3] == pytest.approx(theme.GRADE["blunder"], abs=4)
    assert at(graph.point(4, 0.3))[:3] != theme.PAGE
    assert {at(graph.point(5, chance))[:3] for chance in (0.3, 0.7)} == {theme.PAGE}
    player.drag(graph.point(2), graph.point(2))
    assert explorer.number == 2


def test_without_chances_a_note_stands_in_place_of_the_graph(sit_down, coached):
    player = sit_down(registry=coached(sentence="Such games rarely end."))
    review(player)
    settle(player)
    assert player.screen.graph is None
    assert "Such games rarely end." in player.reads()
    assert "%" not in player.reads()


def test_a_failed_review_says_why_and_leaves_the_board_in_use(sit_down, coached):
    player = sit_down(registry=coached("review_turn", "hint"))
    screen = review(player)
    player.wait(lambda: screen.reviewer.failure and screen.explorer.failure)
    assert player.reads().count("The analyst could not answer") == 2
    player.move("c2-c5")
    assert screen.explorer.study.line
    player.press("Try again")
    player.wait(lambda: screen.reviewer.failure)


def test_a_live_match_waits_while_it_is_analysed(sit_down, coached):
    player = sit_down(3, registry=coached())
    player.start()
    game = player.screen
    player.keys("v", "tab", "return")
    player.move("h2-h5")
    player.keys("escape")
    assert player.screen is not game
    player.keys("escape")
    assert player.screen is game
    assert (player.table.history, player.table.pending_roll) == ([], 3)


def test_two_people_get_no_advice_until_their_match_is_over(sit_down):
    player = sit_down()
    player.start(red="human")
    assert not {"Hint", "Review"} & player.screen.controls.keys()
    player.keys("v")
    assert "There is no advice during a match between people." in player.reads()
    player.keys("x", "tab", "return")
    assert "Review" in player.screen.controls


def test_mistakes_are_retried_with_their_roll_and_any_good_move_will_do(player):
    player.press("Retry your mistakes (2)")
    assert "Turn 3: your blunder You rolled 4." in player.reads()
    player.move("a2-a6")
    player.wait(lambda: player.screen.refusal)
    assert "That is the move that you played." in player.reads()
    player.move("c2-c6")
    player.wait(lambda: player.screen.is_done)
    assert "Solved. That is a good move too." in player.reads()
    player.keys("return", "h")
    assert "Turn 7: your blunder" in player.reads()
    player.move(player.screen.shown_move)
    player.wait(lambda: player.screen.is_done)
    player.press("Back to the review")
    assert player.screen.explorer.number == 7
    assert player.app.store.host.progress.of(player.app.store.player).solved == []


@pytest.mark.slow
def test_escape_leaves_a_retry_once_the_pawn_is_put_back(player):
    review = type(player.screen)
    player.press("Retry your mistakes (2)")
    player.click(next(iter(player.screen.view.destinations)))
    player.keys("escape")
    assert "Retry 1 of 2" in player.reads()
    player.keys("escape")
    assert isinstance(player.screen, review)


def test_a_solved_retry_stays_solved_when_the_review_is_opened_again(player):
    player.keys("e", "h")
    player.move(player.screen.shown_move)
    player.wait(lambda: player.screen.is_done)
    player.keys("v", "v", "v", "e")
    assert "Retry 2 of 2" in player.reads()
    assert player.screen._retries.solved == {3: True, 7: False}


@pytest.mark.slow
def test_each_side_has_one_name_and_the_end_tells_of_the_resignation(player):
    for key in "k", "l", "end", "l":
        player.keys(key)
        settle(player)
        assert not re.search("BLUE|RED|Blue|Red", player.reads())
    assert "You resigned. You can still try moves here. Choose a roll for Basic." in player.reads()
    assert "Your chance of winning is 60%." in player.reads()


@pytest.fixture
def held_review(monkeypatch):
    """Holds a review back, until what this gives is called."""
    answer, asked, real = Future(), [], cc.Adviser.review

    def release():
        monkeypatch.setattr(cc.Adviser, "review", real)
        answer.set_result(asked[0].review().result())

    monkeypatch.setattr(cc.Adviser, "review", lambda adviser: asked.append(adviser) or answer)
    return release


@pytest.mark.parametrize(
    ("key", "words"), [("k", "got that far yet"), ("e", "finished yet"), ("g", "this turn yet")]
)
@pytest.mark.slow
def test_not_yet_is_said_only_until_the_review_is_there(sit_down, coached, held_review, key, words):
    player = sit_down(registry=coached())
    review(player)
    player.keys(key)
    player.rest()
    assert words in player.reads()
    held_review()
    settle(player)
    assert words not in player.reads()


@pytest.mark.slow
def test_the_arrows_follow_a_review_that_comes_after_them(
    sit_down, install_plugin, monkeypatch, held_review
):
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_advanced")
    install_plugin("torn", TORN_ANALYST)
    player = sit_down(registry=cc.discover())
    screen = review(player)
    player.wait(lambda: screen.explorer.analysis)
    before = screen.explorer.arrows()[0].move
    held_review()
    settle(player)
    first = screen.explorer.arrows()[0]
    assert (first.move != before, f"Better was {first.move}." in player.reads()) == (True, True)


def test_only_a_turn_of_ones_own_that_had_a_better_move_is_retried(player):
    player.keys("k", "k", "k", "g")
    assert "You can retry only your own" in player.reads()
    player.keys("page up", "g")
    assert "Turn 5: your inaccuracy" in player.reads()
    assert "Retry 2 of 3" in player.reads()


@pytest.mark.parametrize("size", [(800, 600), (480, 360), (1920, 1080), (1920, 700), (900, 1400)])
@pytest.mark.slow
def test_the_review_and_a_retry_fit_the_window(player, size):
    player.resize(size)
    window = pygame.Rect((0, 0), size)
    for key in "k", "l", "e":
        player.keys(key)
        player.wait(lambda: "Analysing" not in player.reads())
        rects = [control.rect for control in player.screen.controls.values()]
        assert all(map(window.contains, rects))
        assert player.screen.board.frame.collidelist(rects) == -1
        assert "…" not in player.reads()


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (900, 20)])
@pytest.mark.slow
def test_a_window_too_small_for_the_review_does_no_harm(player, size):
    player.resize(size)
    player.keys("k", "l", "e")
    assert player.screen.trial.team is BLUE


@pytest.mark.slow
def test_the_board_shows_the_reply_that_a_remark_speaks_of(sit_down):
    player = sit_down()
    player.app.play_copy(blundered(player.app.registry))
    player.keys("v")
    player.screen.explorer.go_to(3)
    settle(player)
    assert "After it, Basic could win at once." in player.reads()
    overlay, reply = player.screen.overlay(), cc.Move.parse("j10-j9")
    assert len(overlay.arrows) == 2 < len(ranked := player.screen.explorer.ranked())
    assert ranked[-1][0].reason.endswith("After it, Basic could win at once.")
    assert (overlay.both_targets, overlay.shows_both(player.screen.view)) == (False, True)
    assert (overlay.ringed, overlay.rival) == ((reply.destination,), reply)
    assert has_colour(player, player.screen.board.rect(reply.destination), theme.HINT)
