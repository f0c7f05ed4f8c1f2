"""What the host gives every game, and what it asks a game to declare."""

import json
import sys
import textwrap
from typing import ClassVar

import attrs
import pytest

import creator_core as cc
from creator_core.frontend import SharedKeys, match_json, match_record
from released_games import AUCTION, NIM
from toy_game import BY_LINK, Race, Throw, with_game


class NamingStore(cc.LocalStore):
    def __init__(self):
        super().__init__()
        self.results = []

    def names_of(self, players):
        return {player: player.title() for player in players}

    def swap(self, match, **more):
        self.results += [match.result] if match.result else []
        return super().swap(match, **more)


@pytest.fixture(scope="module")
def runner():
    with cc.AgentRunner(1) as runner:
        yield runner


@pytest.fixture
def open_host(registry, runner):
    def make(game=Race, store=None, **options):
        return cc.Host(with_game(registry, game), runner, store or NamingStore(), **options)

    return make


class Dealt(Race):
    """Its goal is drawn, and is a secret."""

    def deal(self, match):
        match.state = match.state._replace(goal=match.chance.randrange(10**9))

    def view(self, match, player):
        return {"points": match.state.points}


def race(host, *throwers, terms=None):
    match = host.act(host.start("race", BY_LINK, "ann", terms=terms).id, "bob", "join")
    for player in throwers:
        match = host.act(match.id, player, "throw", {"dice": 1})
    return match


class TestSharedKeys:
    def test_a_game_gives_only_its_own(self, open_host):
        host = open_host()
        invitation = host.start("race", BY_LINK, "ann")
        shown = match_json(invitation, "bob")
        assert shown.keys() == SharedKeys.__annotations__.keys() | {"goal", "points", "last_throw"}
        assert (shown["title"], shown["waiting"], shown["can_join"]) == ("Race", True, True)
        shown = match_json(race(host, "ann"), "bob")
        assert [(s["name"], s["yours"], s["owes"]) for s in shown["seats"]] == [
            ("North", False, False),
            ("South", True, True),
        ]
        assert (shown["turn_count"], shown["outcome"], shown["can_resign"]) == (1, None, True)

    def test_creators_position_reads_back_now_and_earlier(self, open_host):
        host = open_host(seed=1, dice=cc.ScriptedDice([1]))
        match = host.start("creator", {"opponent": "human"}, "ann")
        host.act(match.id, "ann", "roll")
        moved = host.act(match.id, "ann", "move", {"move": "e2-e3"})
        assert cc.Position.parse(match_json(moved, None)["position"]) == moved.state.position
        assert cc.Position.parse(match_json(moved, None, 0)["position"]) == match.state.position

    def test_what_all_share_is_made_once_a_revision(self, open_host):
        host, made = open_host(), []
        match = race(host)
        assert [match.once(made.append) for _ in range(3)] == [None] * 3
        host.edit(match.id, lambda copy: [copy.once(made.append) for _ in range(2)] and None)
        assert len(made) == 1 + 2

    def test_a_list_has_the_hosts_count_and_the_games_own_keys(self, open_host):
        class Told(Race):
            def summary(self, match, player):
                return {"title": "To 12", "status": "On", "lead": match.state.points["North"]}

        host = open_host(Told)
        match = race(host, "ann", "bob")
        [listed] = cc.PlayerStore(host, "ann").matches().matches
        assert (listed.title, listed.ply, listed.state) == ("To 12", 2, "Your turn")
        assert listed.details == {"lead": match.state.points["North"]}


class TestCreatorsSettings:
    def test_a_players_own_formation_is_found_for_them_alone(self, open_host):
        host = open_host()
        host.store.formations.put("ann", [cc.Formation.from_grid("hook", "Hook", ["##", "#."])])
        assert host.start("creator", {"formation": "hook"}, "ann").state.formation.name == "Hook"
        with pytest.raises(cc.UnknownIdError, match="no formation 'hook'"):
            host.start("creator", {"formation": "hook"}, "bob")

    def test_a_drawing_cannot_pass_for_an_installed_formation(self, open_host):
        drawn = cc.Formation.from_grid("shape_LINE", "Mine", ["##"])
        match = open_host().start("creator", {"custom": str(drawn)}, "ann")
        assert (match.state.formation.id, match.state.formation.name) == ("custom", "Mine")

    @pytest.mark.parametrize("name", ["cmd:true", "bot.py:Bot", "/bin/true"])
    def test_no_path_or_command_is_taken(self, open_host, name):
        with pytest.raises(cc.UnknownIdError):
            open_host().start("creator", {"opponent": name}, "ann")


