"""What a run is, and the games that follow from it."""

import hashlib
import itertools
import math
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import attrs

import creator_core as cc
from creator_arena.entrants import Entrant, gather
from creator_arena.options import LOAD_TIMEOUT

_LEAST_DEFAULT_GAMES = 100
_LARGEST_SPRT_ELO = 1000

Pairing = tuple[int, int]
"""Two places in the list of agents. Places, not ids, because an agent may play itself."""


@attrs.frozen
class Game:
    """All that a worker needs to play one game."""

    number: int
    pairing: Pairing
    swapped: bool
    """Whether the pairing's second agent plays BLUE."""
    entrants: dict[cc.Team, Entrant]
    formation: cc.Formation
    variant: str
    dice_seed: int
    agent_seed: int
    max_turns: int
    move_timeout: float
    load_timeout: float
    seconds: float | None = None

    def seat(self, team: cc.Team) -> int:
        """0 if the pairing's first agent plays `team`, else 1."""
        return int((team is cc.Team.RED) != self.swapped)

    def place(self, team: cc.Team) -> int:
        """Where the agent that plays `team` is in the list of agents."""
        return self.pairing[self.seat(team)]

    @property
    def first_agent_team(self) -> cc.Team | None:
        """The side that the run's first agent plays; None if it is not in this game."""
        return next((team for team in cc.Team if self.place(team) == 0), None)


