"""The journey's order, the estimated rating, and the profile that keeps both."""

import json
import random
import statistics

import pytest

import creator_core as cc
from creator_core._host.memory_store import MemoryStore
from creator_core._host.profile import MOST_RESULTS, Profile, Result
from creator_core._player.strength import estimate
from creator_core.frontend import Journey, Strength

LEVEL_1, LEVEL_2, LEVEL_8 = "advanced:level=1", "advanced:level=2", "advanced"


def distance(one, other):
    return max(abs(one.row - other.row), abs(one.col - other.col))


def won(steps, opponent=None):
    return {step.contest.subject: [opponent or step.opponent.id] for step in steps}


@pytest.fixture
def steps(registry):
    return Journey.of(registry, {}).steps


@pytest.fixture
def store(registry):
    with cc.AgentRunner() as runner:
        yield cc.PlayerStore(cc.Host(registry, runner, MemoryStore(), dice=cc.SeededDice(1)), "ann")


def test_every_shape_comes_once_the_shortest_first_and_each_step_ends(registry, steps):
    journey = Journey.of(registry, {})
    assert [len(each) for each in journey.chapters] == [6, 6, 6, 7, 7, 7, 7, 7]
    opponents = [{step.opponent.name for step in each} for each in journey.chapters]
    assert opponents == [{f"Level {n}"} for n in range(1, 9)]
    assert sorted(step.formation.id for step in steps) == sorted(registry.formations)
    first = cc.Choices.first(registry)
    assert (journey.next.formation.id, journey.next.opponent.id) == (first.formation, LEVEL_1)
    turns = [step.rules.outlook.turns for step in steps[1:]]
    assert turns == sorted(turns)
    assert {(s.rules.outlook.measured, s.rules.outlook.verdict) for s in steps} == {(True, "quick")}


@pytest.mark.parametrize(
    ("opponent", "done"), [(LEVEL_1, 6), (LEVEL_2, 12), ("basic", 25), (LEVEL_8, 53), ("gone", 0)]
)
def test_a_win_counts_for_any_level_that_is_rated_no_higher(registry, steps, opponent, done):
    journey = Journey.of(registry, won(steps, opponent))
    assert [step.done for step in journey.steps] == [True] * done + [False] * (53 - done)


def test_the_next_step_passes_over_what_was_won_out_of_order(registry, steps):
    journey = Journey.of(registry, won([*steps[:6], *steps[7:9]]))
    assert journey.next == steps[6]
    assert (journey.heading, journey.summary) == ("Chapter 2 of 8", "8 of 53 won")
    assert Journey.of(registry, won(steps[:9])).next == steps[9]


def test_one_who_has_finished_is_offered_every_shape_against_the_top_level(registry, steps):
    journey = Journey.of(registry, won(steps))
    assert (journey.heading, journey.chapter) == ("Journey complete", [])
    assert (journey.next.formation.id, journey.next.opponent.id) == ("shape_LINE", LEVEL_8)
    assert Journey.of(registry, won(steps, LEVEL_8)).next.contest == steps[-1].contest


@pytest.mark.parametrize(
    ("disabled", "chapters"),
    [
        (["variants_builtin"], [("Level 1", 1)]),
        (["ai_advanced"], [("Basic", 26), ("Learning", 27)]),
        (["ai_advanced", "ai_basic", "ai_learning"], []),
        (["patterns_builtin"], []),
    ],
)
def test_the_journey_is_made_of_what_is_installed(disabled, chapters):
    journey = Journey.of(cc.discover(disable=disabled), {})
    assert [(each[0].opponent.name, len(each)) for each in journey.chapters] == chapters
    assert bool(journey.next) == bool(chapters)


def test_a_plugins_computers_copies_and_unmeasured_shapes_change_nothing(install_plugin, steps):
    install_plugin(
        "more",
        """
        @cc.hookimpl
        def creator_agents():
            return [cc.AgentSpec("weak", "Weak", object, rating=1)]

        @cc.hookimpl
        def creator_formations():
            return [cc.Formation("dot", "Dot", ["#"]), cc.Formation.parse(COPY)]
        """.replace("COPY", repr(str(steps[0].formation).replace("shape_LINE", "copy"))),
    )
    registry = cc.discover()
    assert {"dot", "copy"} <= registry.formations.keys()
    named = [(s.formation.id, s.opponent.id) for s in Journey.of(registry, {}).steps]
    assert named == [(s.formation.id, s.opponent.id) for s in steps]


