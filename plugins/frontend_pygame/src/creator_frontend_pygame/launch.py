"""From the command line to the first screen."""

import argparse
import contextlib
import sys

import pygame

import creator_core as cc
from creator_frontend_pygame.app import App
from creator_frontend_pygame.ui.display import open_display


def launch(args: argparse.Namespace, registry: cc.Registry) -> None:
    """Play until the window is closed."""
    # Before any window opens, so that a mistyped option is a sentence in the terminal.
    named = [name for name in (args.blue, args.red) if name]
    registry = registry.admitting(*named)
    wanted = first_match(args, registry)
    with cc.AgentRunner(admitted=named) as runner, contextlib.ExitStack() as stack:
        stack.callback(pygame.quit)
        app = App(open_display(), registry, runner)
        for notice in app.notices:
            print(notice, file=sys.stderr)
        if isinstance(wanted, cc.Table):
            app.play_copy(wanted)
        elif wanted:
            app.play(app.store.start(wanted))
        app.run()


def first_match(args: argparse.Namespace, registry: cc.Registry) -> cc.Choices | cc.Table | None:
    """The new match or the saved one that the options ask for, if they ask for one."""
    named = {team: id for team, id in zip(cc.Team, (args.blue, args.red), strict=True) if id}
    players = {team: registry.player(id) for team, id in named.items()}
    if args.record:
        if args.formation or args.variant:
            raise cc.CreatorError("A saved match has its own formation and rules: leave those out.")
        table = cc.Table.from_record(cc.Record.load(args.record, registry.variants))
        for team, player in players.items():
            table.seat(team, player)
        return table
    if not (named or args.formation or args.variant):
        return None
    if args.formation:
        registry = registry.with_own_formations(args.formation)
    # Not the remembered choices: a command means the same each time.
    usual = cc.Choices.first(registry)
    return cc.Choices(
        args.formation or usual.formation,
        args.variant or usual.variant,
        opponent=args.red or usual.opponent,
        player=args.blue or cc.HUMAN,
    ).checked(registry)
