import subprocess
import sys

import numpy as np
import pytest

import creator_core as cc
import creator_rl
from coded_variants import Counted, FirstBlood, Fortress, Knights, Sanctuary, Strider
from creator_rl import ACTIONS, PASS, PLANES, action_of, move_of

BLUE, RED = cc.Team
DOT = cc.Formation.parse("dot:Dot:1")


class Idle(Fortress):
    """A 1 allows no move, and a captured pawn has one square to return to."""

    def distances(self, roll):
        return range(2, roll + 1)

    def home_order(self, team):
        return team.home[:1]


def random_actions(masks, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in masks])


def seen_by_a_policy(turn):
    seen = []
    creator_rl.PolicyAgent(lambda o, m: seen.extend([o, m]) or m.argmax(axis=1)).choose(turn)
    return seen


@pytest.mark.parametrize("team", cc.Team)
def test_each_straight_move_has_one_action(team):
    moves = {}
    for action in range(PASS):
        try:
            moves[move_of(action, team)] = action
        except cc.IllegalMoveError as error:
            assert "off the board" in str(error)  # noqa: PT017
    assert set(moves) == set(cc.MoveSet.straight(2**256 - 1, cc.ROLLS, 2**256 - 1))
    assert all(action_of(move, team) == action for move, action in list(moves.items())[::7])
    assert (move_of(PASS, team), action_of(None, team), ACTIONS) == (None, PASS, 12289)


def test_an_action_is_the_same_move_from_either_side():
    action = action_of(cc.Move.parse("e2-h5"), BLUE)
    assert np.unravel_index(action, (6, 8, 16, 16)) == (2, 7, 1, 4)
    assert str(move_of(np.int32(action), RED)) == "e15-h12"
    with pytest.raises(cc.IllegalMoveError, match="no straight move"):
        action_of(cc.Move.parse("a1-b3"), BLUE)


def check_against_the_engine(variant, formations, steps=90):
    batch, rng = creator_rl.Batch(4, formations, variant, 1, 60), np.random.default_rng(1)
    observations, masks = batch.reset()
    starts, rules, turns = [batch.position(game) for game in range(4)], batch.variant, [0] * 4
    for _ in range(steps):
        befores = [cc.Turn(batch.position(n), rules, int(batch.rolls[n])) for n in range(4)]
        actions = []
        for turn, observation, mask in zip(befores, observations, masks, strict=True):
            assert mask.sum() == (len(turn.moves) or 1)
            if turn.moves:
                assert all(map(np.array_equal, seen_by_a_policy(turn), ([observation], [mask])))
            # Captures and target squares first, so that shields, reserves and wins come up.
            aims = turn.position.occupancy(turn.team.opponent)
            aims |= turn.formation.target_mask(turn.team)
            moves = cc.MoveSet.of(turn.moves).restricted(destinations=aims) or turn.moves or [None]
            actions.append(action_of(moves[rng.integers(len(moves))], turn.team))
        observations, masks, rewards, ended, truncated = batch.step(actions)
        finals = batch.final_observations, batch.final_masks
        for game, (turn, action) in enumerate(zip(befores, actions, strict=True)):
            move = move_of(action, turn.team)
            after = rules.apply(turn.position, move) if move else rules.pass_turn(turn.position)
            outcome, turns[game] = rules.outcome(after), turns[game] + 1
            winner = outcome and outcome.winner
            assert rewards[game] == {None: 0, turn.team: 1, turn.team.opponent: -1}[winner]
            assert (ended[game], truncated[game]) == (
                bool(outcome),
                turns[game] == 60 and not outcome,
            )
            if truncated[game]:
                last = cc.Turn(after, rules, int(batch.rolls[game]))
                assert finals[1][game].sum() == (len(last.moves) or 1)
                if last.moves:
                    shown = [each[game][None] for each in finals]
                    assert all(map(np.array_equal, seen_by_a_policy(last), shown))
            if ended[game] or truncated[game]:
                after, turns[game] = starts[game], 0
            assert str(batch.position(game)) == str(after)


@pytest.mark.slow
def test_it_follows_the_engine_under_every_built_in_variant(registry):
    for variant in registry.variants:
        check_against_the_engine(variant, ["letter_A", DOT, "shape_LINE"])


@pytest.mark.slow
@pytest.mark.parametrize("variant", [Idle, Sanctuary, Counted, FirstBlood])
def test_it_follows_the_engine_under_a_plugins_variant(variant):
    check_against_the_engine(variant(), ["letter_A", DOT])


