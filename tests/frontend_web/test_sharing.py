import html
import io
import re

import pytest
from PIL import Image

from creator_frontend_web.serving.clients import Client
from game_page import PHONE, expect
from web_seat import Visitor


def tags(visitor, address):
    found = re.findall(r'property="og:(\w+)" content="([^"]*)"', visitor.client.get(address).text)
    return {name: html.unescape(value) for name, value in found}


def opened(visitor, address):
    reply = visitor.client.get(address)
    image = Image.open(io.BytesIO(reply.data))
    assert reply.mimetype == image.get_format_mimetype()
    return image


def test_a_link_to_a_match_or_a_shape_has_a_preview_that_anybody_can_fetch(make_app):
    ann, stranger = Visitor(app := make_app()), Visitor(app)
    match = ann.post("matches", formation="symbol_HEART", opponent="link")
    for address, title in [
        (f"/match/{match['id']}", "Heart · CREATOR"),
        ("/?formation=symbol_HEART", "Play Heart · CREATOR"),
        ("/editor?f=custom:%2522%253E%253Cb%253E:111-101", 'Play "><b> · CREATOR'),
    ]:
        preview = tags(stranger, address)
        assert preview["title"] == title
        assert min(opened(stranger, preview["image"]).size) >= 400
    match = ann.post("matches", opponent="human")
    ended = ann.post(f"matches/{match['id']}/resign", revision=match["revision"])
    said = tags(stranger, f"/match/{ended['id']}")["description"]
    assert said == "Red wins by resignation"
    assert tags(stranger, "/editor?f=nonsense") == tags(stranger, "/match/none") == {}


def test_another_game_has_a_preview_and_no_picture(make_app):
    ann = Visitor(make_app())
    match = ann.post("matches", game="creation", size=[5, 5], life=5, seats=["here", "link"])
    assert tags(ann, f"/pages/creation/games/{match['id']}").keys() == {
        "type",
        "title",
        "description",
    }
    for name in "picture.png", "replay.gif":
        assert ann.client.get(f"/api/v1/matches/{match['id']}/{name}").status_code == 409


@pytest.mark.slow
def test_a_replay_has_every_turn_and_a_visitor_has_only_a_share_of_the_drawing(make_app):
    ann, bob = Visitor(app := make_app()), Visitor(app)
    match = ann.move(ann.move(ann.post("matches", opponent="human")))
    address = f"/api/v1/matches/{match['id']}/replay.gif"
    assert opened(ann, address).n_frames == 3
    with app.site.replays.held(Client(app.site.host.open(match["id"]).starter, "elsewhere"), 3):
        assert ann.client.get(address).json["code"] == "busy"
        assert opened(bob, address).n_frames == 3


@pytest.mark.parametrize("device", [PHONE])
def test_the_ending_offers_a_picture_a_replay_and_the_shape(visit, make_app, findings):
    page = visit(make_app())
    site = page.url

    def post(path, **body):
        return page.request.post(f"{site}api/v1/{path}", data=body).json()

    def link_at_the_end(**formation):
        match = post("matches", opponent="human", **formation)
        for action, details in ("roll", {}), ("move", {"move": "e2-e3"}), ("resign", {}):
            match = post(f"matches/{match['id']}/{action}", revision=match["revision"], **details)
        page.goto(f"{site}match/{match['id']}")
        page.dblclick("#share")
        expect(page.locator("#shape-link")).not_to_have_value("")
        return page.input_value("#shape-link")

    assert link_at_the_end(custom="custom:Kite:010-111").startswith(f"{site}editor?f=")
    link = link_at_the_end(formation="symbol_HEART")
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 720)
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
    expect(page.locator("#sharing .primary")).to_have_text(["Save picture"])
    page.keyboard.press("Escape")  # The second click of the two took the focus.
    page.click("#share")
    expect(page.locator("#save-picture")).to_be_focused()
    assert not findings(page)
    with page.expect_download() as saved:
        page.click("#save-replay")
    with Image.open(saved.value.path()) as replay:
        assert replay.n_frames == 2
    page.goto(link)
    expect(page.locator("#chosen-name")).to_have_text("Heart")
