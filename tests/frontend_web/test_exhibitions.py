"""Watching two computers."""

import json
from concurrent.futures import Future

import pytest

import creator_core as cc
from creator_frontend_web.matches import exhibitions
from creator_frontend_web.serving.allowance import Allowance
from creator_frontend_web.serving.errors import BusyError
from game_page import PHONE, current_match, expect, layout_faults, start
from web_seat import Seat, Visitor, owner_of

ENDLESS = {"formation": "letter_A", "variant": "classic", "player": "random", "opponent": "random"}


@pytest.fixture
def device():
    return PHONE


def turn(visitor, match):
    return visitor.act(visitor.act(match, "roll"), "computer")


@pytest.mark.slow
def test_the_watcher_plays_no_side_and_the_server_none_unasked(make_app):
    app = make_app()
    seat = Seat(app, **ENDLESS, auto=True)
    match = seat.match
    assert (match["next"], match["resigns_as"], match["can_resign"]) == ("roll", None, False)
    assert not any(side["yours"] for side in match["sides"].values())
    assert (app.site.host.due(), match["can_offer"]) == ([], [])
    seat.act("roll")
    for action in "resign", "undo", "move":
        assert seat.refusal(action, move="a2-a3") == (409, "refused")
    assert Seat(app, visiting=match["id"]).refusal("computer") == (403, "forbidden")
    assert Visitor(app).refusal("matches", player="basic", opponent="link") == (400, "invalid")


@pytest.mark.parametrize(("players", "share"), [("a", 0.25), ("abcdefgh", 0.5)])
def test_watchers_get_their_share_of_the_time(players, share):
    now, used = 0.0, 0.0
    allowance = Allowance(lambda: now)
    while now < 1000:
        for player in players:
            try:
                with allowance.spent(player), allowance.spent(player):  # They count once.
                    now, used = now + 0.5, used + 0.5
            except BusyError:
                now += 0.1
    assert used == pytest.approx(1000 * share, abs=5)


def test_a_turn_is_counted_though_its_client_has_left(make_app, monkeypatch):
    app, now, thinking = make_app(), [0.0], Future()
    app.site.allowance = Allowance(lambda: now[0])
    thinking.set_running_or_notify_cancel()
    monkeypatch.setattr(cc.AgentRunner, "choose", lambda *_: thinking)

    async def leave(_visit, job):
        job.cancel()
        raise BusyError("Gone.")

    monkeypatch.setattr(exhibitions.Visit, "result", leave)
    seat = Seat(app, **ENDLESS)
    seat.act("roll")
    errors = [seat.attempt("computer").json["error"] for _ in range(3)]
    assert errors[:2] == ["Gone."] * 2
    assert "Too many watched computers" in errors[2]
    now[0] = 5
    thinking.set_exception(cc.AgentError("it hung"))
    assert "have had their share" in seat.attempt("computer").json["error"]


@pytest.mark.slow
def test_only_the_owners_exhibition_goes_on_past_the_limit(make_app, monkeypatch):
    monkeypatch.setattr(exhibitions, "_MOST_TURNS", 2)
    app = make_app()
    for visitor, status in (Visitor(app), 409), (owner_of(app), 200):
        match = turn(visitor, turn(visitor, visitor.post("matches", **ENDLESS)))
        url, revision = f"matches/{match['id']}", visitor.act(match, "roll")["revision"]
        assert visitor.refusal(f"{url}/computer", revision=revision)[0] == status
        assert visitor.get(url)["outcome"] is None


@pytest.mark.slow
def test_it_is_started_and_paced_by_keyboard_and_is_nobodys_win(visit, make_app, findings):
    page = visit(make_app())
    page.click("#free")
    page.click("#more-choices summary")
    page.select_option("#opponent", "human")
    expect(page.locator("#player")).to_be_hidden()
    page.select_option("#opponent", "basic")
    page.select_option("#player", "basic")
    page.reload()
    expect(page.locator("#chosen-opponent")).to_have_text("Basic against Basic")
    assert page.locator("#play").evaluate("it => it.scrollWidth <= it.clientWidth")
    page.get_by_role("button", name="Watch").press("Enter")
    expect(page.locator("#moves .ply").first).to_be_visible()
    page.keyboard.press("p")
    page.keyboard.type("+++huy")
    page.reload()
    expect(page.locator("#actions > :visible")).to_have_count(2)
    expect(page.locator("#pause")).to_have_text("Resume")
    expect(page.locator("#speed")).to_have_value("4")
    assert not layout_faults(page, "#board", "#pause", "#speed", "#pace-note")
    revision = current_match(page)["revision"]
    assert not findings(page)
    assert current_match(page)["revision"] == revision

    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#pause").press("Enter")
    expect(page.locator("#pace-note")).to_be_hidden()
    expect(page.locator("#headline")).to_contain_text(" wins", timeout=120_000)
    for part in "#pause", "#problem", "#climb", "#uncounted":
        expect(page.locator(part)).to_be_hidden()
    site = page.url.partition("/match/")[0]
    assert page.request.get(f"{site}/api/v1/gallery").json()["beaten"] == {}


@pytest.mark.slow
def test_it_waits_out_a_busy_server_and_stops_when_unwatched(visit, make_app, monkeypatch):
    page = visit(make_app())
    busy = {"status": 503, "body": json.dumps({"error": "Busy.", "code": "busy"})}
    page.context.route("**/computer", lambda route: route.fulfill(**busy), times=1)

    def sooner(route):
        script = route.fetch().text().replace("UNATTENDED = 500", "UNATTENDED = 2")
        route.fulfill(body=script, content_type="text/javascript")

    page.context.route("**/pace.js", sooner)
    monkeypatch.setattr(exhibitions, "_MOST_TURNS", 3)
    note = start(page, **ENDLESS).locator("#pace-note")
    expect(note).to_contain_text("The server is busy")
    expect(note).to_contain_text("in case nobody is watching")
    assert current_match(page)["plies"] == 2

    hide = "on => Object.defineProperty(document, 'hidden', {value: on, configurable: true})"
    page.evaluate(hide, True)
    page.click("#pause")
    page.wait_for_timeout(1000)
    assert current_match(page)["plies"] == 2
    page.evaluate(hide, False)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(note).to_contain_text("3 turns at most")
    assert not layout_faults(page, "#pace-note", "#pause")
