import pytest

from coached import MORE_ANALYSTS, blundered
from game_page import PHONE, expect, start, take_help
from web_seat import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def device():
    return PHONE


def test_each_route_asks_the_players_analyst_or_the_one_named(make_app, with_plugin, registry):
    ann = Visitor(make_app(**with_plugin(MORE_ANALYSTS)))
    record = blundered(registry).record().dumps()
    url = f"matches/{ann.client.post('/api/v1/matches/import', data=record).json['id']}"
    coachs = ann.get(f"{url}/review")
    assert ann.refusal("player/analyst", id="cmd:true") == (400, "invalid")
    assert ann.post("player/analyst", id="plain")["analyst"]["chosen"] == "plain"
    plains = ann.get(f"{url}/review")
    assert (plains["analyst"], plains["turns"][0]["better"]["reason"]) == ("plain", "It is first.")
    assert ann.get(f"{url}/review?analyst=coach") == coachs
    assert ann.post(f"{url}/retry/1?analyst=coach", reveal=True)["hint"]["destination"] == "j8"
    assert ann.get(f"{url}/analysis?at=0")["chances"]["blue"] == 0.25
    failed = ann.client.get(f"/api/v1/{url}/review?analyst=faulty").json
    assert (failed["code"], "faulty" in failed["error"]) == ("agent_failed", True)


def test_choosing_in_a_match_and_in_a_review(visit, make_app, with_plugin, registry, findings):
    page = start(visit(make_app(**with_plugin(MORE_ANALYSTS))), opponent="basic")

    def choose(name):
        with page.expect_response("**/player/analyst"):
            page.get_by_role("combobox", name="Analyst").select_option(label=name)

    page.click("#menu")
    choose("<b>Plain")
    page.keyboard.press("Escape")
    page.click("#hint")
    take_help(page)
    expect(page.locator("#advice")).to_contain_text("It is first.")
    page.click("#menu")
    choose("Faulty")
    page.check("#chances-bar")
    expect(page.locator("#advice")).to_contain_text("could not answer: faulty raised")

    site = page.url.partition("/match/")[0]
    record = blundered(registry).record().dumps()
    match = page.request.post(f"{site}/api/v1/matches/import", data=record).json()
    page.goto(f"{site}/match/{match['id']}/review#1")
    expect(page.locator("#summary")).to_contain_text("The review has stopped. The analyst could")
    for name, reason in ("Coach", "It wins the game."), ("<b>Plain", "It is first."):
        choose(name)
        expect(page.locator("#better")).to_contain_text(reason)
        expect(page.locator("#candidates li").first).to_contain_text(reason)
        expect(page.locator("#moves .ply")).to_have_count(4)
    assert not findings(page)

    alone = visit(make_app())
    alone.goto(alone.url + f"match/{match['id']}/review#1")
    expect(alone.get_by_role("dialog")).to_contain_text("'plain' has been removed")
    with alone.expect_response("**/player/analyst"):
        alone.keyboard.press("Enter")
    alone.reload()
    expect(alone.locator("#better")).to_contain_text("It wins the game.")
    expect(alone.locator("#stand-in")).to_be_hidden()
    expect(alone.locator("#analyst")).to_be_hidden()
