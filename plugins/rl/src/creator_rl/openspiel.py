"""Importing this registers the OpenSpiel game `python_creator`, whose die is a chance node."""

from typing import Any

import numpy as np

import creator_core as cc
from creator_rl._actions import ACTIONS, move_of
from creator_rl._observations import SHAPE
from creator_rl._setup import FORMATION, MAX_TURNS, VARIANT, looked_up, needs_extra, positive
from creator_rl._situation import Situation

with needs_extra():
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__: list[str] = []

_TEAMS = tuple(cc.Team)
_DEFAULTS = {"formation": FORMATION, "variant": VARIANT, "max_turns": MAX_TURNS}
_TYPE = pyspiel.GameType(
    short_name="python_creator",
    long_name="CREATOR",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=len(_TEAMS),
    min_num_players=len(_TEAMS),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        chosen: dict[str, Any] = _DEFAULTS | (params or {})
        variant, [start] = looked_up(chosen["variant"], chosen["formation"])
        max_turns = positive("max_turns", chosen["max_turns"])
        info = pyspiel.GameInfo(
            num_distinct_actions=ACTIONS,
            max_chance_outcomes=len(cc.ROLLS),
            num_players=len(_TEAMS),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=max_turns,
        )
        super().__init__(_TYPE, info, chosen)
        self.start = Situation(variant, start, max_turns)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle restores only the part that is in C++.
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.start.turns_left

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer()
        return IIGObserverForPublicInfoGame(iig_obs_type, params)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.now = game.start

    @property
    def position(self) -> cc.Position:
        return self.now.position

    @property
    def roll(self) -> int:
        return self.now.roll

    def current_player(self) -> Any:
        if self.now.has_stopped:
            return pyspiel.PlayerId.TERMINAL
        return _TEAMS.index(self.position.to_move) if self.roll else pyspiel.PlayerId.CHANCE

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(outcome, 1 / len(cc.ROLLS)) for outcome in range(len(cc.ROLLS))]

    def _legal_actions(self, player: int) -> Any:
        return self.now.mask(_TEAMS[player]).view(bool).nonzero()[0].tolist()

    def _apply_action(self, action: int) -> None:
        now = self.now
        if now.roll or now.has_stopped:
            self.now = now.after(now.checked(action))
        elif 0 <= action < len(cc.ROLLS):
            self.now = now.rolled(cc.ROLLS[action])
        else:
            raise cc.IllegalMoveError(f"the die's outcomes go from 0 to 5, not {action}")

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"roll {cc.ROLLS[action]}"
        try:
            return str(move_of(action, _TEAMS[player]) or "pass")
        except cc.IllegalMoveError as error:  # Tools name every action, those off the board too.
            return str(error)

    def is_terminal(self) -> bool:
        return self.now.has_stopped

    def returns(self) -> list[float]:
        return [self.now.reward(team) for team in _TEAMS]

    def __str__(self) -> str:
        return f"{self.now}\n{self.position}"


class _Observer:
    def __init__(self) -> None:
        self.tensor = np.zeros(SHAPE, np.float32).ravel()
        self.dict = {"observation": self.tensor.reshape(SHAPE)}

    def set_from(self, state: _State, player: int) -> None:
        self.dict["observation"][...] = state.now.observation(_TEAMS[player])

    def string_from(self, state: _State, player: int) -> str:
        return str(state)


pyspiel.register_game(_TYPE, _Game)
