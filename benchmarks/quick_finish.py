"""How many of a player's turns come after a quick finish is offered. A level stands in."""

import argparse
import os
import statistics
import tempfile
from collections.abc import Mapping

import creator_core as cc

PAIRINGS = (8, 8), (4, 4), (3, 1)
"""The player's level, and the computer's."""
_PLAYER, _MOST_TURNS = "player", 600


def play_turn(table: cc.Table, agents: Mapping[cc.Team, cc.Agent]) -> None:
    """Roll, and move if that is possible."""
    table.roll()
    if table.pending_roll:
        table.play(agents[table.position.to_move].choose(table.turn()))


def saved_turns(
    host: cc.Host, formation: cc.Formation, levels: tuple[int, int], seed: int
) -> tuple[int, int] | None:
    """The player's turns after the offer, and in all; None if no offer came."""
    registry, side = host.registry, list(cc.Team)[seed % 2]
    own, other = (registry.opponent(f"advanced:level={level}") for level in levels)
    agents = {side: own.create(), side.opponent: other.create()}
    players = (cc.Player() if team is side else other.player for team in cc.Team)
    variant, dice = registry.variants["momentum"], cc.SeededDice(seed)
    table = cc.Table(formation, variant, *players, dice=dice, seed=seed)
    match = host.seat("creator", table, _PLAYER)
    while not cc.Adviser(host, match, _PLAYER).finisher.offer().result():
        play_turn(table, agents)
        if table.outcome:
            return None
    offered = len(table.history)
    while not table.outcome and len(table.history) < _MOST_TURNS:
        play_turn(table, agents)
    if not table.outcome:
        raise SystemExit(f"The match with seed {seed} is unfinished after {_MOST_TURNS} turns.")
    is_own = [turn.team is side for turn in table.history]
    return sum(is_own[offered:]), sum(is_own)


def main() -> None:
    """Print a line for each pairing, over every formation."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="matches on each formation")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder, cc.AgentRunner(1) as runner:
        os.environ["CREATOR_DATA_DIR"] = folder
        host = cc.Host(cc.discover(), runner, cc.LocalStore())
        formations = list(host.registry.formations.values()) * rounds
        for place, levels in enumerate(PAIRINGS):
            seeds = enumerate(formations, place * len(formations))
            results = (saved_turns(host, each, levels, seed) for seed, each in seeds)
            saved, length = zip(*filter(None, results), strict=True)
            print(
                f"levels {levels}: offered in {len(saved)} of {len(formations)}; saves a median "
                f"{statistics.median(saved):g} of the player's {statistics.median(length):g} turns "
                f"({sum(saved) / sum(length):.0%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
