"""The page against a server that pushes, one that cannot, and a network that loses things."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

from game_page import (
    api_url,
    centre,
    current_match,
    expect,
    greedy_move,
    lose_first_reply,
    pawn_on,
    settle,
    start,
    take_help,
    tap,
)
from live_server import free_port, running
from waiting import eventually
from web_seat import Seat

HAS_SHORTCUT = """async () => {
    const {href} = document.querySelector('link[href$="/request.js"]');
    return (await import(href)).shortcuts.size;
}"""


def allow_sockets(page, sockets):
    """Without them, as behind a proxy that passes none on."""
    if not sockets:
        page.context.route_web_socket("**/live?*", lambda socket: socket.close())


def posts_of(page):
    sent = []
    page.on("request", lambda r: r.method == "POST" and sent.append(r.url.rpartition("/")[2]))
    page.on("websocket", lambda s: s.on("framesent", lambda f: sent.append(json.loads(f)["post"])))
    return sent


@pytest.mark.parametrize("sockets", [True, False])
def test_the_page_leaves_the_computer_to_the_server(visit, make_app, sockets):
    page = visit(make_app())
    allow_sockets(page, sockets)
    sent = posts_of(page)
    page.click("#play")
    settle(page)
    for _ in range(2):
        tap(page, *greedy_move(current_match(page)))
    expect(page.locator(".ply")).to_have_count(4)
    assert sent == ["play", "roll", "move", "roll", "move", "roll"]
    page.click("#undo")
    take_help(page)
    expect(page.locator(".ply")).to_have_count(2)


@pytest.mark.parametrize(("sockets", "count"), [(True, 20), (False, 8)])
def test_many_matches_in_one_browser_all_stay_live(visit, make_app, sockets, count):
    home = visit(make_app())
    allow_sockets(home, sockets)
    tabs = []
    for _ in range(count):
        match = home.request.post(f"{home.url}api/v1/matches", data={"opponent": "link"}).json()
        tabs.append(home.context.new_page())
        tabs[-1].goto(f"{home.url}match/{match['id']}")
        expect(tabs[-1].locator("#invite")).to_be_visible(timeout=15_000)
    for tab in tabs:
        home.request.post(f"{api_url(tab)}/abort", data={"revision": 0})
    for tab in tabs:
        expect(tab.locator("#status")).to_contain_text("Aborted")


def test_a_failed_computer_is_tried_again_from_the_page(visit, make_app, flaky_agent):
    page = start(visit(make_app(**flaky_agent)), opponent="flaky", side="RED", auto=True)
    page.reload()
    expect(page.locator("#problem")).to_contain_text("out of ideas")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".ply")).to_have_count(1)
    expect(page.locator("#problem")).to_be_hidden()


def without_news(page):
    page.route_web_socket("**/live?*", lambda _socket: None)
    page.route("**/*after=*", lambda route: route.fulfill(status=204))
    return page


@pytest.mark.parametrize("hang", [False, True])
def test_a_move_whose_reply_is_lost_is_played_once(visit, make_app, hang):
    page = start(without_news(visit(make_app())))
    attempts = lose_first_reply(page, "**/move", hang=hang)
    tap(page, "e2", "e3")
    expect(page.locator("#status")).to_contain_text("Red rolled")
    expect(page.locator("#problem")).to_be_hidden()
    assert (len(attempts), current_match(page)["plies"]) == (2, 1)


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_on_a_socket_that_breaks_is_played_once(visit, make_app, arrives):
    page, sent = visit(make_app()), []

    def break_at_a_move(socket):
        server = socket.connect_to_server()

        def pass_on(message):
            sent.append(json.loads(message)["post"])
            if sent[-1] != "move" or arrives:
                server.send(message)
            if sent[-1] == "move":
                socket.close()

        socket.on_message(pass_on)

    page.route_web_socket("**/live?*", break_at_a_move)
    start(page)
    eventually(lambda: page.evaluate(HAS_SHORTCUT))
    tap(page, "e2", "e3")
    expect(page.locator("#status")).to_contain_text("Red rolled")
    expect(page.locator("#problem")).to_be_hidden()
    assert (sent.count("move"), current_match(page)["plies"]) == (1, 1)


def test_a_move_that_never_arrives_is_taken_back_and_the_warning_goes(visit, make_app):
    page = start(without_news(visit(make_app())))
    page.route("**/api/**", lambda route: route.abort())
    tap(page, "e2", "e3")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    expect(pawn_on(page, "e2")).to_be_visible()
    page.unroute("**/api/**")
    expect(page.locator("#problem")).to_be_hidden()
    assert current_match(page)["plies"] == 0


@pytest.mark.parametrize("turns_since", [2, 3, 6])
def test_a_takeback_that_a_watcher_missed_leaves_their_list(visit, make_app, turns_since):
    app = make_app()
    seats = [Seat(app, opponent="link")]
    seats.append(Seat(app, visiting=seats[0].match["id"]))

    def act(turn, action, **details):
        seat = seats[turn % 2]
        seat.look()
        seat.act(action, **details)
        return seat.match

    def play(turn, choose):
        if (match := seats[turn % 2].look())["next"] == "roll":
            match = act(turn, "roll")
        origin, destinations = choose(match["destinations"].items())
        act(turn, "move", move=f"{origin}-{destinations[0]}")
        return re.compile(f"{origin}.{destinations[0]}$")

    act(1, "join")
    played = [play(turn, min) for turn in range(3)]
    watcher = visit(app)
    watcher.route_web_socket("**/live?*", lambda _socket: None)
    watcher.goto(f"{watcher.url}match/{seats[0].match['id']}")
    expect(watcher.locator(".ply")).to_have_text(played)

    watcher.route("**/api/**", lambda route: route.abort())
    expect(watcher.locator("#connection")).to_be_visible()
    act(1, "offer", kind="takeback")
    act(0, "accept")
    played[1:] = [play(turn, max) for turn in range(1, 1 + turns_since)]
    watcher.unroute("**/api/**")
    expect(watcher.locator(".ply")).to_have_text(played)


def test_the_first_page_recovers_by_itself(visit, make_app):
    page = visit(make_app())
    page.route("**/api/**", lambda route: route.abort())
    page.reload()
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    page.unroute("**/api/**")
    expect(page.locator("#play")).to_be_visible()
    expect(page.locator("#problem")).to_be_hidden()


def behind_nginx(folder, root):
    """A server behind the manual's own nginx settings."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None or os.name == "nt":
        pytest.skip("nginx is not installed")
    location = (
        (root / "docs/hosting/hosting.md")
        .read_text()
        .partition("```nginx\n")[2]
        .partition("```")[0]
    )

    @contextmanager
    def serve(app):
        outer = free_port()
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        with running(app) as port:
            (folder / "nginx.conf").write_text(
                "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
                + "".join(f"{kind}_temp_path {folder};" for kind in kinds)
                + f"server {{ listen 127.0.0.1:{outer}; location = / {{ return 302 /creator/; }}"
                + f"{location.replace(':8000', f':{port}')} }} }}"
            )
            command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
            with subprocess.Popen(command) as nginx, socket.socket() as probe:
                try:
                    eventually(lambda: probe.connect_ex(("127.0.0.1", outer)) == 0)
                    yield outer
                finally:
                    nginx.terminate()

    return serve


