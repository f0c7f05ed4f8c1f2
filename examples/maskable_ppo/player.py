"""A network that suits the board, and the agent that plays by it.

One small network looks at each square, and says what leaving it is worth and what landing on it
is. A move scores the sum. So a capture learnt on one square is known on all 256 and on every
formation, where a flat policy must learn each of 12,289 actions by itself.
"""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn

import creator_core as cc
import creator_rl
from creator_core import arrays

VERSION = 1
SQUARES, FEATURES, WIDTH = len(cc.SQUARES), 16, 32

# By (square, square), the chance of a roll that reaches from one to the other.
_LENGTHS = torch.tensor(arrays.LENGTHS[:SQUARES, :SQUARES], dtype=torch.float32)
_REACH = torch.where(_LENGTHS > 0, (7 - _LENGTHS).clamp(min=0) / 6, 0)
# By action, the square landed on. Any will do for a pass, which is never one of several choices.
_DESTINATIONS = arrays.DESTINATIONS[:6, :SQUARES].transpose(0, 2, 1)
_LANDINGS = torch.tensor(np.append(_DESTINATIONS, 0))


def features(observations: Tensor) -> Tensor:
    """(game, square, feature): what is on a square, how the game stands, what is a move away."""
    planes = observations.flatten(2).float()
    own, enemy, target, their_target = planes[:, :4].unbind(1)
    held, their_held = own * target, enemy * their_target
    here = [target, their_target, own, enemy, held, their_held]
    lead = (held - their_held).sum(1, keepdim=True)
    progress = held.sum(1, keepdim=True) / target.sum(1, keepdim=True)
    rounds = planes[:, creator_rl.PLANES.index("rounds")]
    standing = torch.broadcast_tensors(lead.sign(), (lead / 4).tanh(), progress, rounds / 100)
    sets = [held, target - held, own - held, their_held, their_target - their_held, enemy]
    in_reach = torch.stack(sets, 1) @ _REACH
    # The first pawn in reach matters more than the fifth.
    return torch.cat([torch.stack([*here, *standing], 1), in_reach / (1 + in_reach)], 1).mT


def legal_actions(masks: ArrayLike) -> Tensor:
    """(game, choice): each game's few hundred legal actions, padded with -1."""
    rows = [torch.from_numpy(np.flatnonzero(mask)) for mask in np.asarray(masks, bool)]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)


class Network(nn.Module):
    """An actor and a critic, which read `features`."""

    def __init__(self) -> None:
        super().__init__()
        self.actor = nn.Sequential(nn.Linear(FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))
        self.critic = nn.Sequential(nn.Linear(2 * FEATURES, WIDTH), nn.Tanh(), nn.Linear(WIDTH, 1))

    def scores(self, squares: Tensor, actions: Tensor) -> Tensor:
        """Leaving plus landing, for each of `legal_actions`. Padding has no chance."""
        leaving, landing = self.actor(squares).unbind(2)
        total = leaving.gather(1, actions % SQUARES) + landing.gather(1, _LANDINGS[actions])
        return total.masked_fill(actions < 0, -torch.inf)

    def values(self, squares: Tensor) -> Tensor:
        """From the average square of each side's target."""
        targets = squares[..., :2].mT
        return self.critic((targets @ squares / targets.sum(2, keepdim=True)).flatten(1))


class Player(creator_rl.PolicyAgent):
    """Plays the legal move that scores best. `weights` names a file from `train.py`."""

    def __init__(self, weights: Path = Path("ppo.pt")) -> None:
        torch.set_num_threads(1)  # The arena runs a game on every core.
        saved, network = torch.load(weights, weights_only=True), Network()
        if saved.get("version") != VERSION:
            raise ValueError(f"{weights} does not hold this network's weights, version {VERSION}")
        network.load_state_dict(saved["weights"])

        @torch.no_grad()
        def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Tensor:
            actions = legal_actions(masks)
            scores = network.scores(features(torch.from_numpy(observations)), actions)
            return actions.gather(1, scores.argmax(1, keepdim=True))

        super().__init__(policy)