class TestResigning:
    def test_it_needs_no_code_in_the_game_and_is_rated(self, open_host):
        host = open_host()
        match = race(host, "ann", terms=cc.Terms(rated=True))
        with pytest.raises(cc.NoSeatError):
            host.act(match.id, "cat", "resign")
        host.act(match.id, "ann", "resign")
        shown = match_json(host.open(match.id), "bob")
        assert (shown["outcome"], shown["aborted"]) == ("South wins by resignation", False)
        assert (shown["can_resign"], shown["can_offer"]) == (False, ["rematch"])
        assert host.store.results == [{"ann": 0, "bob": 1}]
        for action in "throw", "resign":
            with pytest.raises(cc.OutOfTurnError, match="The match is over"):
                host.act(match.id, "bob", action, {"dice": 1})

    def test_whoever_only_watches_computers_gives_neither_a_win(self, open_host):
        host = open_host()
        settings = {"size": [5, 5], "life": 5, "seats": ["easy", "easy"]}
        match = host.start("creation", settings, "ann")
        for _ in range(2):
            match = host.advance(match.id, "ann").result()
        assert not match.may_abort
        assert host.leave(match.id, "ann").aborted

    @pytest.mark.parametrize(
        ("time_out", "outcome"),
        [
            (Race.time_out, "South wins on time"),
            (lambda *_: None, "Aborted, with no result"),
            (lambda *_: 1 / 0, "Aborted, with no result"),
        ],
    )
    def test_a_fallen_flag_ends_the_match(self, open_host, time_out, outcome):
        now = 0
        host = open_host(type("Timed", (Race,), {"time_out": time_out}), clock=lambda: now)
        match = race(host, "ann", "bob", terms=cc.Terms(clock=cc.TimeControl(10)))
        for _ in range(11):
            now += 1
            host.watch_clocks()
        assert host.open(match.id).outcome == outcome


def test_a_clock_that_is_resumed_charges_nothing_since_the_last_change(open_host):
    now = 0
    host = open_host(clock=lambda: now)
    match = race(host, "ann", "bob", terms=cc.Terms(clock=cc.TimeControl(10)))
    now += 1
    assert match.seconds_left["North"] == 9
    assert host.resume_clock(match.id).seconds_left["North"] == 10


class TestChance:
    def test_it_repeats_with_the_hosts_seed_alone(self, open_host):
        states = [race(open_host(Dealt, seed=seed), "ann").state for seed in (1, 1, 2, None, None)]
        assert states[0] == states[1]
        assert len({state.goal for state in states}) == 4

    def test_trying_again_gives_the_same_even_after_other_changes(self, open_host):
        class Refusing(Race):
            def act(self, match, *more):
                super().act(match, *more)
                raise cc.IllegalMoveError(str(match.state.last_throw))

        host = open_host()
        match, said = race(host), set()
        for _ in range(20):
            with pytest.raises(cc.IllegalMoveError) as refusal:
                open_host(Refusing, host.store).act(match.id, "ann", "throw", {"dice": 6})
            said.add(str(refusal.value))
            host.edit(match.id, lambda _: None)
        thrown = host.act(match.id, "ann", "throw", {"dice": 6}).state.last_throw
        assert said == {str(thrown)}

    def test_each_change_and_each_rematch_draws_afresh(self, open_host):
        host, drawn = open_host(Dealt), set()
        match = race(host)
        for _ in range(5):
            host.edit(match.id, lambda copy: drawn.add(copy.chance.random()))
        host.act(match.id, "ann", "resign")
        host.act(match.id, "ann", "offer", {"kind": "rematch"})
        sequel = host.open(host.act(match.id, "bob", "accept").sequel)
        assert len(drawn) == 5
        assert sequel.state.goal != match.state.goal

    def test_a_view_cannot_look_ahead(self, open_host):
        with pytest.raises(RuntimeError, match="only a change"):
            race(open_host()).chance.random()


