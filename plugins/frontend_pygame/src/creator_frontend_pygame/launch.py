"""From the command line to the first screen."""

import argparse
import contextlib

import pygame

import creator_core as cc
from creator_frontend_pygame.app import App
from creator_frontend_pygame.choices import Choices
from creator_frontend_pygame.ui.display import open_display


def launch(args: argparse.Namespace, registry: cc.Registry) -> None:
    """Play until the window is closed."""
    # Before any window opens, so that a mistyped option is a sentence in the terminal.
    choices, table = first_match(args, registry)
    with cc.AgentRunner() as runner, contextlib.ExitStack() as stack:
        stack.callback(pygame.quit)
        app = App(open_display(), registry, runner, choices)
        if table:
            app.play(table)
        app.run()


def first_match(args: argparse.Namespace, registry: cc.Registry) -> tuple[Choices, cc.Table | None]:
    """The setup screen's choices, and the match that the options ask for, if they ask for one."""
    choices = Choices.first(registry)
    named = {team: id for team, id in zip(cc.Team, (args.blue, args.red), strict=True) if id}
    if args.record:
        if args.formation or args.variant:
            raise cc.CreatorError("A saved match has its own formation and rules: leave those out.")
        table = cc.Table.from_record(cc.Record.load(args.record, registry.variants))
        for team, id in named.items():
            table.seat(team, registry.player(id))
        return choices, table
    choices.players |= named
    if args.formation:
        choices.formation = registry.formations[args.formation]
    if args.variant:
        choices.variant = registry.variants[args.variant]
    asked = named or args.formation or args.variant
    return choices, choices.table(registry) if asked else None
