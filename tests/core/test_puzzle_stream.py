import datetime
import json

import attrs
import pytest

import creator_core as cc
from coached import puzzles
from creator_core._host.profile import Profile
from creator_core._plugins.catalogue import Catalogue

MONDAY = datetime.date(2027, 1, 4)
RIGHT, WRONG, ILLEGAL = map(cc.Move.parse, ["h2-h8", "h2-h3", "h2-h9"])


@pytest.fixture
def launch(registry):
    exercises = puzzles(*[level for level in range(1, 9) for _ in range(15)])
    installed = attrs.evolve(registry, exercises=Catalogue("exercises", exercises, {}))
    with cc.AgentRunner() as runner:
        yield lambda: cc.PlayerStore.local(installed, runner, pytest.fail)


def play(store, puzzle, *moves, day=MONDAY):
    attempt = cc.Attempt(puzzle, store.host.registry.variants)
    for move in moves:
        store.try_move(attempt, move, day)
    return store.puzzles.result(puzzle)


def days(count):
    return [MONDAY + datetime.timedelta(n) for n in range(count)]


def skipped_through(store):
    met = [store.puzzles.next()]
    while (puzzle := store.puzzles.next(after=met[-1].id)) not in met:
        met.append(puzzle)
    return met


def test_puzzles_that_a_program_holds_on_to_stay_current(launch):
    store = launch()
    held = store.puzzles
    puzzle = held.next()
    assert held.result(puzzle) is None
    store.puzzles.note(puzzle, solved=True)
    assert held.result(puzzle) is True


def test_only_the_first_legal_try_counts(launch):
    store = launch()
    first, second, third, fourth, *_ = store.host.registry.puzzles()
    assert play(store, first, ILLEGAL) is None
    assert play(store, first, RIGHT) is play(store, first, WRONG) is True
    assert play(store, second, WRONG, RIGHT) is False
    assert store.reveal(cc.Attempt(third, store.host.registry.variants)) == RIGHT
    assert play(store, third, RIGHT) is False
    assert launch().puzzles.standing().startswith("1 of 3 solved at the first try.")
    assert launch().puzzles.result(fourth) is None


@pytest.mark.parametrize("ability", [1, 4, 8])
def test_the_stream_finds_the_players_level_and_repeats_nothing(launch, ability):
    store, met = launch(), []
    for _ in range(22):
        met.append(puzzle := store.puzzles.next())
        play(store, puzzle, RIGHT if puzzle.difficulty <= ability else WRONG)
    assert len(set(met)) == len(met)
    assert all(abs(puzzle.difficulty - ability) <= 2 for puzzle in met[-5:])


def test_a_newcomer_starts_with_an_easy_one_and_then_the_day_s_comes_first(launch):
    store, sunday = launch(), days(7)[-1]
    easy, daily = store.puzzles.first(sunday), store.puzzles.of_the_day(sunday)
    assert easy.difficulty == 1
    play(store, easy, RIGHT)
    assert store.puzzles.first(sunday) == daily
    play(store, daily, RIGHT, day=sunday)
    assert store.puzzles.first(sunday) == store.puzzles.next()


def test_skipping_goes_through_every_puzzle_but_those_of_the_days(launch):
    store = launch()
    stream, daily = set(skipped_through(store)), set(map(store.puzzles.of_the_day, days(70)))
    assert not stream & daily
    assert stream | daily == set(store.host.registry.puzzles())


@pytest.mark.slow
def test_the_stream_starts_over_with_the_one_tried_longest_ago(launch):
    store = launch()
    every = skipped_through(store)
    for puzzle in *every, every[0]:
        play(store, puzzle, RIGHT)
    assert store.puzzles.next(after=every[0].id) == every[1]


