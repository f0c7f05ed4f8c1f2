from contextlib import closing

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.ui import theme
from creator_frontend_web.app import create_app
from setups import play_out
from web_client import WebClient

BLUE, RED = cc.Team


def saved(player, registry):
    relaunched = cc.PlayerStore.local(registry, player.app.runner)
    with closing(relaunched.host.store):
        return relaunched.host.open(player.screen.session.match.id).state


def by_clicks(player, move):
    player.click(move.origin, move.destination)


def by_dragging(player, move):
    player.drag(player.centre(move.origin), player.centre(move.destination))


def by_keys(player, move):
    for square in move.origin, move.destination:
        player.keys("left")
        at = player.screen.hand.cursor
        rows, cols = square.row - at.row, square.col - at.col
        player.keys(
            *["down"] * rows, *["up"] * -rows, *["right"] * cols, *["left"] * -cols, "return"
        )


@pytest.mark.parametrize("way", [by_clicks, by_dragging, by_keys])
@pytest.mark.slow
def test_a_whole_match_from_the_setup_screen(sit_down, registry, way):
    player, adviser = sit_down(), registry.agents["basic"].create()
    player.keys(*"line", "return")
    assert player.table.formation.id == "shape_LINE"
    for _ in range(60):
        player.await_turn()
        if player.table.outcome:
            break
        assert saved(player, registry).pending_roll == player.table.pending_roll
        move = adviser.choose(player.table.turn())
        way(player, move)
        assert saved(player, registry).history[-1].move == move
    assert saved(player, registry).outcome.reason == "formation"
    player.keys("m")
    assert player.table.players[RED].is_human
    assert player.screen.flipped


def board_as_drawn(surface):
    """The squares' area, found from the pixels alone."""
    first, *others = pygame.mask.from_threshold(
        surface, theme.SQUARES[0], (1, 1, 1)
    ).get_bounding_rects()
    return first.unionall(others)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 600), (1013, 1400), (3840, 2160)])
def test_clicks_land_on_all_four_corners_after_a_resize(sit_down, size):
    player = sit_down(1, 1)
    player.start(red="human")
    pygame.display.set_mode(size, pygame.RESIZABLE)
    player.post(pygame.VIDEORESIZE, size=size, w=size[0], h=size[1])
    board = board_as_drawn(player.app.display.surface())
    assert board.width == board.height > min(size) / 2
    left, top, right, bottom = board.left, board.top, board.right - 1, board.bottom - 1
    for point, name in ((left, top), "a1"), ((right, top), "p1"):
        player.drag(point, point)
        assert str(player.screen.hand.selected) == name
    player.click("h2", "h3")
    player.await_turn()
    for point, name in ((left, bottom), "a16"), ((right, bottom), "p16"):
        player.drag(point, point)
        assert str(player.screen.hand.selected) == name
    player.keys("f")
    player.drag((left, top), (left, top))
    assert str(player.screen.hand.selected) == "a16"


