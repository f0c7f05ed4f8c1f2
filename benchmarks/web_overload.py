"""What becomes of the matches under way, when ever more people try to start one.

It starts its own server on 127.0.0.1. It needs Linux.
"""

import asyncio
import time

import uvloop
from web_load import MOST_MOVE_MS, TURN_SECONDS, Figures, Pair, allow_connections
from web_measure import argument_parser, centile_ms, conclude, fresh_server, give_up_after
from web_players import SocketPlayer

_LAST_SECONDS = 20


async def crowd(port: int, matches: int, seconds: int) -> tuple[int, Figures]:
    """Try to start matches at an even rate. Gives how many began, and the last moves' figures."""
    figures, keep_alive, begun = Figures(), allow_connections(matches, "page"), 0
    end = time.monotonic() + seconds + _LAST_SECONDS

    async def play(number: int) -> None:
        nonlocal begun
        await asyncio.sleep(seconds * number / matches)
        source = f"127.1.{number // 5000}.{number // 20 % 250 + 1}"
        blue, red = (SocketPlayer(port, source, keep_alive=keep_alive) for _ in range(2))
        with figures.counting_errors():
            if await (pair := Pair(blue, red, figures, {"initial": 600, "increment": 10})).start():
                begun += 1
                await pair.play(time.monotonic() + TURN_SECONDS, end)
        blue.close()
        red.close()

    playing = asyncio.gather(*map(play, range(matches)))
    await asyncio.sleep(seconds)
    figures.moves.clear()
    await playing
    return begun, figures


def main() -> None:
    """Print the figures, and fail unless the server refused some and kept the rest quick."""
    parser = argument_parser(__doc__)
    parser.add_argument("--matches", type=int, default=4000, help="default: 4,000")
    parser.add_argument("--seconds", type=int, default=120, help="to try them in; default: 120")
    args = parser.parse_args()
    give_up_after(args.seconds + 180)
    with fresh_server(args.database) as server:
        begun, figures = uvloop.run(crowd(server.port, args.matches, args.seconds))
    refusals = args.matches - begun
    median, high = centile_ms(figures.moves, 50), centile_ms(figures.moves, 99)
    print(f"{begun:,} matches began, and {refusals:,} were refused as busy")
    print(
        f"a move, in the last {_LAST_SECONDS} s: median {median:.0f} ms, 99th centile {high:.0f} ms"
    )
    conclude(
        {
            "some were refused": refusals > 0,
            f"no other error ({dict(figures.errors)})": not figures.errors,
            f"a move under {MOST_MOVE_MS} ms": median < MOST_MOVE_MS,
        }
    )


if __name__ == "__main__":
    main()
