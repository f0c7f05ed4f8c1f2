import importlib
import pickle
import sys

import numpy as np
import pytest

import creator_core as cc
import creator_rl
from coded_variants import Counted, Knights

pettingzoo_test = pytest.importorskip("pettingzoo.test", reason="the extra rl is not installed")
pyspiel = pytest.importorskip("pyspiel")
gymnasium = importlib.import_module("gymnasium")
env_checker = importlib.import_module("gymnasium.utils.env_checker")
mcts = importlib.import_module("open_spiel.python.algorithms.mcts")
importlib.import_module("creator_rl.openspiel")


def played_out(env, players):
    """What each agent is told last."""
    told = {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, reward, ended, truncated, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        told[agent] = reward, ended, truncated
        opponent = players[agent == "player_1"]
        env.step(
            None if ended or truncated else opponent.action(env.position, env.roll, env.variant)
        )
    return told


def opponents(*names):
    return [creator_rl.Opponent(name, seed=1) for name in names]


# PettingZoo warns of any observation that is a dict, unless the game is one of its own.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for"
)
def test_pettingzoos_own_tests_pass():
    pettingzoo_test.api_test(creator_rl.env(max_turns=60), num_cycles=100)
    pettingzoo_test.seed_test(creator_rl.env, num_cycles=50)
    pettingzoo_test.render_test(creator_rl.env)


@pytest.mark.parametrize("variant", ["momentum", Counted()], ids=["momentum", "extra turns"])
def test_a_win_is_a_result_and_the_turn_limit_is_none(variant):
    players = opponents("random", "basic")
    won = played_out(creator_rl.env("shape_LINE", variant), players)
    assert won == {"player_0": (-1, True, False), "player_1": (1, True, False)}
    env = creator_rl.env("shape_LINE", variant, max_turns=4, render_mode="ansi")
    assert set(played_out(env, players).values()) == {(0, False, True)}
    assert env.render().endswith("Unfinished at the turn limit.")


def test_an_illegal_action_changes_nothing_and_only_the_mover_has_actions():
    env = creator_rl.env()
    with pytest.raises(cc.OutOfTurnError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(cc.IllegalMoveError, match="passes"):
        env.step(creator_rl.PASS)
    assert [env.observe(agent)["action_mask"].any() for agent in env.agents] == [True, False]
    with pytest.raises(cc.CreatorError, match="Knights"):
        creator_rl.env(variant=Knights())


def test_the_picture_shows_the_pawns_and_the_roll():
    env = creator_rl.env(render_mode="rgb_array")
    env.reset(seed=1)
    centres = env.render()[12::24, 12::24].astype(int)
    blue, red = centres[..., 2] - centres[..., 0] > 100, centres[..., 0] - centres[..., 2] > 100
    assert (blue[:2].all(), red[14:16].all(), blue[16].sum()) == (True, True, env.roll)
    assert blue.sum() + red.sum() == 64 + env.roll


def test_against_an_agent_the_learner_plays_either_side_and_the_agent_hears_the_end():
    class Diarist:
        def choose(self, turn):
            assert len(turn.history) == turn.position.turn_count
            return basic.choose(turn)

        def finish(self, ending):
            ending.memory["wins"] = ending.memory.get("wins", 0) + 1

    basic = cc.discover().agents["basic"].create()
    env, teams = creator_rl.versus(Diarist(), "shape_LINE"), set()
    for seed in 0, *[None] * 5:
        observation, info = env.reset(seed=seed)
        teams.add(env.team)
        reward = ended = truncated = False
        while not (ended or truncated):
            assert observation in env.observation_space
            assert (env.action_masks() == info["action_mask"]).all()
            observation, reward, ended, truncated, info = env.step(env.action_masks().argmax())
        assert (reward, ended) == (-1, True)
    assert (teams, env.opponent.memory) == (set(cc.Team), {"wins": 6})


def games(env, seed, count=2):
    """All that is seen in some games, the last of which is broken off."""
    seen = []
    for game in range(count + 1):
        observation, info = env.reset(seed=None if game else seed)
        for _ in range(400 if game < count else 3):
            seen.append(observation.tobytes())
            observation, _, ended, truncated, info = env.step(info["action_mask"].argmax())
            if ended or truncated:
                break
    return seen


@pytest.mark.slow
def test_a_seed_repeats_against_every_agent_whatever_was_played_before(registry):
    for name in *registry.agents, "advanced:level=1":
        env = creator_rl.versus(name, "letter_T", max_turns=30)
        assert games(env, 1) == games(env, 1) != games(env, 2), name


def test_the_opponent_learns_from_game_to_game_until_the_next_seed():
    env = creator_rl.versus("learning", max_turns=8)
    games(env, 1)
    assert env.opponent.memory["variants"][0]["matches"] == 2
    env.reset(seed=1)
    assert not env.opponent.memory


COUNTER = """
class Bot:
    moves = 0

    def choose(self, turn):
        self.moves += 1
        return turn.moves[self.moves]
"""
COUNTING_ENGINE = """
import json, sys
for count, line in enumerate(sys.stdin):
    if moves := json.loads(line).get("moves"):
        print(json.dumps({"move": moves[count]}), flush=True)
"""


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (COUNTER, "{file}:Bot"),
        pytest.param(COUNTING_ENGINE, "cmd:'{python}' '{file}'", marks=pytest.mark.slow),
    ],
    ids=["class", "engine"],
)
def test_a_seed_repeats_against_an_agent_that_keeps_state(tmp_path, source, name):
    (file := tmp_path / "bot.py").write_text(source)
    env = creator_rl.versus(name.format(file=file, python=sys.executable), max_turns=10)
    assert games(env, 1, count=0) == games(env, 1, count=0)
    env.reset(seed=1, options={"team": "BLUE"})  # Ends the engine.