def outlined(player):
    """The squares inside the outline: each crossing of it, along a row, goes in or out."""
    surface, board = player.app.display.surface(), player.screen.board
    colour, inside, squares = theme.PAWN[player.screen.view.position.to_move], False, []
    for square in cc.SQUARES:
        rect = board.rect(square)
        inside ^= surface.get_at((rect.left - 1, rect.top + rect.height // 5))[:3] == colour
        squares += [str(square)] * inside
    return squares


def test_desktop_and_web_outline_the_same_squares_on_every_turn(sit_down, registry, tmp_path):
    table = cc.Table(registry.formations["letter_T"], cc.Variant(), dice=cc.SeededDice(1), seed=1)
    basic = dict.fromkeys(cc.Team, registry.agents["basic"].create())
    player = sit_down()
    web = WebClient(create_app(registry, player.app.runner))
    match = web.post(
        "/api/v1/matches/import", data=play_out(table, basic, 12).record().dumps()
    ).json
    address = f"/api/v1/matches/{match['id']}"
    on_the_web = [web.get(f"{address}?at={ply}").json["target"] for ply in range(13)]
    text = web.get(f"{address}/record").text
    (tmp_path / "match.json").write_text(text)
    player.post(pygame.DROPFILE, file=str(tmp_path / "match.json"))
    player.keys("home")
    for target in on_the_web:
        player.now += 9
        player.app.step()
        assert outlined(player) == target
        player.keys("page down")
    assert on_the_web[0] != on_the_web[1]
    assert (tmp_path / "match.json").read_text() == text


@pytest.mark.slow
def test_a_refused_move_says_why_and_undo_replays_the_dice(sit_down):
    player = sit_down(3, 5, 2)
    player.start()
    player.click("h2", "h7")
    assert player.screen.refusal == "Not allowed: h2-h7 is 5 squares; you rolled 3."
    player.click("h5")
    player.await_turn()
    player.press("Undo")
    player.press("Take help")
    assert (len(player.table.history), player.table.pending_roll) == (0, 3)
    player.click("a2", "a3")
    player.await_turn()
    assert (player.table.history[1].roll, player.table.pending_roll) == (5, 2)


def test_with_automatic_rolling_off_the_die_waits(sit_down):
    player = sit_down(3, 5)
    player.start(red="human")
    player.keys("a")
    player.click("h2", "h5")
    player.now += 9
    player.app.step()
    assert player.table.pending_roll is None
    player.press("die")
    assert player.table.pending_roll == 5


def test_a_moving_pawn_leaves_no_trail(sit_down):
    player = sit_down(6, 1)
    player.start(red="human")
    player.click("a2", "a8")
    surface, midway = player.app.display.surface(), player.centre("a5")
    colours = []
    for _ in range(2):
        player.now += player.screen.session.beat * 0.49
        player.app.step()
        colours.append(surface.get_at(midway)[:3] in theme.SQUARES)
    assert colours == [False, True]


@pytest.mark.slow
def test_two_computers_can_be_watched_and_paused(sit_down, data_dir):
    player = sit_down()
    player.start(blue="learning")
    player.wait(lambda: len(player.table.history) >= 2)
    player.keys("p", "=")
    revision = player.table.revision
    player.wait(lambda: player.now > 30 + revision)
    assert (player.table.revision, player.screen.session.speed) == (revision, 2)
    player.press("Resume")
    player.wait(lambda: player.table.outcome)
    assert not (data_dir / "memories").exists()


@pytest.mark.slow
def test_hint_review_resignation_and_the_lesson_learnt(sit_down):
    player = sit_down()
    player.start(red="learning")
    for turn in range(3):
        player.await_turn()
        player.keys("h", *["tab", "return"] * (turn == 0))
        player.wait(lambda: player.screen.advice.hint)
        by_clicks(player, player.screen.advice.hint.move)
    player.await_turn()
    player.keys("x", "tab", "return")
    assert player.table.outcome == cc.Outcome(RED, "resignation")
    player.keys("v")
    player.wait(lambda: cc.Memories().load("learning"))
    assert "Review · Line · Classic" in player.reads()
    player.app.store.remember(cc.Choices("shape_LINE", "classic", "learning"))
    player.keys("escape", "n")
    player.press("journey")
    player.press("Reset its memory")
    player.keys("tab", "return")
    assert cc.Memories().load("learning") == {}


@pytest.mark.slow
def test_a_hung_agent_freezes_nothing_and_a_failed_one_can_be_replaced(sit_down, install_plugin):
    install_plugin(
        "odd",
        """
        import time

        def agent(choose):
            return type("Agent", (), {"choose": staticmethod(choose)})

        @cc.hookimpl
        def creator_agents():
            yield cc.AgentSpec("hangs", "Hangs", agent(lambda turn: time.sleep(600)))
            yield cc.AgentSpec("fails", "Fails\\0", agent(lambda turn: 1 / 0))
        """,
    )
    player = sit_down(registry=cc.discover())
    player.start(blue="fails", red="human")
    player.wait(lambda: player.screen.session.failure)
    assert "fails raised ZeroDivisionError" in str(player.screen.session.failure)
    player.press(f"Use {cc.discover().ladder()[0].name}")
    player.press("Take help")
    player.await_turn()
    player.start(blue="hangs", red="human")
    player.keys("f1")
    assert player.app.dialog.title == "Keys"
    player.post(pygame.QUIT)
    assert not player.app.running


def test_undo_in_the_computers_turn_says_what_it_took_back_and_redo_plays_it_again(sit_down):
    player = sit_down(3, 5, 2)
    player.start()
    player.click("h2", "h5")
    player.keys("u", "tab", "return")
    assert "Took back h2-h5." in player.reads()
    player.pick("Redo")
    player.await_turn()
    played = player.table.history[:]
    player.post(pygame.KEYDOWN, key=pygame.K_z, unicode="\x1a", mod=pygame.KMOD_LCTRL)
    assert player.table.history == []
    player.keys("y")
    assert (player.table.history, str(played[0])) == (played, "3 h2-h5")
    player.keys("y")
    assert "You have no move to redo." in player.reads()


@pytest.mark.slow
def test_a_hint_asks_for_the_roll_first_and_is_drawn_as_an_arrow(sit_down):
    player = sit_down(6)
    player.app.switches.toggle("auto_roll")
    player.start()
    player.keys("h")
    assert "Roll first" in player.reads()
    player.keys("space", "h", "tab", "return")
    player.wait(lambda: player.screen.advice.hint)
    move = player.screen.advice.hint.move
    start, end = (pygame.Vector2(player.centre(at)) for at in (move.origin, move.destination))
    for share in 0.3, 0.5, 0.7:
        red, green, blue, _ = player.app.display.surface().get_at(
            list(map(int, start.lerp(end, share)))
        )
        assert blue > red > green + 30


def test_the_other_sides_target_can_be_shown(sit_down):
    player = sit_down()
    player.start()
    assert player.colour_of("h9") in theme.SQUARES
    player.pick("Targets: off")
    assert player.colour_of("h9") not in theme.SQUARES
    assert sit_down().app.switches["both_targets"]


@pytest.mark.parametrize("way", ["right click", "escape"])
@pytest.mark.parametrize("screen", ["match", "lesson"])
def test_a_drag_is_called_off(sit_down, screen, way):
    player = sit_down(4)
    player.start() if screen == "match" else player.press("Learn")
    player.await_turn()
    before, end = player.screen.view.position, player.centre("h6")
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.centre("h2"), button=1)
    player.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
    if way == "escape":
        player.keys("escape")
    else:
        player.post(pygame.MOUSEBUTTONDOWN, pos=end, button=3)
    player.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert (player.screen.view.position, player.screen.hand.selected) == (before, None)
    player.drag(player.centre("h2"), end)
    assert player.screen.view.position != before
