"""How long a Swiss of 256 takes to pair, and what that does to another match's moves.

It starts its own server on 127.0.0.1. It needs Linux.
"""

import random
import threading
import time

from web_measure import argument_parser, centile_ms, conclude, fresh_server, give_up_after
from web_session import MATCHES, Visitor, next_action

PLAYERS, ROUNDS = 256, 8
MOST_SECONDS, MOST_MOVE_MS = 2, 50
_SECONDS_BETWEEN_MOVES = 0.02


def keep_moving(port: int, moves: list[tuple[float, float]], done: threading.Event) -> None:
    """Note when each action of a match at one screen began, and how long it took."""
    player, rng = Visitor(port), random.Random(1)
    settings = {"formation": "symbol_QUESTION", "variant": "classic", "opponent": "human"}
    match = player.expect(MATCHES, settings)
    while not done.wait(_SECONDS_BETWEEN_MOVES):
        began = time.monotonic()
        match = player.expect(*next_action(match, rng))
        moves.append((began, time.monotonic() - began))


def main() -> None:
    """Print the figures, and fail if one misses its target."""
    args, rng = argument_parser(__doc__).parse_args(), random.Random(1)
    give_up_after(600)
    moves, spans, done = list[tuple[float, float]](), [], threading.Event()
    with fresh_server(args.database) as server:
        (organiser := Visitor(server.port)).expect("/api/v1/profile", {"name": "Organiser"})
        terms = {"name": "Open", "system": "swiss", "rounds": ROUNDS}
        path = f"/api/v1/tournaments/{organiser.expect('/api/v1/tournaments', terms)['id']}"
        for number in range(PLAYERS):
            (player := Visitor(server.port)).expect("/api/v1/profile", {"name": f"P{number}"})
            player.expect(f"{path}/join", {})
        (mover := threading.Thread(target=keep_moving, args=(server.port, moves, done))).start()
        try:
            time.sleep(3)
            at_rest = [seconds for _, seconds in moves]
            for _ in range(ROUNDS):
                began = time.monotonic()
                pairings = organiser.expect(f"{path}/next", {})["pairings"]
                spans.append((began, time.monotonic()))
                for each in pairings[-PLAYERS // 2 :]:
                    result = rng.choices(["BLUE", "RED", "draw"], [9, 9, 2])[0]
                    organiser.expect(f"{path}/result", {"pairing": each["id"], "result": result})
        finally:
            done.set()
            mover.join()
    rounds = [end - began for began, end in spans]
    during = [seconds for at, seconds in moves if any(a <= at <= b for a, b in spans)]
    print(f"{PLAYERS} players, seconds a round: {', '.join(f'{each:.2f}' for each in rounds)}")
    for name, times in ("at rest", at_rest), ("while a round is paired", during):
        median, high, most = (centile_ms(times, centile) for centile in (50, 95, 100))
        print(f"a move {name}: median {median:.1f} ms, 95th percentile {high:.0f}, most {most:.0f}")
    conclude(
        {
            f"a round in {MOST_SECONDS} s": max(rounds) < MOST_SECONDS,
            f"a move in {MOST_MOVE_MS} ms": centile_ms(during, 95) < MOST_MOVE_MS,
        }
    )


if __name__ == "__main__":
    main()
