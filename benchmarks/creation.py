"""Creation's computer levels on the beginner board: results with seats swapped, and speed."""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict

from creator_game_creation import computer, engine

PAIRINGS = ("hard", "easy"), ("easy", "random")


def decide(player: str, state: engine.State, seat: int, rng: random.Random) -> engine.Choice:
    """`random` steers clear of crashes and acts at random."""
    if player in computer.LEVELS:
        return computer.choose(player, state, seat, rng)
    choices = list(engine.legal_choices(state, seat))
    if state.phase is engine.Phase.MOVEMENT:
        journeys = {
            c: engine.trace(state, seat, c.change) for c in choices if isinstance(c, engine.Steer)
        }
        least = min((journey.damage, journey.crashed) for journey in journeys.values())
        choices = [
            c for c, journey in journeys.items() if (journey.damage, journey.crashed) == least
        ]
    return rng.choice(choices)


def play(
    players: tuple[str, str], seed: int, turns: int, times: dict[str, list[float]]
) -> engine.State:
    """One game's last state. Only decisions with something to decide are timed."""
    state = engine.start(engine.Box())
    rngs = [random.Random(f"{seed}/{seat}") for seat in range(2)]
    while state.outcome is None and state.turn <= turns:
        choices = {}
        for seat in state.living:
            started = time.process_time()
            choices[seat] = decide(players[seat], state, seat, rngs[seat])
            spent = time.process_time() - started
            if len(engine.legal_choices(state, seat)) > 1:
                times[players[seat]].append(spent)
        state, _ = engine.resolve(state, choices)
    return state


def report(first: str, second: str, games: int, first_seed: int, turns: int) -> None:
    """Print one row of the table, as seen by the first-named player."""
    times: dict[str, list[float]] = defaultdict(list)
    results: Counter[str] = Counter()
    lengths = []
    for game in range(games):
        seat = game % 2
        state = play((second, first) if seat else (first, second), first_seed + game, turns, times)
        if state.outcome is None:
            results["unfinished"] += 1
            continue
        winner = state.outcome.winner
        results["drawn" if winner is None else "won" if winner == seat else "lost"] += 1
        lengths.append(state.turn)
    cells = [
        f"{first} v {second}",
        f"{results['won']} ({results['won'] / games:.1%})",
        *(str(results[name]) for name in ("lost", "drawn", "unfinished")),
        f"{statistics.median(lengths):g}" if lengths else "none",
        f"{statistics.median(times[first]) * 1000:.1f}",
        f"{max(times[first]) * 1000:.0f}",
    ]
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games in each pairing")
    parser.add_argument("--turns", type=int, default=50, help="a longer game is unfinished")
    parser.add_argument("--seed", type=int, default=20_000, help="the first game's seed")
    args = parser.parse_args()
    print("| Pairing | Won | Lost | Drawn | Unfinished | Median turns | Median ms | Slowest ms |")
    print("|---" * 8 + "|")
    for first, second in PAIRINGS:
        report(first, second, args.games, args.seed, args.turns)


if __name__ == "__main__":
    main()