def test_the_planes_are_the_movers_own(registry):
    position = cc.Position(
        cc.Formation.parse("line:Line:11111"),
        cc.Square.parse("f8").mask,
        cc.Square.parse("a16").mask,
        RED,
        turn_count=9,
        reserves=(2, 3),
    )
    [observation], _ = seen_by_a_policy(cc.Turn(position, Fortress(), 4))
    planes = dict(zip(PLANES, observation, strict=True))
    squares = {name: np.argwhere(plane).tolist() for name, plane in planes.items()}
    assert (squares["own"], squares["enemy"], squares["shielded"]) == ([[0, 0]], [[8, 5]], [[8, 5]])
    assert squares["own_target"] == [[7, col] for col in range(5, 10)]
    assert squares["enemy_target"] == [[8, col] for col in range(5, 10)]
    assert [set(plane.flat) for plane in observation[5:]] == [{4}, {4}, {3}, {2}, {0}]


def test_a_truncated_game_shows_what_it_would_have_shown_had_it_gone_on():
    short, long = (creator_rl.Batch(3, seed=1, max_turns=turns) for turns in (3, 400))
    with pytest.raises(cc.OutOfTurnError, match="reset"):
        _ = short.final_observations
    (observations, masks), _ = short.reset(), long.reset()
    for _ in range(3):
        assert np.array_equal(short.final_observations, observations)
        actions = masks.argmax(axis=1)
        restarted, _, _, _, truncated = short.step(actions)
        observations, masks, *_ = long.step(actions)
    assert truncated.all()
    assert not np.array_equal(restarted, observations)
    assert np.array_equal(short.final_observations, observations)
    assert np.array_equal(short.final_masks, masks)


def test_a_seed_repeats_and_the_die_is_fair():
    rolls = []
    for seed in 1, 1, 2:
        batch = creator_rl.Batch(1200, seed=seed)
        batch.reset()
        rolls.append(batch.rolls.tolist())
    assert rolls[0] == rolls[1] != rolls[2]
    assert all(160 < rolls[0].count(roll) < 240 for roll in cc.ROLLS)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (PASS, "in game 1, action 12288 passes"),
        (0, "goes off the board"),
        (-1, "not -1"),
        (ACTIONS, "not 12289"),
        (action_of(cc.Move.parse("h8-h9"), BLUE), "BLUE has no pawn on h8"),
        (0.5, "takes 2 whole numbers"),
    ],
)
def test_an_illegal_action_is_explained_and_no_game_moves(bad, reason):
    batch = creator_rl.Batch(2, seed=1)
    with pytest.raises(cc.OutOfTurnError, match="reset"):
        batch.step([0, 0])
    _, masks = batch.reset()
    good = masks.argmax(axis=1)
    masks[:] = True
    with pytest.raises(cc.IllegalMoveError, match=reason):
        batch.step([good[0], bad])
    batch.step(good)
    assert batch.position(0).turn_count == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"variant": Knights()}, r"\(Knights\) cannot be expressed: it has its own legal_moves"),
        ({"variant": Strider()}, "cannot be expressed: it has moves of 9 squares"),
        ({"variant": "momentun"}, "Did you mean momentum"),
        ({"formation": "letter_a"}, "Did you mean letter_A"),
        ({"formation": []}, "at least one"),
        ({"max_turns": 0}, "max_turns must be"),
        ({"size": 1.5}, "size must be"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(arguments, reason):
    with pytest.raises(cc.CreatorError, match=reason):
        creator_rl.Batch(**{"size": 1, **arguments})


def test_an_installed_agent_is_an_opponent_in_a_batch():
    batch, basic = creator_rl.Batch(2, "shape_LINE", seed=1), creator_rl.Opponent("basic", seed=1)
    (_, masks), rng, winners = batch.reset(), np.random.default_rng(1), []
    for _ in range(100):
        actions, movers = random_actions(masks, rng), [batch.position(n).to_move for n in (0, 1)]
        for game in (n for n in (0, 1) if movers[n] is RED):
            actions[game] = basic.action(batch.position(game), batch.rolls[game], batch.variant)
        _, masks, rewards, _, _ = batch.step(actions)
        winners += [mover for mover, reward in zip(movers, rewards, strict=True) if reward == 1]
    assert set(winners) == {RED}


def test_a_batch_needs_only_numpy_and_the_rest_says_what_to_install():
    code = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)
import creator_rl
creator_rl.Batch(1).reset()
creator_rl.env()
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stderr.rstrip().endswith('pip install ".[rl]"')
