import wave
from io import BytesIO

import attrs
import pytest

import creator_core as cc

# On one square, BLUE wins with its first move: h2-h8.
PLUGIN = """
class Dawdler:
    def __init__(self, level=2):
        pass

    def choose(self, turn):
        return turn.moves[0]

@cc.hookimpl
def creator_agents():
    presets = [cc.Preset(f"Dawdler {n}", {"level": n}, rating=n - 9000) for n in (1, 2)]
    options = [cc.Option("level", 2, minimum=1, maximum=2)]
    return [cc.AgentSpec("dawdler", "Dawdler", Dawdler, options=options, presets=presets)]

@cc.hookimpl
def creator_formations():
    return [cc.Formation("dot", "Dot", ["#"]), cc.Formation("four", "Four", ["####"])]
"""
DOT = cc.Choices("dot", "classic", "dawdler:level=1")


class Sixes:
    def roll(self):
        return 6


@pytest.fixture
def launch(install_plugin):
    """Start the program anew, on the same data folder."""
    install_plugin("dawdler", PLUGIN)
    registry = cc.discover()
    with cc.AgentRunner() as runner:

        def launch():
            return cc.PlayerStore.local(registry, runner, launch.reports.append, Sixes())

        launch.reports = []
        yield launch


def act(store, match, action, **details):
    store.host.act(match.id, store.player, action, details)
    return store.host.catch_up(match.id).result()


def play(store, match, *moves):
    for move in moves:
        if store.host.open(match.id).state.pending_roll is None:
            act(store, match, "roll")
        match = act(store, match, "move", move=move)
    return match


def beaten(store, formation="dot"):
    (tile,) = store.tiles(DOT, [store.host.registry.formations[formation]])
    return tile.beaten and tile.beaten.name


def test_the_first_match_is_classic_from_either_side_and_has_its_own_minutes(registry):
    first = cc.Choices.first(registry)
    assert first.opponent == registry.ladder()[0].id
    for players in first.players, first.players[::-1]:
        rules = registry.rules_for(registry.formations[first.formation], first.variant, *players)
        assert (rules.variant.id, rules.length) == ("classic", "about 5 min")


def test_recommended_is_classic_only_where_that_ends_for_these_players(registry):
    def rules(formation, opponent, variant=cc.RECOMMENDED):
        return registry.rules_for(registry.formations[formation], variant, cc.HUMAN, opponent)

    assert rules("symbol_QUESTION", "basic").variant.id == "classic"
    assert rules("symbol_QUESTION", "basic").length == "about 4 min"
    assert rules("symbol_QUESTION", "advanced").reason == (
        "Momentum, because under Classic this match would rarely end."
    )
    assert rules("letter_A", "basic", "classic").length == "rarely ends"
    for formation in registry.formations:
        assert rules(formation, "advanced").length.startswith("about")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("letter a", "letter_A"),
        ("A", "letter_A"),
        ("number 7", "number_7"),
        ("t-shape", "shape_T_SHAPE"),
        ("L_SHAPE", "shape_L_SHAPE"),
        ("?", "symbol_QUESTION"),
        ("+", "symbol_PLUS"),
        (" Dia ", "shape_DIAGONAL"),
        ("angle", "shape_RECTANGLE"),
        ("question mark", "symbol_QUESTION"),
        ("heart shape", "symbol_HEART"),
        ("the letter b", "letter_B"),
        ("z\N{LATIN SMALL LETTER I WITH ACUTE}gzag", "shape_ZIGZAG"),
    ],
)
def test_search_finds_what_people_type(registry, query, first):
    assert cc.search_formations(registry.formations.values(), query)[0].id == first


def test_search_leaves_out_the_rest(registry):
    formations = registry.formations.values()
    assert [each.title for each in cc.search_formations(formations, "letter a")] == ["Letter A"]
    assert cc.search_formations(formations, "%") == []
    assert [each.title for each in cc.search_formations(formations, "ap")] == ["L shape", "T shape"]
    assert len(cc.search_formations(formations, "")) == 53


def test_choices_and_switches_outlast_the_program_and_an_uninstalled_plugin(launch, registry):
    launch().remember(attrs.evolve(DOT, side="RED"))
    launch().set_switch("muted", True)
    assert launch().choices() == attrs.evolve(DOT, side="RED")
    assert launch().switch("muted", False)
    with pytest.raises(cc.UnknownIdError, match="no side 'GREEN'"):
        launch().remember(attrs.evolve(DOT, side="GREEN"))
    without = cc.PlayerStore.local(registry, cc.AgentRunner()).choices()
    assert without == attrs.evolve(cc.Choices.first(registry), variant="classic", side="RED")


def test_a_tile_shows_the_strongest_opponent_beaten_and_a_win_leads_to_the_next(launch):
    store = launch()
    won = play(store, store.start(DOT, auto=True), "h2-h8")
    finale = store.finale(won)
    assert (finale.headline, finale.lit) == ("You win", (cc.Square.parse("h8"),))
    assert beaten(launch()) == "Dawdler 1"
    assert (finale.onward, finale.next_opponent.id) == ("Next: Dot, Dawdler 2", "dawdler")
    play(store, store.climb(won), "h2-h8")
    play(store, store.start(DOT, auto=True), "h2-h8")
    assert (beaten(launch()), beaten(launch(), "four")) == ("Dawdler 2", None)
    assert [each[1:] for each in launch().strength().scores[8:]] == [(2, 0, 0), (1, 0, 0)]


