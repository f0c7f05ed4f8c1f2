import creator_core as cc
from creator_frontend_pygame.ui import theme


def solve(player):
    while not player.screen.trial.solved:
        assert " ".join(player.screen.task.text.split()) in player.reads()
        move = player.screen.trial.solutions()[0]
        player.click(move.origin, move.destination)
        player.rest()


def test_the_lessons_are_played_on_the_board_and_lead_to_a_first_match(sit_down, registry):
    player = sit_down()
    player.app.store.remember(cc.Choices("letter_A", "momentum", "human", "RED"))
    player.press("Learn")
    for lesson in registry.lessons():
        assert player.screen.exercise == lesson
        solve(player)
        assert lesson.tasks[-1].praise in player.reads()
        if lesson == registry.lessons()[-1]:
            assert player.colour_of(player.screen.view.target[0]) == theme.GOLD
            assert player.heard[-1] == "win"
        player.keys("return")
    assert player.table.formation.id == cc.Choices.first(registry).formation
    assert player.table.players[cc.Team.RED].name == registry.ladder()[0].name
    assert all(player.app.store.lessons().values())


def test_a_wrong_move_is_explained_and_tried_again(sit_down):
    player = sit_down()
    player.press("Learn")
    before = player.screen.view.position
    player.click("a2", "a12")
    assert "Not allowed: a2-a12 is 10 squares" in player.reads()
    assert player.screen.view.position == before
    player.press("Show me")
    move = player.screen.shown_move
    player.drag(player.centre(move.origin), player.centre(move.destination))
    assert player.screen.trial.moves == [move]
    assert "Not allowed" not in player.reads()


def test_lessons_are_skipped_resumed_and_replayed(sit_down, registry):
    first, second, *_, last = registry.lessons()
    player = sit_down()
    player.press("Learn")
    solve(player)
    player.press("Next lesson")
    player.press("Skip")
    again = sit_down()
    assert f"1 of {len(registry.lessons())} lessons done" in again.reads()
    again.tab_to("Learn")
    again.keys("return")
    assert again.screen.exercise == second
    again.press(f"lesson {first.id}")
    assert again.screen.task == first.tasks[0]
    again.tab_to(f"lesson {last.id}")
    again.keys("return", "page down")
    assert again.table.history == []


def test_a_double_click_presses_only_what_its_first_half_did(sit_down, registry):
    player = sit_down()
    player.press("Learn")
    solve(player)
    point = player.screen.controls["Next lesson"].rect.move(30, 0).center
    for _ in range(2):
        player.drag(point, point)
    assert player.screen.control_at(point) == "Skip"
    assert player.screen.exercise == registry.lessons()[1]
    player.rest()
    for _ in range(2):
        player.drag(point, point)
    assert player.screen.exercise == registry.lessons()[3]