def test_each_day_has_its_own_puzzle_and_the_week_gets_harder(launch):
    store = launch()
    daily = list(map(store.puzzles.of_the_day, days(28)))
    assert len(set(daily)) == 28
    week = [each.difficulty for each in daily[:7]]
    assert week == sorted(week)
    assert week[0] <= 2 < 7 <= week[-1]
    play(store, daily[0], RIGHT)
    assert launch().puzzles.of_the_day(MONDAY) == daily[0]


def test_a_streak_counts_the_days_whose_puzzle_was_solved_on_the_day(launch):
    store, week = launch(), days(7)
    daily = list(map(store.puzzles.of_the_day, week))
    play(store, daily[0], RIGHT, day=week[0])
    play(store, daily[1], WRONG, day=week[1])
    assert (store.puzzles.streak(week[1]), store.puzzles.is_day_solved(week[1])) == (1, False)
    for _ in range(2):
        play(store, daily[1], RIGHT, day=week[1])
    play(store, daily[2], RIGHT, day=week[3])
    assert [launch().puzzles.streak(day) for day in week[1:4]] == [2, 2, 0]
    play(store, daily[3], RIGHT, day=week[3])
    assert (store.puzzles.streak(week[3]), store.puzzles.is_day_solved(week[3])) == (1, True)


@pytest.mark.parametrize(
    ("other", "joined"),
    [
        ((0, 0), (10, 3)),
        ((7, 2), (10, 5)),
        ((6, 2), (10, 3)),
        ((9, 1), (10, 3)),
        ((12, 1), (12, 1)),
    ],
)
def test_two_profiles_streaks_join_unless_a_gap_parts_them(other, joined):
    profile = Profile(streak_day=10, streak=3, mended=["a"])
    profile.absorb(Profile(streak_day=other[0], streak=other[1], mended=["b", "a"]))
    assert (profile.streak_day, profile.streak, profile.mended) == (*joined, ["b", "a"])
    assert Profile.from_json(profile.to_json()) == profile
    with pytest.raises(ValueError, match="streak"):
        Profile.from_json(profile.to_json() | {"streak": "3"})


def test_a_missed_puzzle_waits_until_it_is_solved_without_a_slip(launch):
    store = launch()
    first, second, third, *_ = store.host.registry.puzzles()[::15]
    play(store, first, WRONG, RIGHT)
    shown = cc.Attempt(second, store.host.registry.variants)
    store.reveal(shown)
    store.try_move(shown, RIGHT)
    play(store, third, ILLEGAL, RIGHT)
    assert launch().puzzles.missed() == [first, second]
    assert store.puzzles.next_missed(after=first) == second
    assert play(store, first, RIGHT) is False
    assert store.puzzles.missed() == [second]
    assert store.puzzles.next_missed(after=second) is None


@pytest.mark.slow
def test_the_command_lists_them(command, registry):
    listed = json.loads(command("puzzles", "--json").stdout)
    assert [each["id"] for each in listed] == [each.id for each in registry.puzzles()]
    for each in listed:
        legal = registry.variants[each["variant"]].legal_moves(
            cc.Position.parse(each["position"]), each["roll"]
        )
        assert each["explanation"]
        assert all(cc.Move.parse(move) in legal for move in each["solutions"])
    assert listed[0]["theme"] in command("puzzles").stdout


def test_a_solution_that_was_shown_earns_no_streak(launch):
    store, (monday, tuesday) = launch(), days(2)
    daily, variants = store.puzzles.of_the_day(monday), store.host.registry.variants
    store.reveal(cc.Attempt(daily, variants), monday)
    play(store := launch(), daily, RIGHT)
    assert (store.puzzles.streak(monday), store.puzzles.is_day_solved(monday)) == (0, False)
    assert store.puzzles.first(monday) != daily
    store.reveal(cc.Attempt(daily, variants), tuesday)
    play(store, following := store.puzzles.of_the_day(tuesday), WRONG, RIGHT, day=tuesday)
    store.reveal(cc.Attempt(following, variants), tuesday)
    assert store.puzzles.streak(tuesday) == 1
