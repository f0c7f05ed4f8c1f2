"""Every key and button does something, or says why not."""

import pytest

from game_page import (
    centre,
    current_match,
    drag,
    expect,
    from_menu,
    layout_faults,
    pawn_on,
    settle,
    start,
    take_help,
    tap,
)


@pytest.fixture
def slow_agent(with_plugin, tmp_path):
    """The agent `slow`, which thinks until the test is over."""
    yield with_plugin(f"""
        import time
        from pathlib import Path

        class Slow:
            def choose(self, turn):
                while not Path({str(tmp_path / "over")!r}).exists():
                    time.sleep(0.05)
                return turn.moves[0]

        @cc.hookimpl
        def creator_agents():
            return [cc.AgentSpec("slow", "Advanced, but slower", Slow)]
    """)
    (tmp_path / "over").touch()


def test_undo_and_hint_while_the_computer_thinks(visit, make_app, slow_agent):
    page = start(visit(make_app(**slow_agent)), opponent="slow", auto=True)
    page.set_viewport_size({"width": 1280, "height": 800})
    assert layout_faults(page, "#side-RED .name") == []
    for square in "e2", "e3":
        page.mouse.click(*centre(page, square))
    expect(page.locator("#status")).to_contain_text("is thinking")
    page.keyboard.press("h")
    expect(page.locator("#problem")).to_contain_text("A hint has to wait for your turn.")
    page.click("#undo")
    take_help(page)
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert current_match(page)["plies"] == 0


def test_undo_and_redo_say_when_there_is_nothing_to_do(visit, make_app):
    page = start(visit(make_app()), opponent="basic", auto=True)
    for key, text in ("u", "no move to take back"), ("y", "no move to redo"):
        page.keyboard.press(key)
        expect(page.locator("#problem")).to_contain_text(text)
    settle(page)
    tap(page, "e2", "e3")
    turns = page.locator(".ply").all_text_contents()
    assert len(turns) == 2
    page.click("#undo")
    take_help(page)
    expect(page.locator(".ply")).to_have_count(0)
    from_menu(page, "#redo")
    expect(page.locator(".ply")).to_have_text(turns)
    expect(page.locator("#redo")).to_have_attribute("aria-disabled", "true")


def test_the_keyboard_keeps_its_place(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    from_menu(page, "#auto-roll")
    tap(page, "e2", "e3")
    page.keyboard.press("h")
    expect(page.locator("#problem")).to_contain_text("Roll the die first, for a hint.")
    page.locator("#roll").press("Enter")
    expect(page.locator("#board-frame")).to_be_focused()
    page.keyboard.press("m")
    expect(page.locator("#typed-move")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#board-frame")).to_be_focused()


def press(page, key, code, **modifiers):
    page.locator(":focus").dispatch_event("keydown", {"key": key, "code": code, **modifiers})


@pytest.mark.parametrize(("f", "n", "t"), ["ате", "φντ"], ids=["Russian", "Greek"])
def test_letters_work_under_another_alphabet(visit, make_app, f, n, t):
    page = start(visit(make_app()))
    page.focus("#board-frame")
    press(page, f, "KeyF")
    expect(page.locator("#board.flipped")).to_be_visible()
    press(page, n, "KeyN")
    expect(page.locator("#cursor-speech")).to_have_text("i2, pawn: Blue")
    press(page, t, "KeyT")
    expect(page.locator(".RED > .target-fill")).to_have_count(5)


def test_a_latin_layout_goes_by_its_letters(visit, make_app):
    page = start(visit(make_app()))
    page.focus("#board-frame")
    press(page, "f", "KeyY")
    expect(page.locator("#board.flipped")).to_be_visible()


def test_a_right_click_or_escape_calls_a_drag_off(visit, make_app):
    page = start(visit(make_app(4, 4)))
    home = pawn_on(page, "h2").bounding_box()

    def right_click():
        page.mouse.down(button="right")
        page.mouse.up(button="right")

    for call_off in right_click, lambda: page.keyboard.press("Escape"):
        page.mouse.move(*centre(page, "h2"))
        page.mouse.down()
        page.mouse.move(*centre(page, "h5"), steps=2)
        call_off()
        page.mouse.move(*centre(page, "h6"))
        assert pawn_on(page, "h2").bounding_box() == home
        page.mouse.up()
        settle(page)
        assert (current_match(page)["plies"], page.locator(".selected").count()) == (0, 0)
    drag(page, "h2", "h6")
    assert current_match(page)["plies"] == 1
