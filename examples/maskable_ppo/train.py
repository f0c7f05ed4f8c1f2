"""Trains a player with sb3-contrib's MaskablePPO, for so much processor time."""

import argparse
import io
import math
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from player import VERSION, Network, features, legal_actions
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import DummyVecEnv
from torch import Tensor
from torch.distributions import Categorical

import creator_core as cc

GAMES, STEPS = 64, 32
LEARNING_RATE = 0.01
WIN = 3.0  # In target squares.


class BoardPolicy(MaskableActorCriticPolicy):
    """In place of "MlpPolicy". It scores only the legal actions, about 1 in 40."""

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = Network()
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), eps=1e-5)

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: ArrayLike | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For playing: an action for each game, its value, and the action's log-probability."""
        legal, chances, values = self._judge(obs, action_masks)
        choices = chances.mode if deterministic else chances.sample()
        return legal.gather(1, choices[:, None])[:, 0], values, chances.log_prob(choices)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For learning: the values, the actions' log-probabilities, and the entropies."""
        legal, chances, values = self._judge(obs, action_masks)
        choices = (legal == actions[:, None]).int().argmax(1)
        return values, chances.log_prob(choices), chances.entropy()

    def predict_values(self, obs: Tensor) -> Tensor:
        """For where a round, or the turn limit, cuts a game short."""
        return self.network.values(features(obs))

    def _predict(
        self, obs: Tensor, deterministic: bool = False, action_masks: ArrayLike | None = None
    ) -> Tensor:
        return self(obs, deterministic, action_masks)[0]

    def _judge(self, obs: Tensor, masks: ArrayLike | None) -> tuple[Tensor, Categorical, Tensor]:
        if masks is None:
            raise ValueError("BoardPolicy needs action_masks.")
        squares, legal = features(obs), legal_actions(np.reshape(np.asarray(masks), (len(obs), -1)))
        chances = Categorical(logits=self.network.scores(squares, legal))
        return legal, chances, self.network.values(squares)


class RewardLead(gymnasium.Wrapper):
    """Also rewards each target square gained on the enemy, since random play hardly wins."""

    def reset(self, **kwargs: Any) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """Nobody leads."""
        self._lead = 0
        return self.env.reset(**kwargs)

    def step(self, action: int) -> tuple[NDArray[np.uint8], float, bool, bool, dict[str, Any]]:
        """The learner's move and the reply."""
        observation, result, ended, truncated, info = self.env.step(action)
        own, theirs = np.count_nonzero(observation[:2] & observation[2:4], axis=(1, 2))
        gain, self._lead = own - theirs - self._lead, own - theirs
        return observation, float(gain + WIN * result), ended, truncated, info


def environments(opponent: str) -> DummyVecEnv:
    """The installed formations, dealt out in turn."""
    formations = list(cc.discover().formations.values())

    def make(number: int) -> gymnasium.Env:
        formation = formations[number % len(formations)]
        game = gymnasium.make("creator_rl:Creator-v0", opponent=opponent, formation=formation)
        return RewardLead(Monitor(game))  # In this order, the monitor counts real results.

    return DummyVecEnv([lambda number=number: make(number) for number in range(GAMES)])


def save(network: Network, out: Path) -> None:
    """Only the weights, which `Player` reads without running any code from the file."""
    file = io.BytesIO()
    torch.save({"version": VERSION, "weights": network.state_dict()}, file)
    cc.write_atomically(out, file.getvalue())


def train(out: Path, seconds: float, rounds: float, opponent: str, seed: int) -> None:
    """Write the weights to `out` after each round, so that Ctrl-C keeps them."""
    torch.set_num_threads(1)
    model = MaskablePPO(
        BoardPolicy,
        environments(opponent),
        learning_rate=LEARNING_RATE,
        n_steps=STEPS,
        batch_size=128,
        n_epochs=3,
        gamma=0.9,
        gae_lambda=0.7,
        seed=seed,
        device="cpu",
    )
    done = 0
    while not done or (done < rounds and time.process_time() < seconds):
        model.learn(GAMES * STEPS, reset_num_timesteps=False)
        save(model.policy.network, out)
        done, results = done + 1, [game["r"] for game in model.ep_info_buffer]
        print(
            f"Round {done}, {time.process_time():.0f} s, {model.num_timesteps:,} moves: "
            f"won {results.count(1)} of the last {len(results)} games",
            flush=True,
        )


def main() -> None:
    """Train as the command line says."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("ppo.pt"))
    parser.add_argument("--seconds", type=float, default=300, help="of processor time")
    parser.add_argument("--rounds", type=int, default=math.inf, help="stop after so many")
    parser.add_argument("--opponent", default="basic", help="any name that the arena takes")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    try:
        train(**vars(args))
    except (cc.CreatorError, OSError) as error:
        parser.error(str(error))
    print(f"The weights are in {args.out}.")


if __name__ == "__main__":
    main()