def test_both_games_work_under_a_sub_path_behind_nginx(
    visit, make_app, monkeypatch, tmp_path, root
):
    monkeypatch.setenv("SCRIPT_NAME", "/creator")
    monkeypatch.setenv("CREATOR_TRUSTED_PROXIES", "1")
    page = visit(make_app(), behind_nginx(tmp_path, root))
    home, failed, pushed = page.url, [], []
    page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    page.on("websocket", lambda link: link.on("framereceived", lambda text: pushed.append(text)))

    def stays_inside():
        links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
        assert [link for link in links if not link.startswith(home)] == []

    for name, ready in ("Editor", "#editor"), ("Rulebook", ".chapter >> nth=0"), ("Home", "#setup"):
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_selector(ready)
        stays_inside()
    page.click("#play")
    settle(page)
    for square in "e2", "e3":
        page.mouse.click(*centre(page, square))
    expect(page.locator(".ply")).to_have_count(2)
    assert any('"plies":2' in text for text in pushed)
    stays_inside()
    page.goto(home)
    page.wait_for_selector("#unfinished a")
    stays_inside()
    page.get_by_role("link", name="Creation").click()
    page.click("#start")
    page.fill("#choice", "n")
    page.click("#confirm")
    expect(page.locator("#status")).to_have_text("Turn 1, action: South")
    stays_inside()
    assert (failed, home.endswith("/creator/")) == ([], True)
