"""Each agent's time for a move, on the same positions, in processor time."""

import argparse
import statistics
import time

import creator_core as cc

EVERY_NTH_TURN = 17


def sample_turns(registry: cc.Registry) -> list[cc.Turn]:
    """Turns from a momentum game between searching players on each formation."""
    player, turns = registry.agents["published-advanced"].create(), []
    for seed, formation in enumerate(registry.formations.values()):
        dice = cc.SeededDice(seed)
        table = cc.Table(formation, registry.variants["momentum"], dice=dice, seed=seed)
        while not table.outcome and len(table.history) < 400:
            table.roll()
            turns.append(table.turn())
            table.play(player.choose(table.turn()))
    return turns[::EVERY_NTH_TURN]


def milliseconds(spec: cc.AgentSpec, turn: cc.Turn) -> float:
    """To create the agent and ask it, as a frontend does."""
    start = time.process_time()
    spec.create().choose(turn)
    return (time.process_time() - start) * 1000


def main() -> None:
    """Print a line for each agent."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", help="ids (default: every opponent)")
    ids, registry = parser.parse_args().agents, cc.discover()
    turns = sample_turns(registry)
    for id in ids or [id for id, spec in registry.agents.items() if not spec.hidden]:
        milliseconds(spec := registry.agents[id], turns[0])  # The first call imports and loads.
        cuts = statistics.quantiles((milliseconds(spec, turn) for turn in turns), n=100)
        print(f"{id}: median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, of {len(turns)} moves")


if __name__ == "__main__":
    main()