def test_gymnasium_makes_it_by_its_id():
    assert games(gymnasium.make("Creator-v0", max_turns=6), 1) == games(
        creator_rl.versus("basic", max_turns=6), 1
    )
    many = gymnasium.make_vec("Creator-v0", 2, opponent="random", formation="shape_LINE")
    observations, info = many.reset(seed=1)
    assert observations[:, creator_rl.PLANES.index("own_target")].sum() == 2 * 5
    assert many.step(info["action_mask"].argmax(axis=1))[1].tolist() == [0, 0]


def test_gymnasiums_own_check_passes_since_an_illegal_action_forfeits():
    env = gymnasium.make("creator_rl:Creator-v0").unwrapped
    env_checker.check_env(env, skip_render_check=True)
    env.reset(seed=1)
    _, reward, ended, truncated, info = env.step(creator_rl.PASS)
    assert (reward, ended, truncated, "passes" in info["illegal"]) == (-1, True, False, True)


@pytest.mark.slow
def test_openspiels_own_test_passes():
    game = pyspiel.load_game("python_creator(formation=shape_LINE,max_turns=12)")
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_in_openspiel_the_die_is_a_chance_node_and_the_limit_gives_no_returns():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_creator", {"max_turns": 1})))
    state = game.new_initial_state()
    assert state.chance_outcomes() == [(outcome, 1 / 6) for outcome in range(6)]
    state.apply_action(3)
    assert (state.current_player(), state.roll, len(state.legal_actions())) == (0, 4, 298)
    copy = state.child(state.legal_actions()[0])
    assert (copy.is_terminal(), copy.returns(), state.is_terminal()) == (True, [0, 0], False)


def test_openspiels_mcts_finds_a_win():
    game = pyspiel.load_game("python_creator(formation=shape_LINE,max_turns=30)")
    state, basic, rng = game.new_initial_state(), *opponents("basic"), np.random.RandomState(1)
    variant = cc.discover().variants["momentum"]
    while not (state.roll and variant.winning_moves(state.position, state.roll)):
        if state.is_chance_node():
            state.apply_action(5)
        else:
            is_blue = state.current_player() == 0
            chosen = basic.action(state.position, 6, variant)
            state.apply_action(chosen if is_blue else state.legal_actions()[0])
    bot = mcts.MCTSBot(game, 2, 700, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state.apply_action(bot.step(state))
    assert state.returns() == [1, -1]
