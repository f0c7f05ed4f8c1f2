"""The desktop and a server on one database: neither costs the other's players time."""

import pytest

import creator_core as cc
from creator_store.store import SqlStore

TERMS = cc.Terms(clock=cc.TimeControl(180))


class Home:
    """Two programs, and the time of day."""

    def __init__(self, registry, open_store):
        self.now, self._registry, self._open_store = 1e9, registry, open_store
        self.desktop, self.server = self.launch(serves=False), self.launch(serves=True)

    def launch(self, *, serves):
        store, runner = self._open_store(), cc.AgentRunner()
        return cc.Host(self._registry, runner, store, clock=lambda: self.now, serves=serves)

    def begin(self, host, opponent="human"):
        match = host.start("creator", {"opponent": opponent}, "ann", terms=TERMS)
        if opponent == "link":
            match = host.act(match.id, "bob", "join")
        for player in match.owners.values():
            move = host.act(match.id, player, "roll").state.turn().moves[0]
            host.act(match.id, player, "move", {"move": str(move)})
        return match.id

    def elapse(self, seconds, *chores):
        for _ in range(seconds):
            for chore in chores:
                chore()
            self.now += 1
        for chore in chores:
            chore()


@pytest.fixture(params=["memory", "database"])
def home(request, registry):
    shared = cc.LocalStore()
    return Home(registry, SqlStore if request.param == "database" else lambda: shared)


def showing(host, match_id):
    return lambda: host.check_clock(match_id)


def left(host, match_id):
    return host.check_clock(match_id).seconds_left["BLUE"]


def test_a_desktop_clock_runs_once_while_either_frontend_shows_it_and_else_stands(home):
    match = home.begin(home.desktop)
    home.elapse(10, showing(home.desktop, match))
    busy = home.begin(home.server, "link")
    home.elapse(185, home.server.watch_clocks)
    assert (left(home.server, match), left(home.server, busy)) == (170, 0)
    home.elapse(10, showing(home.server, match), home.server.watch_clocks)
    assert left(home.desktop, match) == 160
    home.elapse(10, showing(home.server, match), showing(home.desktop, match))
    assert left(home.desktop, match) == 150


@pytest.mark.parametrize("gap", [3, 86_400, -3600])
def test_a_kill_a_sleep_or_setting_the_time_neither_costs_time_nor_gives_any(home, gap):
    match = home.begin(home.desktop)
    home.elapse(10, showing(home.desktop, match))
    home.now += gap
    assert left(home.launch(serves=False), match) == left(home.desktop, match) == 170


def test_the_desktop_is_no_part_of_the_servers_uptime(home):
    theirs, own = home.begin(home.server, "link"), home.begin(home.desktop)
    home.elapse(10, home.server.watch_clocks)
    home.elapse(
        20, showing(home.desktop, own), showing(home.desktop, theirs), home.desktop.watch_clocks
    )
    assert left(home.server, theirs) == 170


@pytest.mark.parametrize("stopped_for", [0, 600])
def test_a_clock_from_the_browser_keeps_its_time_and_runs_with_no_server(home, stopped_for):
    match = home.begin(home.server)
    home.elapse(10, home.server.watch_clocks)
    home.now += stopped_for
    home.desktop.edit(match, lambda _: None)
    home.elapse(10, showing(home.desktop, match))
    home.elapse(10, home.server.watch_clocks)
    assert left(home.server, match) == 160


def test_a_program_at_this_computer_that_watches_its_clocks_drops_their_flags(home):
    match = home.begin(home.desktop)
    home.elapse(180, home.desktop.watch_clocks)
    assert home.server.open(match).outcome == "RED wins on time"