@attrs.frozen
class Settings:
    """Everything that decides a run's results. Where it runs does not."""

    entrants: tuple[Entrant, ...]
    variant: str
    formations: tuple[cc.Formation, ...]
    games: int
    seed: int
    max_turns: int
    move_timeout: float
    sprt: tuple[float, float] | None = None
    learn: bool = False
    warm_up: int = 0
    seconds: float | None = None
    load_timeout: float = LOAD_TIMEOUT
    left_out: tuple[str, ...] = ()
    """What the folders of submissions hold that is no entrant."""

    def __attrs_post_init__(self) -> None:
        if len(self.entrants) < 2:
            raise cc.CreatorError(
                "The arena needs two agents: name them, or give --entrants FOLDER. "
                "Name one twice to have it play itself."
            )
        least = 2 * len(self.pairings)
        if self.games % 2 or self.games < least:
            raise cc.CreatorError(
                f"--games must be even and at least {least}, not {self.games}: "
                "any two agents meet in pairs of games, with sides swapped."
            )
        if self.warm_up % 2 or self.warm_up < 0:
            raise cc.CreatorError(f"--warm-up must be even and at least 0, not {self.warm_up}.")
        if self.games - self.warm_up < least:
            raise cc.CreatorError(
                f"--games counts the warm-up too, so with --warm-up {self.warm_up} it must be at "
                f"least {self.warm_up + least}, not {self.games}."
            )
        if self.max_turns < 1:
            raise cc.CreatorError(f"--max-turns must be at least 1, not {self.max_turns}.")
        for kind, seconds in ("move", self.move_timeout), ("load", self.load_timeout):
            if not 0 < seconds < math.inf:
                raise cc.CreatorError(
                    f"--{kind}-timeout must be a positive number of seconds, not {seconds:g}."
                )
        if self.seconds is not None and not 0 < self.seconds < self.move_timeout:
            raise cc.CreatorError(
                f"--seconds must be above 0 and under --move-timeout, which is "
                f"{self.move_timeout:g}; not {self.seconds:g}."
            )
        if self.sprt and len(self.entrants) > 2:
            raise cc.CreatorError("--sprt compares two agents; it cannot stop a round robin.")
        if self.sprt and not -_LARGEST_SPRT_ELO <= self.sprt[0] < self.sprt[1] <= _LARGEST_SPRT_ELO:
            raise cc.CreatorError(
                f"--sprt takes two Elo differences between -{_LARGEST_SPRT_ELO} and "
                f"{_LARGEST_SPRT_ELO}, the lower first, as in --sprt 0 50."
            )

    @classmethod
    def from_arguments(cls, arguments: Namespace, registry: cc.Registry) -> Self:
        """Look the command line's ids up, and fill in the defaults."""
        folders = [Path(folder).expanduser() for folder in arguments.entrants or ()]
        entrants, left_out = gather(
            arguments.agents, folders, arguments.out and Path(arguments.out)
        )
        agents = [each.agent for each in entrants if not each.is_submission]
        admitted = registry.admitting(*agents, check=False)
        for name in agents:
            admitted.opponent(name, trusted=True)
        usual_variant = "momentum" if "momentum" in registry.variants else "classic"
        formations = _formations(arguments.formations, registry)
        return cls(
            tuple(entrants),
            registry.variants[usual_variant if arguments.variant is None else arguments.variant].id,
            formations,
            _games(arguments, len(entrants), len(formations)),
            arguments.seed,
            arguments.max_turns,
            arguments.move_timeout,
            tuple(arguments.sprt) if arguments.sprt else None,
            arguments.learn,
            arguments.warm_up,
            arguments.seconds,
            arguments.load_timeout,
            tuple(left_out),
        )

    @property
    def pairings(self) -> list[Pairing]:
        """Every two agents, once."""
        return list(itertools.combinations(range(len(self.entrants)), 2))

    @property
    def labels(self) -> list[str]:
        """The agents' names in reports, numbered where one comes twice."""
        names = [entrant.name for entrant in self.entrants]
        return [
            f"{name} #{place}" if names.count(name) > 1 else name
            for place, name in enumerate(names, 1)
        ]

    def learner(self, game: Game) -> cc.Team | None:
        """The side that carries its memory into and out of `game`, if one does."""
        return game.first_agent_team if self.learn else None

    def schedule(self) -> Iterator[Game]:
        """The games in order. In one round, all pairings get the same formation and dice."""
        pairings = self.pairings
        for index in range(self.games):
            pair, swapped = divmod(index, 2)
            round_, slot = divmod(pair, len(pairings))
            places = reversed(pairings[slot]) if swapped else pairings[slot]
            yield Game(
                number=index + 1,
                pairing=pairings[slot],
                swapped=bool(swapped),
                entrants={t: self.entrants[at] for t, at in zip(cc.Team, places, strict=True)},
                formation=self.formations[round_ % len(self.formations)],
                variant=self.variant,
                dice_seed=self._derived_seed("dice", round_),
                agent_seed=self._derived_seed("agents", index),
                max_turns=self.max_turns,
                move_timeout=self.move_timeout,
                load_timeout=self.load_timeout,
                seconds=self.seconds,
            )

    def to_json(self) -> dict[str, Any]:
        """The settings under their options' names."""
        options = attrs.asdict(self, recurse=False)
        del options["entrants"], options["left_out"]
        return {
            "agents": list(map(str, self.entrants)),
            **options,
            "formations": [formation.id for formation in self.formations],
            "sprt": list(self.sprt) if self.sprt else None,
        }

    def _derived_seed(self, purpose: str, index: int) -> int:
        # Hashed, so that an agent's seed says nothing about the dice.
        digest = hashlib.sha256(f"{purpose}:{self.seed}:{index}".encode()).digest()
        return int.from_bytes(digest[:6])


def _games(arguments: Namespace, entrants: int, formations: int) -> int:
    rounds: int | None = arguments.rounds
    if arguments.games is not None:
        if rounds is not None:
            raise cc.CreatorError("Give --games or --rounds, but not both.")
        games: int = arguments.games
        return games
    if rounds is None:
        rounds = formations * math.ceil(_LEAST_DEFAULT_GAMES / (2 * formations))
    elif rounds < 1:
        raise cc.CreatorError(f"--rounds must be at least 1, not {rounds}.")
    warm_up: int = arguments.warm_up
    return rounds * entrants * (entrants - 1) + max(warm_up, 0)


def _formations(choice: str, registry: cc.Registry) -> tuple[cc.Formation, ...]:
    if choice == "all":
        every = registry.with_own_formations().formations
        every.require_any()
        return tuple(every.values())
    ids = [name.strip() for name in choice.split(",") if name.strip()]
    if not ids:
        raise cc.CreatorError("--formations takes `all`, or ids with commas between them.")
    formations = registry.with_own_formations(*ids).formations
    return tuple(formations[name] for name in ids)
