"""The options of `creator arena`."""

from argparse import ArgumentParser
from pathlib import Path

LOAD_TIMEOUT = 60.0


def add_options(parser: ArgumentParser) -> None:
    """Describe the command line. `Settings` checks the values."""
    add = parser.add_argument
    add(
        "agents",
        nargs="*",
        metavar="[NAME=]AGENT",
        help="ID[:OPTION=VALUE,...], bot.py[:Class[:OPTION=VALUE,...]] or cmd:COMMAND",
    )
    add(
        "--entrants",
        action="append",
        metavar="FOLDER",
        help="enter each .py file, and each subfolder with a bot.py. They run with your rights",
    )
    add("--variant", metavar="ID", help="the rules (default: momentum if installed, else classic)")
    add("--formations", default="all", metavar="all|ID,ID", help="played in turn (default: all)")
    add(
        "--games",
        type=int,
        metavar="N",
        help="the total, an even number (default: every formation, and at least 100 a pair)",
    )
    add(
        "--rounds",
        type=int,
        metavar="N",
        help="in place of --games: in a round, each two agents play one formation from both sides",
    )
    add("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")
    add(
        "--max-turns",
        type=int,
        default=1000,
        metavar="N",
        help="a game that reaches this length is unfinished (default: 1000)",
    )
    add(
        "--move-timeout",
        type=float,
        default=10.0,
        metavar="SECONDS",
        help="an agent that takes longer over a move forfeits the game (default: 10)",
    )
    add(
        "--load-timeout",
        type=float,
        default=LOAD_TIMEOUT,
        metavar="SECONDS",
        help="an agent that takes longer to import and create forfeits its games (default: 60)",
    )
    add(
        "--seconds",
        type=float,
        metavar="S",
        help="the time that agents are asked to take for a move (default: their own effort)",
    )
    add(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear which of these Elo leads fits the first agent better",
    )
    add("--learn", action="store_true", help="the first agent keeps one memory through the run")
    add(
        "--warm-up",
        type=int,
        default=0,
        metavar="N",
        help="leave the first N of the games out of the totals and ratings (default: 0)",
    )
    add("--out", type=Path, metavar="DIR", help="keep records, logs and a report; resume from DIR")
    add("--json", action="store_true", help="print the results as JSON")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=int, metavar="N", help="games at a time (default: one for each core)")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