def test_a_step_has_one_match_until_that_is_over_or_gone(store):
    first = store.play_step()
    store.remove(first.id)
    assert store.play_step().id == store.step_under_way(store.journey().next) == first.id
    assert len(store.matches().matches) == 1
    store.host.act(first.id, "ann", "resign")
    second = store.play_step()
    store.delete(second.id)
    assert len({first.id, second.id, store.play_step().id}) == 3


@pytest.mark.parametrize("side", ["BLUE", "RED"])
def test_a_lost_step_is_tried_again_on_the_same_side_in_the_match_that_play_continues(store, side):
    match = store.start(cc.Choices("shape_LINE", "classic", LEVEL_1, side))
    lost = store.host.act(match.id, "ann", "resign")
    assert store.finale(lost).onward == "Try again"
    assert cc.PlayerStore(store.host, "bob").finale(lost).onward == ""
    again = store.climb(lost)
    assert again.state.players[cc.Team(side)].is_human
    assert store.climb(lost).id == store.play_step().id == again.id != lost.id


def test_play_continues_a_rematch_of_its_step_but_no_other_match_and_none_with_help(store):
    lost = store.host.act(store.play_step().id, "ann", "resign")
    rematch = store.host.act(lost.id, "ann", "offer", {"kind": "rematch"}).sequel
    other = store.start(cc.Choices("shape_LINE", "classic", LEVEL_2))
    assert store.play_step().id == rematch
    store.accept_help(store.host.open(rematch))
    assert store.step_under_way(store.journey().next) is None
    fresh = store.play_step()
    store.accept_help(fresh)
    assert len({rematch, other.id, fresh.id, store.play_step().id}) == 4


def test_the_last_win_of_a_chapter_is_marked(registry, steps):
    journey = Journey.of(registry, won(steps[:8]))
    news = [journey.news_of(step.contest) for step in (steps[5], steps[7], steps[8])]
    assert news == ["You have finished chapter 1!", "That is 2 of 6 in chapter 2.", ""]


def test_two_windows_that_press_play_at_once_get_one_match(store, monkeypatch):
    rival, start, others = cc.PlayerStore(store.host, "ann"), store.start, []

    def overtaken(*arguments, **options):
        others.append(rival.play_step().id)
        return start(*arguments, **options)

    monkeypatch.setattr(store, "start", overtaken)
    assert [store.play_step().id] == others == [each.id for each in store.matches().matches]


@pytest.mark.parametrize(("turns", "lost"), [(None, 1), (2, 0), (8, 1)])
def test_a_resignation_is_a_loss_which_only_help_in_the_opening_leaves_out(store, turns, lost):
    def play(match):
        table = match.state
        while len(table.history) < (turns or 0):
            table.play(table.variant.legal_moves(table.position, table.roll())[0])

    match = store.host.edit(store.play_step().id, play)
    assert store.strength().rating is None
    if turns:
        assert ("A loss still will." in store.help_warning(match)) == bool(lost)
        store.accept_help(match)
    store.host.progress.ended(store.host.act(match.id, "ann", "resign"))
    strength = store.strength()
    assert (strength.scores[0][1:], strength.rating is None) == ((0, 0, lost), not lost)