class TestRecords:
    def test_any_game_has_one_with_no_secret(self, open_host):
        match = race(open_host(Dealt), "ann")
        for player in "bob", None:
            text = match_record(match, player)
            assert json.loads(text)["view"]["points"] == match.state.points
            assert str(match.state.goal) not in text
            assert match.notes.secret not in text

    def test_any_game_can_be_saved_whole(self, open_host, tmp_path):
        host = open_host(Dealt)
        match = race(host)
        host.store.save_to(match.id, path := tmp_path / "race.json")
        host.act(match.id, "ann", "throw", {"dice": 1})
        assert json.loads(path.read_text())["snapshot"]["goal"] == match.state.goal

    def test_creations_has_no_pending_choice_or_seed_and_opens_again(self, open_host):
        host = open_host(seed=987654321)
        settings = {"size": [5, 5], "life": 5, "seats": ["here", "link"]}
        match = host.act(host.start("creation", settings, "ann").id, "bob", "join")
        for seat, player in (0, "ann"), (1, "bob"), (0, "ann"):
            shown = match_json(match, player)
            choice = {"phase_number": shown["phase_number"], "choice": shown["options"][0]["text"]}
            match = host.act(match.id, player, "choose", {"seat": seat, **choice})
        text = match_record(match, "bob")
        assert (len(match.state.pending), json.loads(text)["pending"]) == (1, [None, None])
        assert "987654321" not in text
        copy = host.open_record(text.encode(), "cat")
        assert (copy.state.state, copy.seats_of("cat")) == (match.state.state, ["South", "North"])

    @pytest.mark.parametrize(
        "content", [b"", b"[]", b'{"format": ""}', b'{"format": "x"}', b"\xff"]
    )
    def test_a_file_of_no_game_is_refused(self, open_host, content):
        with pytest.raises(cc.RecordError, match="not a record that any installed game reads"):
            open_host().open_record(content, "ann")


class TestDeclarations:
    @pytest.mark.parametrize(
        ("line", "cause"),
        [
            ("has_clocks = True", "it has `has_clocks` but no `time_out`"),
            ("has_ratings = True", "it has `has_ratings` but no `scores`"),
            ("has_rematches = True", "it has `has_rematches` but no `rematch`"),
            ("offers = {'draw': ('', '')}", "it has `offers` but no `grant`"),
            ("record_format = 'nim'", "it has `record_format` but no `read_record`"),
            ("def turns(self, state): ...", "it has `turns` but no `read_turn`"),
            ("actions = {'remove': Take}", "its action 'remove' has a name that the host or"),
            ("actions = {'join': Take}", "its action 'join' has a name that the host or"),
            ("actions = {'a/b': Take}", "its action 'a/b' is not named in letters"),
            ("actions = ['take']", "its declarations cannot be read"),
        ],
    )
    def test_a_faulty_class_is_left_out_by_name(self, install_plugin, line, cause):
        install_plugin("sticks", NIM.replace("    def start(", f"    {line}\n\n    def start("))
        registry = cc.discover()
        [problem] = map(str, registry.problems)
        assert problem.startswith(f"plugin sticks: its game 'nim' is left out, because {cause}")
        assert "nim" not in registry.games

    def test_one_that_a_function_makes_is_checked_by_the_host(self, open_host):
        class Hiding(Race):
            actions: ClassVar = {"remove": Throw}

        reports = []
        host = open_host(lambda *arguments: Hiding(*arguments), report=reports.append)
        with pytest.raises(cc.MissingPluginError, match=r"'race' of the plugin toys .* 'remove'"):
            host.start("race", BY_LINK, "ann")
        assert (sorted(host.games), len(reports)) == (["creation", "creator"], 1)

    def test_the_host_offers_only_what_is_declared(self, open_host):
        class Plain(Race):
            has_clocks = has_ratings = has_rematches = False

        host = open_host(Plain)
        for terms in cc.Terms(rated=True), cc.Terms(clock=cc.TimeControl(10)):
            with pytest.raises(cc.CreatorError, match=r"has no ratings|with a clock"):
                host.start("race", BY_LINK, "ann", terms=terms)
        assert match_json(host.act(race(host).id, "ann", "resign"), "ann")["can_offer"] == []

    def test_a_win_is_kept_though_no_computer_remembers(self, open_host):
        class Counted(Race):
            def contest(self, state):
                return cc.Contest("race", "luck")

            def is_won(self, state):
                return True

        host = open_host(Counted)
        match = race(host)
        while not match.outcome:
            match = host.act(match.id, match.owners[match.state.mover], "throw", {"dice": 1})
        assert host.progress.of("ann").beaten == {"race": ["luck"]}


def test_the_games_of_the_released_manual_load_and_play(install_plugin, runner):
    install_plugin("nim", NIM)
    install_plugin("auction", AUCTION)
    host = cc.Host(registry := cc.discover(), runner, cc.LocalStore())
    assert registry.problems == ()
    nim = host.act(host.start("nim", {}, "ann").id, "bob", "join")
    for player, count in ("ann", 2), ("bob", 2), ("ann", 1):
        nim = host.act(nim.id, player, "take", {"count": count})
    shown = match_json(nim, "ann")
    assert (shown["outcome"], shown["sticks"]) == ("The second player loses", 0)
    assert shown["can_offer"] == []
    auction = host.start("auction", {"seats": ["here", "link", "link"]}, "ann")
    for player in "bob", "cat":
        host.act(auction.id, player, "join")
    shown = match_json(host.act(auction.id, "bob", "resign"), "ann")
    assert (shown["outcome"], shown["can_offer"]) == (
        "Second resigned, and nobody wins",
        ["rematch"],
    )


