"""Mines puzzles from games between the levels. The same options give the same puzzles."""

import argparse
import functools
import multiprocessing
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import creator_core as cc
from creator_exercises_builtin.puzzles import PUZZLES_FILE


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    args = _parser().parse_args(arguments)
    try:
        _mine(args)
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        print("Mining needs numpy: install this plugin's extra, `arrays`.", file=sys.stderr)
    except (cc.CreatorError, OSError) as error:
        print(error, file=sys.stderr)
    else:
        return 0
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--games", type=_positive, required=True, help="how many to play")
    parser.add_argument(
        "--kind", choices=("hard", "easy", "blocks"), default="hard", help="what to look for"
    )
    parser.add_argument("--jobs", type=_positive, default=1, help="how many to play at once")
    parser.add_argument(
        "--out", type=Path, default=PUZZLES_FILE, help="the file to add to (default: the plugin's)"
    )
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def _mine(args: argparse.Namespace) -> None:
    # These need numpy, which may be missing.
    from creator_exercises_builtin.mining.cast import installed_cast
    from creator_exercises_builtin.mining.collection import figures, file_text, kept
    from creator_exercises_builtin.mining.easy import mine_block_game, mine_easy_game
    from creator_exercises_builtin.mining.finds import mine_game

    cast, earlier, finds = installed_cast(), kept(args.out), []
    mine = {"hard": mine_game, "easy": mine_easy_game, "blocks": mine_block_game}[args.kind]
    with ProcessPoolExecutor(args.jobs, multiprocessing.get_context("spawn")) as pool:
        games = pool.map(functools.partial(mine, args.seed), range(args.games))
        for done, found in enumerate(games, 1):
            finds += found
            print(f"{done} of {args.games} games: {len(finds)} found", file=sys.stderr, flush=True)
    run = {"seed": args.seed, "games": args.games, "kind": args.kind}
    cc.write_atomically(args.out, file_text(earlier, run, finds, cast.variants))
    for name, figure in figures(finds, args.kind).items():
        print(f"{name.replace('_', ' ')}: {figure}")
