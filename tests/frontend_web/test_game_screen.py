import itertools
from pathlib import Path

import creator_core as cc
from game_page import (
    centre,
    current_match,
    drag,
    drawn_pawns,
    expect,
    from_menu,
    pawn_on,
    play_out,
    settle,
    start,
    take_help,
    tap,
)


def test_a_match_by_taps_and_drags_then_its_record_and_a_rematch(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    hands = itertools.cycle([tap, drag])
    match = play_out(page, lambda *move: next(hands)(*move))
    winner = match["outcome"]["winner"]
    for team, side in match["sides"].items():
        assert drawn_pawns(page, team) == sorted(side["pawns"])
    page.reload()
    expect(page.locator("#status")).to_contain_text("by completing the formation")
    expect(page.locator(f"#side-{winner} .score")).to_have_text("5 of 5")
    expect(page.locator(".ply")).to_have_count(match["plies"])
    expect(page.locator("#resign")).to_be_hidden()
    with page.expect_download() as download:
        from_menu(page, "#download")
    assert "shape_LINE" in Path(download.value.path()).read_text()

    from_menu(page, "#rematch") if page.is_visible("#climb") else page.click("#rematch")
    expect(page.locator("#side-RED h2")).to_have_text("You")
    assert centre(page, "a16")[1] < centre(page, "a1")[1]


def test_a_match_by_keyboard_is_spoken(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    speech = page.get_by_role("log")
    expect(speech).to_contain_text(f"Your turn: you rolled {current_match(page)['roll']}")
    for key in ("b", "ArrowLeft", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#cursor-speech")).to_have_text("g3, empty, can move here")
    page.keyboard.press("Enter")
    settle(page)
    expect(speech).to_contain_text("g3")
    expect(speech).to_contain_text("You hold 0 of 5. Basic holds 0 of 5.")

    def type_move(page, origin, destination):
        page.keyboard.type(f"{origin} {destination}\n")
        settle(page)

    page.keyboard.press("m")
    type_move(page, "left", "a bit")
    expect(page.locator("#problem")).to_contain_text("such as e2-e6")
    play_out(page, type_move)
    expect(speech).to_contain_text("by completing the formation")


def test_a_reload_keeps_each_phase_and_the_preferences(visit, make_app):
    page = start(visit(make_app(1, 4)))
    tap(page, "e2")
    expect(page.locator(".destination")).to_have_count(3)
    tap(page, "e6")
    expect(page.locator("#problem")).to_contain_text("e2-e6 is 4 squares; you rolled 1")
    from_menu(page, "#auto-roll")
    from_menu(page, "#flip")
    tap(page, "e3")
    page.reload()
    page.get_by_role("button", name="Roll", exact=True).click()
    settle(page)
    page.reload()
    expect(page.get_by_role("img", name="Rolled 4")).to_be_visible()
    expect(pawn_on(page, "e3")).to_be_visible()
    expect(page.locator("#board.flipped .last-square")).to_have_count(2)
    from_menu(page, "#show-dice")
    expect(page.locator("#dice .BLUE td")).to_have_text([*"100000", "1.00"])


def test_one_target_is_outlined_and_a_hold_shows_the_other(visit, make_app):
    page = start(visit(make_app()))
    page.keyboard.down("t")
    expect(page.locator(".RED > .target-fill")).to_have_count(5)
    expect(page.locator(".target-fill")).to_have_count(5)
    page.keyboard.up("t")
    expect(page.locator(".BLUE > .target-fill")).to_have_count(5)


def test_a_capture_stepping_and_undo(visit, make_app):
    page = start(visit(make_app(6, 6, 1, 2, 3)))
    tap(page, "e2", "e8")
    tap(page, "e15", "e9")
    tap(page, "e8", "e9")
    expect(page.locator(".capture-square, .returned")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#status")).to_have_text("After turn 2 of 3.")
    assert "e9" in drawn_pawns(page, "RED")
    page.click("#first")
    expect(pawn_on(page, "e2")).to_be_visible()
    page.click("#latest")
    assert "e9" in drawn_pawns(page, "BLUE")

    page.click("#undo")
    expect(page.get_by_role("img", name="Rolled 1")).to_be_visible()
    settle(page)
    tap(page, "a2", "a3")
    expect(page.locator(".ply")).to_contain_text(["e8", "e15", "a3"])
    expect(page.locator(".ply")).to_have_count(3)


def test_a_long_match_lists_few_turns_and_a_move_fetches_none(visit, make_app, registry):
    page = visit(make_app())
    table = cc.Table(
        registry.formations["shape_LINE"], registry.variants["classic"], dice=cc.SeededDice(1)
    )
    for move in ["a2-a3", "a15-a14", "a3-a2", "a14-a15"] * 500:
        table.roll()
        table.play(cc.Move.parse(move))
    match = page.request.post(f"{page.url}api/v1/matches/import", data=table.record().dumps())
    page.goto(f"{page.url}match/{match.json()['id']}")
    expect(page.locator(".ply[aria-current] .number")).to_have_text("2000")
    settle(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    tap(page, "e2", "e3")
    expect(page.locator(".ply[aria-current] .number")).to_have_text("2001")
    assert page.locator(".ply").count() < 100
    assert not [url for url in asked if "/turns" in url]
    page.click("#first")
    expect(page.locator(".ply .number").first).to_have_text("1")


def test_a_hint(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    page.click("#hint")
    take_help(page)
    expect(page.locator("#advice")).to_contain_text("Hint:")
    expect(page.locator("#advice")).to_contain_text("Your chance of winning")
    expect(page.locator(".arrow")).to_have_count(1)
    tap(page, "a2", "a3")
    expect(page.locator(".arrow")).to_have_count(0)


def test_a_failed_agent_can_be_retried_and_its_name_stays_text(visit, make_app, flaky_agent):
    page = start(visit(make_app(**flaky_agent)), opponent="flaky", side="RED")
    expect(page.locator("#side-BLUE .name")).to_have_text("<b>Flaky</b>")
    expect(page.locator("#problem")).to_contain_text("out of ideas")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#status")).to_contain_text("Your turn")
    expect(page.locator("#problem")).to_be_hidden()


def test_another_agent_takes_over_from_a_failed_one(visit, make_app, flaky_agent):
    page = start(visit(make_app(**flaky_agent)), opponent="flaky", side="RED")
    page.get_by_label("Another opponent").select_option("basic")
    page.click("#replace")
    take_help(page)
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert current_match(page)["sides"]["BLUE"]["agent"] == "basic"


def test_a_variant_shows_its_marks_notice_and_passes(visit, make_app, odd_variant):
    page = start(visit(make_app(1, 3, **odd_variant)), variant="odd")
    expect(page.locator("#last-turn")).to_contain_text("passed")
    expect(page.locator('[data-at="a1"] .mark')).to_have_text("4")
    expect(page.locator('rect.shade[x="2"][y="4"]')).to_be_visible()
    expect(page.locator("#notice")).to_have_text("Ones pass.")
    expect(page.locator("#rules")).to_have_attribute("href", "/rules#odd")


def test_the_game_fits_the_window(visit, make_app):
    page = start(visit(make_app()), opponent="basic")
    for width, height in [(360, 640), (640, 360), (820, 1180), (1024, 768), (2560, 1440)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#status", "#side-BLUE", "#side-RED", "#tools", "#resign"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