class TestRequests:
    def read(self, request, schema):
        return {key: request[key] for key in schema.__annotations__}

    def test_the_host_checks_the_seat_and_then_the_revision(self, open_host):
        host = open_host()
        match = race(host)
        for player, request, error in [
            ("cat", {}, cc.NoSeatError),
            ("ann", {"dice": 1}, KeyError),
            ("ann", {"revision": 0}, cc.StaleError),
        ]:
            with pytest.raises(error):
                host.submit(match.id, player, "throw", request, self.read)
        request = {"revision": 1, "dice": 1}
        assert host.submit(match.id, "ann", "throw", request, self.read).turn_count == 1


class TestNotes:
    RELEASED: ClassVar = {
        "link": True,
        "auto": False,
        "public": True,
        "turns": 3,
        "rematch": None,
        "clock": ["300+5", {"North": 290.5, "South": 300}, [], [], 17.0, 3],
        "offers": {"made": ["North draw"], "open": {"kind": "draw", "by": "North", "agreed": []}},
        "auto_roll": {"BLUE": True},
    }

    def test_those_of_the_release_are_read_and_stored_with_a_version(self, open_host):
        host = open_host()
        stored = host.store.get(race(host).id)
        match = host.resume(attrs.evolve(stored, notes=self.RELEASED))
        assert (match.public, match.rated, match.turn_count) == (True, False, 3)
        assert match.seconds_left == {"North": 290.5, "South": 300}
        assert cc.company_json(match, "bob")["offer"]["asks_you"]
        assert match.notes.extra == {"auto_roll": {"BLUE": True}}
        written = json.loads(json.dumps(host.stored_form(match).notes))
        assert written["version"] == 3
        assert host.resume(attrs.evolve(stored, notes=written)).notes == match.notes

    @pytest.mark.parametrize("failure", ["Old English.", cc.tr("{name} is stuck.", name="Bob")])
    def test_a_failure_comes_back_as_it_was_said(self, open_host, failure):
        host = open_host()
        match = race(host)
        match.notes.failure = failure
        stored = host.stored_form(match)
        stored.notes = json.loads(json.dumps(stored.notes))
        assert cc.message_json(host.resume(stored).failure) == cc.message_json(failure)
        assert (
            host.resume(attrs.evolve(stored, notes={"version": 2, "failure": "So."})).failure
            == "So."
        )

    @pytest.mark.parametrize(
        ("notes", "error"),
        [({"version": 4}, cc.MissingPluginError), ({"offers": 1}, cc.DamagedError)],
    )
    def test_newer_or_damaged_ones_are_refused(self, open_host, notes, error):
        host = open_host()
        with pytest.raises(error):
            host.resume(attrs.evolve(host.store.get(race(host).id), notes=notes))


BOT = """
    class Bot:
        def choose(self, turn):
            return turn.moves[0]

        def finish(self, ending):
            ending.memory["told"] = True

    if __name__ == "__main__":
        import json
        print(json.dumps({"move": json.loads(input())["moves"][0]}))
"""


@pytest.mark.parametrize("kind", ["file", "command"])
def test_only_the_host_that_was_given_a_computers_name_plays_it(registry, runner, tmp_path, kind):
    (bot := tmp_path / "bot.py").write_text(textwrap.dedent(BOT))
    name = f"{bot}:Bot" if kind == "file" else f'cmd:"{sys.executable}" "{bot}"'
    store, reports = cc.LocalStore(), []
    server = cc.Host(registry, runner, store, report=reports.append, dice=cc.ScriptedDice([1]))
    with cc.AgentRunner(1, admitted=[name]) as own:
        desktop = cc.Host(registry.admitting(name), own, store)
        id = desktop.start("creator", {"opponent": name}, "ann", auto=True).id
        server.act(id, "ann", "roll")
        moved = server.act(id, "ann", "move", {"move": "e2-e3"})
        before = store.get(id).notes

        assert "started with that name" in match_json(moved, "ann")["failure"]
        assert "started with that name" in str(server.advance(id, "ann").exception(0))
        assert server.catch_up(id).result(0).revision == moved.revision
        assert (server.due(), desktop.due(), store.get(id).notes) == ([], [id], before)
        assert match_json(desktop.open(id), "ann")["failure"] == ""

        assert desktop.catch_up(id).result().turn_count == 2
        assert match_json(server.open(id), "ann")["failure"] == ""
        server.act(id, "ann", "resign")
        assert server.catch_up(id).result(0).due is not None
        assert desktop.catch_up(id).result().due is None
    assert store.get_memory("ann", name).memory == ({"told": True} if kind == "file" else {})
    assert reports == []