def test_a_match_still_counts_when_it_is_continued_later_and_so_does_a_rematch(launch):
    store = launch()
    lost = act(store, store.start(attrs.evolve(DOT, side="RED")), "resign")
    assert (store.finale(lost).headline, store.finale(lost).next_opponent) == ("You lose", None)
    with pytest.raises(cc.OutOfTurnError):
        store.climb(lost)
    rematch = store.host.open(act(store, lost, "offer", kind="rematch").sequel)
    act(store, rematch, "roll")
    assert store.uncounted(play(launch(), rematch, "h2-h8")) == store.uncounted(lost) == ""
    assert beaten(launch()) == "Dawdler 1"


@pytest.mark.parametrize("help", ["undo", "advice", "replace", "import"])
def test_a_win_with_help_is_not_kept(launch, help):
    store = launch()
    match = store.start(DOT, auto=help != "replace")
    if help == "undo":
        act(store, play(store, match, "a2-a3"), "undo")
    elif help == "advice":
        store.host.progress.helped(match)
    elif help == "replace":
        act(store, play(store, match, "a2-a3"), "replace", agent="dawdler")
        act(store, match, "roll")
        store.host.advance(match.id, store.player).result()
    else:
        match = store.host.add(store.host.seat("creator", match.state, store.player, auto=True))
    won = play(store, match, "h2-h8")
    assert store.finale(won).headline == "You win"
    assert (bool(store.uncounted(won)), beaten(store)) == (True, None)
    assert store.strength().rating is None


def test_a_win_under_rules_that_need_less_than_the_whole_formation_is_kept(launch):
    store = launch()
    match = store.start(attrs.evolve(DOT, formation="four", variant="three-quarters"), auto=True)
    play(store, match, "g2-g8", "h2-h8", "i2-i8")
    assert beaten(store, "four") == "Dawdler 1"


def test_matches_are_paged_unfinished_first_and_can_be_removed_and_restored(launch):
    store, people = launch(), attrs.evolve(DOT, opponent="human")
    ids = [play(store, store.start(people), move).id for move in ("a2-a3", "h2-h8", "h2-h8")]
    store = launch()
    first, second = store.matches(1, 2), store.matches(2, 2)
    assert [match.id for match in first.matches + second.matches] == [ids[0], ids[2], ids[1]]
    assert (first.more, second.more) == (True, False)
    assert [match.state for match in first.matches] == [
        "Your turn",
        "Blue wins by completing the formation.",
    ]
    store.remove(ids[0])
    assert [match.id for match in launch().matches().matches] == [ids[2], ids[1]]
    store.restore(ids[0])
    assert len(launch().host.open(ids[0]).state.history) == 1
    with pytest.raises(cc.NoSeatError):
        store.remove("../player")
    store.delete(ids[1])
    with pytest.raises(cc.NoMatchError):
        launch().host.open(ids[1])


def test_the_list_says_when_the_computer_is_to_move(launch):
    store = launch()
    play(store, store.start(DOT), "a2-a3")
    assert [(m.state, m.opponent) for m in launch().matches().matches] == [
        ("The computer's turn", "Dawdler 1")
    ]


def test_a_database_that_cannot_be_opened_is_named_and_left_and_play_goes_on(launch, data_dir):
    data_dir.mkdir()
    (data_dir / "web.sqlite3").write_text(text := "not a database " * 99)
    store = launch()
    play(store, store.start(DOT, auto=True), "h2-h8")
    assert beaten(store) == "Dawdler 1"
    assert launch.reports == [store.unkept]
    assert "web.sqlite3: file is not a database" in store.unkept
    assert (data_dir / "web.sqlite3").read_text() == text


def test_without_the_store_plugin_it_says_that_nothing_is_kept(data_dir):
    reports, registry = [], cc.discover(disable=["store"])
    store = cc.PlayerStore.local(registry, cc.AgentRunner(), reports.append)
    store.start(store.choices())
    assert len(store.matches().matches) == 1
    assert reports == [store.unkept]
    assert store.unkept.startswith("Nothing that you play is kept. No stores are installed.")
    assert not data_dir.exists()


def test_a_solved_lesson_is_kept(launch):
    store = launch()
    lesson = store.host.registry.exercises["jump"]
    attempt = cc.Attempt(lesson, store.host.registry.variants)
    assert not store.try_move(attempt, cc.Move.parse("a2-a3")).correct
    assert not any(launch().lessons().values())
    assert store.try_move(attempt, attempt.solutions()[0]).correct
    assert [each.id for each, solved in launch().lessons().items() if solved] == ["jump"]


@pytest.mark.parametrize("name", cc.SOUNDS)
def test_a_sound_is_short_and_quiet_but_not_silent(name):
    with wave.open(BytesIO(cc.sound(name))) as file:
        levels = memoryview(file.readframes(file.getnframes())).cast("h")
        assert len(levels) < 1.5 * file.getframerate()
    assert 0.05 < max(map(abs, levels)) / 2**15 < 0.35


def test_a_win_leads_to_one_match_at_a_time(launch):
    store = launch()
    won = play(store, store.start(DOT, auto=True), "h2-h8")
    first = store.climb(won)
    store.remove(first.id)
    assert launch().climb(won).id == first.id
    assert len(store.matches().matches) == 2
    act(store, first, "resign")
    second = store.climb(won)
    store.delete(second.id)
    assert len({first.id, second.id, store.climb(won).id}) == 3
