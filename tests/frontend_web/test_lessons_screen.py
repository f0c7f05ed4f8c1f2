"""The lessons, on the smallest phone."""

import re

import pytest

import creator_core as cc
from game_page import PHONE, drag, expect, layout_faults, pawn_on, settle, touch


@pytest.fixture
def device():
    return PHONE


def learn(page, lesson=""):
    page.goto(f"{page.url}learn{lesson}")
    settle(page)
    return page


def wordiest_mistake(attempt):
    """Of the moves between the squares that a task names, the one with the longest explanation."""
    named = sorted({"a1", "b14", *re.findall(r"[a-p]\d+", repr(attempt.task))})
    own = set(map(str, attempt.view.position.pawns(attempt.team)))
    moves = [cc.Move.parse(f"{a}-{b}") for a in named for b in named if a in own and b not in own]
    texts = {move: attempt.play(move).text for move in moves if move not in attempt.solutions()}
    return max(texts.items(), key=lambda item: len(item[1]))


def test_every_lesson_is_in_view_from_its_worst_mistake_to_a_first_match(visit, make_app, registry):
    page = learn(visit(make_app()))
    for lesson in registry.lessons():
        expect(page.locator("h1")).to_contain_text(lesson.name)
        attempt = cc.Attempt(lesson, registry.variants)
        while task := attempt.task:
            parts = ["h1", "#board", "#status", "#next"]
            reply = ["#last-turn"] if attempt.moves else []
            wrong, explanation = wordiest_mistake(attempt)
            touch(page, *str(wrong).split("-"))
            expect(page.locator("#problem")).to_have_text(explanation)
            assert layout_faults(page, *parts, *reply, "#task", "#problem") == []
            right = attempt.solutions()[0]
            touch(page, *str(right).split("-"))
            attempt.play(right)
            expect(page.locator("#praise")).to_have_text(task.praise)
            following = [] if attempt.solved else ["#task", "#last-turn"]
            assert layout_faults(page, *parts, "#praise", *following) == []
        expect(page.locator(".lit")).to_have_count(5 if attempt.view.outcome else 0)
        page.tap("#next.primary")
    expect(page.locator("#side-RED .name")).to_have_text(registry.ladder()[0].name)
    expect(page.locator("#status")).to_contain_text("Your turn")


def test_lessons_are_skipped_replayed_and_resumed(visit, make_app, findings):
    page = visit(make_app())
    home = page.url
    learn(page).get_by_role("button", name="Skip").tap()
    expect(page.locator("h1")).to_have_text("2/7 · Jump")
    drag(page, "g3", "g8")
    found = findings(page)
    page.get_by_role("button", name="Start again").tap()
    expect(pawn_on(page, "g3")).to_be_visible()
    page.go_back()
    expect(page.locator("h1")).to_contain_text("1/7")
    touch(page, "h2", "h6")
    found += findings(page)
    touch(page, "h6", "j8")

    page.goto(home)
    learn(page, "#no-such-lesson")
    expect(page.locator("h1")).to_contain_text("3/7")
    page.tap("#menu")
    expect(page.get_by_role("img", name="Solved")).to_have_count(2)
    found += findings(page)
    page.get_by_role("link", name="Shared squares").tap()
    expect(page.locator(".target-fill.shared")).to_have_count(4)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert found == []


def test_a_learner_who_is_stuck_is_helped(visit, make_app, findings):
    page = learn(visit(make_app()))
    touch(page, "h6")
    expect(page.locator("#problem")).to_contain_text("First pick one of your blue pawns")
    for arrows in 0, 0, 1:
        touch(page, "a2", "a3")
        expect(page.locator(".arrow")).to_have_count(arrows)
    assert findings(page) == []
    touch(page, "h2", "h6")
    expect(page.locator(".arrow")).to_have_count(0)
    page.get_by_role("button", name="Show me").tap()
    expect(page.locator(".arrow")).to_have_count(1)
    expect(page.locator("#advice")).to_have_text("Move h6 to j8.")


def test_a_lesson_by_keyboard_leads_to_the_next(visit, make_app):
    page = learn(visit(make_app()), "#jump")
    for key in ["b", "ArrowLeft", "ArrowDown", "Enter", *["ArrowDown"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Next lesson")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("3/7")
    expect(page.locator("#board-frame")).to_be_focused()


def test_a_move_that_never_arrives_can_be_made_again(visit, make_app):
    page = learn(visit(make_app()), "#jump")
    page.route("**/exercises/*", lambda route: route.abort(), times=1)
    touch(page, "g3", "g8")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    touch(page, "g8")
    expect(page.locator("#status")).to_have_text("Lesson complete.")


def test_the_lessons_keep_to_a_sub_path(visit, make_app, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/sub")
    page = visit(make_app())
    home, asked = f"{page.url}sub/", []
    page.goto(f"{home}learn#win")
    page.on("request", lambda request: asked.append(request.url))
    settle(page)
    asked += page.locator("a").evaluate_all("links => links.map(link => link.href)")
    page.get_by_role("button", name="Skip to a match").tap()
    expect(page.locator("#side-RED")).to_be_visible()
    assert [url for url in asked if not url.startswith(home)] == []


def test_without_lessons_the_page_says_so(visit, make_app):
    page = visit(make_app(registry=cc.discover(disable=["exercises_builtin"])))
    page.goto(f"{page.url}learn")
    expect(page.get_by_role("alert")).to_have_text("No lessons are installed.")


def test_the_last_lesson_leads_to_a_beginners_match_whatever_was_chosen(visit, make_app, registry):
    page = visit(make_app())
    chosen = {"formation": "letter_A", "variant": "momentum", "opponent": "link", "side": "RED"}
    assert page.request.post(f"{page.url}api/v1/player/choices", data=chosen).ok
    learn(page, "#win").get_by_role("button", name="Skip to a match").tap()
    expect(page.locator("#side-RED .name")).to_have_text(registry.ladder()[0].name)
    expect(page.locator("#match-title")).to_have_text("Line · Classic")
