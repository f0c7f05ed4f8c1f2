"""The sheets to print and play on."""

import html
import re

import pytest

import creator_core as cc
import pseudo
from web_seat import Visitor

# The most that a board's sheet has to hold: a name of two lines, and every square shared.
WIDEST = {"name": "W" * 60, "grid": [[1] * 16] * 2}
WIDTH = "shape => shape.getBBox().width * shape.getScreenCTM().a"
# Chromium rounds the box of a figure's text up to a whole square, so its anchor stands for it.
STICKING_OUT = """sheet => [...sheet.querySelectorAll("*")].filter((each) => {
    const anchor = each.tagName === "text" && new DOMPoint(
        each.getAttribute("x"), each.getAttribute("y")).matrixTransform(each.getScreenCTM());
    const {left, right, top, bottom} = anchor
        ? new DOMRect(anchor.x - 4, anchor.y - 4, 8, 4) : each.getBoundingClientRect();
    const outer = (each.ownerSVGElement ?? sheet).getBoundingClientRect();
    const past = Math.max(outer.left - left, right - outer.right,
        outer.top - top, bottom - outer.bottom);
    return past > 1 || !each.ownerSVGElement && each.scrollWidth > each.clientWidth + 1;
}).map((each) => each.outerHTML.slice(0, 80))"""


def squares(page, pattern):
    return re.findall(rf'data-at="(\w+)"{pattern}', page)


@pytest.mark.parametrize("variant_id", ["classic", "momentum"])
def test_the_sheets_are_the_engines(make_app, registry, variant_id):
    page = Visitor(make_app()).client.get(f"/print?formation=letter_F&variant={variant_id}").text
    formation, variant = registry.formations["letter_F"], registry.variants[variant_id]
    for team in cc.Team:
        target = squares(page, rf' data-target="[A-Z ]*{team}')
        assert target == list(map(str, formation.targets(team)))
        numbered = squares(page, rf'[^>]*><\w+ class="home {team}"[^>]*><text[^>]*>(\d+)')
        assert numbered == [(str(it), str(n)) for n, it in enumerate(variant.home_order(team), 1)]
        assert page.count(f'class="counter {team}"') == len(variant.start(formation).pawns(team))
    assert all(each in html.unescape(page) for each in (*cc.Variant.rules, *variant.rules))


def test_the_track_gives_the_roll_that_the_engine_asks_for(make_app, registry):
    page = Visitor(make_app()).client.get("/print?formation=letter_F").text
    rows = [re.findall(r"<td>(.)</td>", row) for row in page.split('<th scope="row">')[1:]]
    boxes = [row.count("<span>") for row in page.split('<div class="boxes">')[1:]]
    momentum, formation = registry.variants["momentum"], registry.formations["letter_F"]
    target = formation.targets(cc.Team.BLUE)
    for turns in range(sum(boxes) + 30):
        row = rows[sum(sum(boxes[: n + 1]) <= turns for n in range(len(boxes)))]
        for lead in range(1, 9):
            position = momentum.start(formation).replace(
                blue_mask=cc.mask_of(target[:lead]), to_move=cc.Team.RED, turn_count=turns
            )
            roll = momentum.capture_roll(position, target[0])
            assert row[min(lead, len(row)) - 1] == str(roll or "\N{EN DASH}")


def test_the_advice_says_for_which_opponent_it_is(make_app):
    page = Visitor(make_app()).client.get("/print?formation=shape_LINE").text
    assert "recommended for two people, though perhaps not against a computer: Momentum" in page


def test_only_a_formation_of_your_gallery_is_printed(make_app):
    ann, bob = Visitor(app := make_app()), Visitor(app)
    id = ann.post("formations", name="<b>Kite", grid=[[1]])["id"]
    assert "<h2>&lt;b&gt;Kite</h2>" in ann.client.get(f"/print?formation={id}").text
    assert bob.client.get("/print").status_code == 200
    for query, cause in {f"formation={id}": "no formation", "variant=exact": "no sheets"}.items():
        reply = bob.client.get(f"/print?{query}")
        assert (reply.status_code, cause in reply.text) == (404, True)


@pytest.mark.parametrize("device", [{"locale": pseudo.CODE}])
def test_four_sheets_hold_longer_text(visit, make_app, registry, tmp_path, monkeypatch):
    pseudo.write_plugin(tmp_path / "pseudo", registry)
    monkeypatch.syspath_prepend(tmp_path / "pseudo")
    page = visit(make_app(registry=cc.discover()))
    site = page.url
    id = page.request.post(f"{site}api/v1/formations", data=WIDEST).json()["id"]
    for variant in "classic", "momentum":
        page.goto(f"{site}print?formation={id}&variant={variant}")
        assert pseudo.stretched("Counters") in page.inner_text("#sheet-counters")
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4


def test_four_sheets_fit_either_paper_whole(visit, make_app, findings):
    page = visit(make_app())
    site = page.url
    id = page.request.post(f"{site}api/v1/formations", data=WIDEST).json()["id"]
    page.goto(f"{site}rules")
    page.get_by_role("link", name="Print a board").click()
    page.get_by_role("button", name="Momentum").click()
    page.wait_for_url(re.compile("variant=momentum"))
    assert not findings(page)
    page.goto(f"{site}print?formation={id}&variant=momentum")
    page.emulate_media(media="print", color_scheme="dark")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4
    # Within the margins of A4's width and Letter's height, with nothing hidden or sticking out.
    pixels_a_mm = 96 / 25.4
    for sheet in page.locator(".sheet").all():
        box = sheet.bounding_box()
        assert box["width"] <= 190 * pixels_a_mm
        assert box["height"] <= 259 * pixels_a_mm
        assert sheet.evaluate(STICKING_OUT) == []
    square = page.locator(".board .frame").first.evaluate(WIDTH)
    counter = page.locator(".counters .cut").first.evaluate(WIDTH)
    assert 8 * pixels_a_mm < counter < 0.9 * square
