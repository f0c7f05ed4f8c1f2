"""The guide, the forecasts and the plain words."""

import random
import re

import attrs
import pytest

from creator_game_creation import engine, foresight, guide
from creator_game_creation.engine import Box, CreationError, Phase, Player, Sphere

NOTATION = re.compile(r"@|/|\d[nsewud]\b|\b[nsewud]{1,3}\.|\b[a-z]0\b")


def board(south, sphere, phase=Phase.MOVEMENT):
    start = engine.start(Box())
    return attrs.evolve(start, players=(south, start.players[1]), sphere=sphere, phase=phase)


def wander(box, seed, phases=14):
    """Each state of a game of random choices that avoid crashes, with the events that follow."""
    state, rng = engine.start(box), random.Random(seed)
    for _ in range(phases):
        choices = {}
        for seat in state.living:
            legal = engine.legal_choices(state, seat)
            liked = [
                each
                for each in legal
                if isinstance(each, engine.Will)
                or (
                    isinstance(each, engine.Steer)
                    and not engine.trace(state, seat, each.change).crashed
                )
            ]
            choices[seat] = rng.choice(liked if liked and rng.random() < 0.8 else legal)
        after, events = engine.resolve(state, choices)
        yield state, events
        if (state := after).outcome:
            return


def follow_the_guide(state):
    for _ in range(60):
        if state.outcome:
            break
        choices = {0: guide.advice(state).choice, 1: guide.reply(state)}
        for seat, choice in choices.items():
            engine.check_choice(state, seat, choice)
        state, events = engine.resolve(state, choices)
        yield state, events


def test_the_lesson_wins_in_five_turns_and_shows_each_kind_of_thing():
    steps = list(follow_the_guide(engine.start(Box())))
    end = steps[-1][0]
    assert (end.outcome, end.turn, end.players[0].life) == (engine.Outcome(0, "gate"), 5, 5)
    kinds = {event.kind for _, events in steps for event in events}
    assert kinds >= {"move", "will", "create", "bounce", "crash"}


@pytest.mark.slow
def test_after_any_one_slip_the_guide_wins_or_at_worst_says_to_start_again():
    start = engine.start(Box())
    lesson = [start, *(state for state, _ in follow_the_guide(start))][:-1]
    stalled = []
    for state in lesson:
        for slip in foresight.forecasts(state, 0):
            slipped, _ = engine.resolve(state, {0: slip.choice, 1: guide.reply(state)})
            end = [slipped, *(after for after, _ in follow_the_guide(slipped))][-1]
            if not slip.fatal and not guide.is_learnt(end):
                stalled.append(guide.advice(end).words)
    assert len(stalled) <= 1
    assert all("start again" in words for words in stalled)


def test_the_guide_says_when_its_learner_is_walled_in():
    state = attrs.evolve(engine.start(Box()), blocks=frozenset({(3, 1)}))
    assert "walls you in" in guide.advice(state).words


def fatal_choices(state):
    return {str(each.choice) for each in foresight.forecasts(state, 0) if each.fatal}


def test_a_crash_is_fatal_only_if_it_takes_the_last_life():
    sphere = Sphere((3, 3), (0, 0))
    assert fatal_choices(board(Player((1, 4), (0, 1), 2), sphere)) == {"n", "ne", "nw"}
    assert fatal_choices(board(Player((1, 4), (0, 1), 3), sphere)) == set()


def test_a_steer_is_fatal_if_no_action_from_there_stops_a_rival_scoring():
    state = board(Player((1, 4), (0, 0), 5), Sphere((3, 5), (0, 1)))
    every = {str(each) for each in engine.legal_choices(state, 0)}
    north_gone = attrs.evolve(state, players=(state.players[0], Player((5, 1), (0, 0), 5)))
    assert every - fatal_choices(north_gone) == {"e", "ne"}
    assert fatal_choices(state) == set()  # North, on its porch, is hit instead.


def is_lost(state):
    return state.outcome.winner != 0 if state.outcome else not state.players[0].alive


@pytest.mark.slow
@pytest.mark.parametrize("box", [Box((3, 3), 2, 1), Box((5, 7), 3, 1), Box((3, 3, 3), 4, 1)])
def test_fatal_agrees_with_trying_every_action(box):
    def every_action_loses(state):
        actions = engine.legal_choices(state, 0)
        return bool(actions) and all(is_lost(engine.resolve(state, {0: a})[0]) for a in actions)

    marked = dict.fromkeys(Phase, 0)
    for seed in range(20):
        for state, _ in wander(box, seed):
            for each in foresight.forecasts(state, 0) if state.players[0].alive else ():
                after, _ = engine.resolve(state, {0: each.choice})
                if state.phase is Phase.ACTION:
                    assert each.fatal == is_lost(after)
                elif engine.trace(state, 0, each.choice.change).damage >= state.players[0].life:
                    assert each.fatal
                    continue
                else:
                    assert each.fatal == every_action_loses(after)
                assert each.words.startswith("Fatal!") == each.fatal
                marked[state.phase] += each.fatal
    assert all(marked.values())


@pytest.mark.parametrize("box", [Box(players=8), Box((3, 3, 3), 6)], ids=str)
def test_plain_words_hold_no_notation(box):
    say, in_notation = engine.PlainWords(box), 0
    for seed in range(5):
        for state, events in wander(box, seed):
            forecasts = foresight.forecasts(state, state.living[-1])
            for words in [*(event.told(say) for event in events), *(f.words for f in forecasts)]:
                assert not NOTATION.search(words), words
            in_notation += sum(bool(NOTATION.search(event.text)) for event in events)
    assert in_notation


def test_a_hit_or_a_crash_is_told_before_what_comes_of_it():
    def kinds(state):
        return [event.kind for event in engine.resolve(state, {})[1] if event.seat != 1]

    hit = board(Player((3, 1), (0, 0), 2), Sphere((3, 3), (0, -2)), Phase.ACTION)
    assert kinds(hit) == ["hit", "sphere", "death"]
    assert kinds(board(Player((1, 4), (0, 2), 5), Sphere((3, 3), (0, 0)))) == ["crash", "move"]


@pytest.mark.parametrize("text", ["sw", "SW", "will sw", "south-west", "will south and west"])
def test_next_to_the_sphere_a_direction_wills_it(text):
    near, far = (
        board(Player(square, (0, 0), 5), Sphere((3, 3), (0, 0)), Phase.ACTION)
        for square in [(2, 2), (1, 1)]
    )
    assert engine.parse_choice(text, near, 0) == engine.Will((-1, -1))
    with pytest.raises(CreationError, match=r"action phase|next to it"):
        engine.parse_choice(text, far, 0)


@pytest.mark.parametrize("box", [Box(), Box((5, 5, 3), 4)])
def test_every_choice_can_be_typed_as_the_guide_words_it(box):
    start = engine.start(box)
    *beside, last = box.centre
    south = Player((*beside, last - 1), (1, *[0] * len(beside)), 5)
    block = (beside[0] + 1, *south.square[1:])
    near = attrs.evolve(start, players=(south, *start.players[1:]), blocks=frozenset({block}))
    kinds = set()
    for state in (attrs.evolve(near, phase=phase) for phase in Phase):
        for each in foresight.forecasts(state, 0):
            for typed in each.label, f"{each.label}.", f"`{each.choice}`":
                assert engine.parse_choice(typed, state, 0) == each.choice
            kinds.add(type(each.choice))
    assert kinds == set(engine.Choice.__args__)