@pytest.mark.parametrize(
    ("is_helped", "onward"), [(False, "Next: Zigzag, Level 1"), (True, "Try it without help")]
)
def test_the_ending_offers_the_step_that_follows_or_the_same_one_after_help(
    store, is_helped, onward
):
    def race(match):
        """The computer's side dawdles at home."""
        table = match.state
        target = table.formation.targets(cc.Team.BLUE)

        def gain(move):
            near = (
                min(distance(at, to) for to in vacant) for at in (move.origin, move.destination)
            )
            before, after = near
            return move.origin not in held, after == 0, before - after

        while not table.outcome:
            moves = table.variant.legal_moves(table.position, table.roll())
            if table.position.to_move is cc.Team.RED:
                table.play(max(moves, key=lambda move: move.destination.index))
                continue
            held = {at for at in target if table.position.held_mask(cc.Team.BLUE) >> at.index & 1}
            vacant = set(target) - held
            table.play(max(moves, key=gain))

    match = store.play_step()
    if is_helped:
        store.accept_help(match)
    match = store.host.edit(match.id, race)
    assert store.finale(match).onward == onward
    assert store.finale(match).detail.endswith("That is 1 of 6 in chapter 1.") != is_helped
    assert store.climb(match).state.formation.title == ("Line" if is_helped else "Zigzag")
    assert store.strength().scores[0].won == (not is_helped)


def test_old_wins_move_the_journey_and_are_listed_but_not_rated(registry, steps):
    old = {"version": 1, "choices": {}, "beaten": won(steps[:3], LEVEL_8), "solved": ["jump"]}
    profile = Profile.from_json(json.loads(json.dumps(Profile.from_json(old).to_json())))
    assert (profile.to_json()["version"], profile.solved) == (2, ["jump"])
    assert Journey.of(registry, profile.beaten).next == steps[3]
    strength = Strength.of(registry, profile)
    assert (strength.rating, strength.scores[7].won) == (None, 3)
    assert "not rated" in strength.basis


def test_two_profiles_results_are_merged_by_date_and_stay_small():
    mine, theirs = Profile(), Profile(old_wins={"basic": 2})
    for day in range(300):
        (mine, theirs)[day % 2].add_result(Result(day, "basic", day % 3 / 2))
    mine.absorb(theirs)
    assert [each.when for each in mine.results] == list(range(300))[-MOST_RESULTS:]
    assert (mine.tallies, mine.old_wins) == ({"basic": [100, 100, 100]}, {"basic": 2})
    assert Profile.from_json(json.loads(text := json.dumps(mine.to_json()))) == mine
    assert len(text) < 3000


@pytest.mark.parametrize(
    "damage",
    [
        {"results": [[1, "basic", 2]]},
        {"results": [["basic", 1]]},
        {"results": {}},
        {"tallies": {"basic": [1, 2]}},
        {"tallies": []},
        {"old_wins": {"basic": "1"}},
        {"aided": [1]},
    ],
)
def test_damaged_results_are_refused(damage):
    with pytest.raises(ValueError, match="is not"):
        Profile.from_json(Profile().to_json() | damage)


def test_easy_wins_leave_the_rating_rough_and_close_matches_do_not(registry):
    def strength(opponent, scores):
        return Strength.of(registry, Profile(results=[Result(0, opponent, s) for s in scores]))

    assert strength(LEVEL_1, [1] * 50).basis.startswith("That is only a guess")
    even = strength("advanced:level=4", [1, 0, 0.5] * 20)
    assert (even.rating, even.is_rough, len(even.trend)) == (950, False, 50)
    assert (even.verdict, even.basis) == ("You play most like Level 4, whose rating is 960.", "")
    assert strength(LEVEL_1, [1]).scale == [("Level 2", 600), ("Level 3", 770)]


@pytest.mark.parametrize("truth", [300, 800, 1400])
def test_the_rating_finds_a_known_strength_within_its_margin(registry, truth):
    """Each player meets the next level after a win, and the one below after a loss."""
    rng, levels = random.Random(truth), [each.rating for each in registry.levels()]

    def career():
        games, level = [], 0
        for _ in range(50):
            is_won = rng.random() < 1 / (1 + 10 ** ((levels[level] - truth) / 400))
            games.append((levels[level], float(is_won)))
            level = min(max(level + (1 if is_won else -1), 0), len(levels) - 1)
        return estimate(games)

    found = [career() for _ in range(200)]
    assert abs(statistics.fmean(rating for rating, _ in found) - truth) < 25
    assert statistics.fmean(abs(rating - truth) for rating, _ in found) < 55
    assert sum(abs(rating - truth) <= margin for rating, margin in found) >= 180
