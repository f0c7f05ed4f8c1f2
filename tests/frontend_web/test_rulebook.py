import re

import pytest

import creator_core as cc

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
expect.set_options(timeout=30_000)


def chapter(page, name):
    return page.locator(f'[id="book:{name}"]')


def pictured(section, selector):
    expect(section).to_be_visible()
    found = section.locator(f"[data-at]:has({selector})")
    return set(found.evaluate_all("all => all.map(each => each.dataset.at)"))


def test_a_plugins_variant_gets_a_chapter_an_anchor_and_a_picture(visit, make_app, odd_variant):
    page = visit(make_app(**odd_variant))
    page.goto(f"{page.url}rules#odd")
    expect(page.locator("#odd")).to_be_in_viewport()
    expect(page.locator("#odd")).to_contain_text("A 1 passes.")
    expect(page.locator("#momentum figcaption")).to_contain_text("with a shield")
    expect(page.locator("#odd .pawn")).to_have_count(64)
    expect(page.locator("#odd .shade")).to_be_visible()
    assert pictured(page.locator("#momentum"), ".token")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".masthead")).to_be_hidden()
    expect(page.locator(".cover")).to_contain_text("Dibyanshu Kumar")


def test_read_the_rules_lands_on_the_rules_and_play_starts_the_chosen_match(visit, make_app):
    page = visit(make_app())
    page.set_viewport_size({"width": 360, "height": 640})
    with page.expect_response("**/player/choices"):
        page.check('[name="formation"][value="letter_A"]')
    page.locator("#more-choices").evaluate("more => more.open = true")
    page.get_by_role("link", name="Read the rules").click()
    expect(chapter(page, "start").locator("p")).to_be_in_viewport()
    page.go_back()
    page.locator("#more-choices").evaluate("more => more.open = true")
    page.get_by_role("link", name="What Momentum changes").click()
    expect(page.locator("#momentum h3")).to_be_in_viewport()
    page.goto(page.url.replace("#momentum", "#classic"))
    expect(chapter(page, "start").locator("p")).to_be_in_viewport()
    play = page.get_by_role("button", name="Play")
    expect(play).to_be_in_viewport(ratio=1)
    play.click()
    page.wait_for_url(re.compile("/match/"))
    match = page.request.get(page.url.replace("/match/", "/api/v1/matches/")).json()
    assert (match["formation"]["id"], match["variant"]["id"]) == ("letter_A", "momentum")


def test_the_words_and_pictures_agree_with_the_engine(visit, make_app, registry):
    page = visit(make_app())
    page.goto(f"{page.url}rules")
    words = {"targets": "mirrored", "move": "Roll the die", "capture": "reserve", "winning": "wins"}
    for name, word in words.items():
        expect(chapter(page, name).locator("p")).to_contain_text(word)

    dice = cc.ScriptedDice([6, 6, 6, 6, 3])
    table = cc.Table(registry.formations["letter_A"], cc.Variant(), dice=dice)
    for move in ("h2-h7", "j15-j10", "g2-g7", "j10-j9"):
        table.roll()
        table.play(cc.Move.parse(move))
    table.roll()
    reach = {str(move.destination) for move in table.turn().moves if str(move.origin) == "h7"}
    assert pictured(chapter(page, "move"), ".dot, .ring") == reach
    before = table.position
    table.play(cc.Move.parse("h7-j9"))
    for name, position in {"move": before, "capture": table.position}.items():
        for team in cc.Team:
            shown = pictured(chapter(page, name), f".pawn.{team}")
            assert shown == set(map(str, position.pawns(team)))
