"""The options of `creator creation`."""

import argparse
import contextlib
import os
import re
import shlex
import sys
from pathlib import Path

import creator_core as cc
from creator_game_creation import engine
from creator_game_creation.game import GUIDED_SEATS, HUMAN, SEAT_KINDS, Game
from creator_game_creation.hosted import Creation
from creator_game_creation.terminal.referee import Referee
from creator_game_creation.terminal.replay import replay

_GAME = "creation"
_EVERY_GAME = 1_000_000
_SETUP = {"seats": "players", "size": "--size", "life": "--life", "seed": "--seed"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add = parser.add_argument
    add(
        "seats",
        nargs="*",
        metavar="PLAYER",
        type=str.lower,
        help=f"who takes each of 2 to 8 seats, south first: {', '.join(SEAT_KINDS)} "
        "(default: human easy)",
    )
    add("--size", help="odd sides from 3 to 25, such as 7x9 or 5x5x5 (default: 5x5)")
    add("--life", type=int, help="each player's starting life (default: 5)")
    add("--seed", type=int, help="make the computer's choices repeatable")
    add("--blind", action="store_true", help="draw nothing: referee a game played in the head")
    add(
        "--turn-limit",
        type=int,
        default=200,
        metavar="N",
        help="stop, unfinished, after N turns with only computers playing (default: 200)",
    )
    ready = parser.add_mutually_exclusive_group().add_argument
    ready("--learn", action="store_true", help="play a first game, told what to do and why")
    which = "or the one with this file or id"
    resume = f"go on with your last game under way, {which}"
    ready("--resume", nargs="?", const="", metavar="FILE", help=resume)
    ready("--replay", nargs="?", const="", metavar="FILE", help=f"watch the last game, {which}")


def run(args: argparse.Namespace, registry: cc.Registry) -> int:
    """Play, resume or replay a game."""
    if args.turn_limit < 1:
        raise engine.CreationError(f"--turn-limit must be 1 or more, not {args.turn_limit}.")
    named = args.resume or args.replay or ""
    if args.resume is None and args.replay is None:
        new = _new_game(args)
    else:
        new = None
        _refuse_setup(args, "A saved game")
    with cc.AgentRunner() as runner:
        if named and not _is_id(named):
            _run_file(args, Path(named).expanduser(), registry, runner)
        else:
            _run_kept(args, cc.PlayerStore.local(registry, runner, _complain), new or named)
    return 0


def _complain(problem: str) -> None:
    print(problem, file=sys.stderr)


def _is_id(named: str) -> bool:
    return bool(re.fullmatch(r"[\w-]+", named)) and not os.path.lexists(named)


def _run_kept(args: argparse.Namespace, store: cc.PlayerStore, game: Game | str) -> None:
    """A new game, or one in the store: by its id, or else the last."""
    host, is_new = store.host, isinstance(game, Game)
    if isinstance(game, Game):
        match = host.open(host.add(host.seat(_GAME, game, store.player)).id)
    else:
        match = _kept(store, game, to_watch=args.replay is not None)
    if args.replay is not None:
        replay(match.state, blind=args.blind)
        return
    referee = Referee(host, match, store.player, blind=args.blind)
    try:
        referee.play(args.turn_limit)
    finally:
        with contextlib.suppress(cc.CreatorError):  # What stopped the game is the error to show.
            if is_new and host.open(match.id).revision == match.revision:
                store.delete(match.id)  # With no choice made, it must not displace the last game.
        if not store.unkept and (not is_new or referee.game is not match.state):
            _say_where(referee.game, match.id, blind=args.blind)


def _kept(store: cc.PlayerStore, match_id: str, *, to_watch: bool) -> cc.HostedMatch[Game]:
    listed = store.matches(size=_EVERY_GAME, games=[_GAME]).matches
    if match_id:
        listed = [each for each in listed if each.id == match_id]
        if not listed:
            raise engine.CreationError(f"There is no file {match_id}, nor a game with that id.")
    if not (playable := [each for each in listed if to_watch or each.mode != "link"]):
        raise engine.CreationError(
            "That game is by link, so it goes on in the browser: run `creator web`."
            if match_id
            else "There is no saved game. `creator creation` starts one."
        )
    if not (match_id or to_watch):
        playable = [each for each in playable if not (each.finished or each.out)]
    if not playable:
        raise engine.CreationError(
            "You have no game under way. `creator creation` starts one, "
            "and `creator creation --replay` shows the last."
        )
    return store.host.open(max(playable, key=lambda each: each.updated).id)


def _run_file(
    args: argparse.Namespace, path: Path, registry: cc.Registry, runner: cc.AgentRunner
) -> None:
    """A game that is saved back to its own file."""
    game = Creation(registry, None, None).from_file(path)
    if args.replay is not None:
        replay(game, blind=args.blind)
        return
    store = cc.LocalStore(_complain)
    host = cc.Host(registry, runner, store)
    match = host.add(host.seat(_GAME, game, store.PLAYER))
    store.save_to(match.id, path)
    referee = Referee(host, host.open(match.id), store.PLAYER, blind=args.blind)
    try:
        referee.play(args.turn_limit)
    finally:
        if store.is_unsaved(match.id):
            print(f"The latest choices could not be saved to {path}.")
        else:
            _say_where(referee.game, str(path), blind=args.blind)


def _new_game(args: argparse.Namespace) -> Game:
    if args.learn:
        _refuse_setup(args, "The guided game")
        return Game.new(engine.Box(), GUIDED_SEATS)
    seats = tuple(args.seats or (HUMAN, "easy"))
    for seat in seats:
        if seat not in SEAT_KINDS:
            kinds = ", ".join(SEAT_KINDS)
            raise engine.CreationError(f"There is no player {seat!r}. Choose from {kinds}.")
    if len(seats) == 1:
        raise engine.CreationError(
            "Name a player for each of 2 to 8 seats, as in `creator creation human hard`."
        )
    size = _size("5x5" if args.size is None else args.size)
    box = engine.Box(size=size, players=len(seats), life=5 if args.life is None else args.life)
    return Game.new(box, seats, seed=args.seed)


def _size(text: str) -> tuple[int, ...]:
    sides = [side.strip() for side in re.split("[xX\N{MULTIPLICATION SIGN}]", text)]
    if len(sides) not in (2, 3) or not all(re.fullmatch("[0-9]{1,9}", side) for side in sides):
        raise engine.CreationError(f"--size takes 2 or 3 sides, as in 7x9 or 5x5x5, not {text!r}.")
    return tuple(map(int, sides))


def _refuse_setup(args: argparse.Namespace, game: str) -> None:
    for name, option in _SETUP.items():
        if getattr(args, name) not in (None, []):
            raise engine.CreationError(f"{game} keeps its own setup: leave out {option}.")


def _say_where(game: Game, name: str, *, blind: bool) -> None:
    quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
    aim, option = ("watch it", "--replay") if game.state.outcome else ("go on", "--resume")
    option += "=" if name.startswith("-") else " "
    print(f"Saved. To {aim}: creator creation {option}{quoted}{' --blind' if blind else ''}")
