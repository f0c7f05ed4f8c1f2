"""The commands of a match."""

import functools

import pygame

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.board.commands import (
    Command,
    analyst_commands,
    first_refusal,
    flip_command,
    keys_command,
    rules_command,
    sound_switch,
    stepping,
    switch,
    target_switch,
    toggle,
)
from creator_frontend_pygame.game.board import GameBoard
from creator_frontend_pygame.ui.screen import Button

_OVER = tr("The match is over.")
_FINISHING = tr("A quick finish is under way. Escape stops it.")


def commands(game: GameBoard) -> dict[str, Command]:
    """Every command as it stands now, by name."""
    listed = _playing(game) | _advice(game) | _finishing(game)
    listed |= _stepping(game) | _showing(game) | _leaving(game)
    saved = game.desktop.store.unkept or tr("Every move is kept at once, under My matches.")
    return listed | {"keys": keys_command(game.desktop, listed.values, saved)}


def _playing(game: GameBoard) -> dict[str, Command]:
    session, table = game.session, game.session.table
    not_playing = (table.outcome, _OVER), (not session.people, tr("You are only watching."))

    def ask_to_resign() -> None:
        question = tr("Resign this match?")
        if len(session.people) > 1 and (team := table.resigning_team(session.people)):
            question = tr("Resign for {side}?", side=session.names.sides[team])
        game.desktop.say(question, [], Button(tr("Resign"), session.resign))

    return {
        "undo": Command(
            tr("Undo"),
            pygame.K_u,
            tr("Undo; the same dice come again"),
            game.help.asking(game.undo),
            first_refusal(*not_playing, (not table.can_undo, tr("You have no move to take back."))),
        ),
        "redo": Command(
            tr("Redo"),
            pygame.K_y,
            tr("Redo"),
            session.redo,
            first_refusal(*not_playing, (not table.can_redo, tr("You have no move to redo."))),
        ),
        "resign": Command(
            tr("Resign"), pygame.K_x, tr("Resign"), ask_to_resign, first_refusal(*not_playing)
        ),
    }


def _no_advice(game: GameBoard) -> str:
    try:
        game.session.adviser()
    except cc.CreatorError as error:
        return str(error)
    return _FINISHING if game.session.table.finishing else ""


def _advice(game: GameBoard) -> dict[str, Command]:
    view, table, refusal = game.view, game.session.table, _no_advice(game)
    no_hint = refusal or first_refusal(
        (table.outcome, _OVER),
        (view.ply < view.plies, tr("A hint is for the present. Press End to go there.")),
        (table.agent_to_move, tr("A hint is for your own turn.")),
        (not view.roll, tr("Roll first: a hint depends on the die.")),
    )
    advice, asking = game.advice, game.help.asking
    switch_bar = asking(functools.partial(advice.set_bar, not advice.is_bar_on))
    return {
        "hint": Command(
            tr("Hint"), pygame.K_h, tr("Hint, with the chances"), asking(advice.ask_hint), no_hint
        ),
        "review": Command(
            tr("Review"),
            pygame.K_v,
            tr("Review and analyse; before the end, as help"),
            asking(game.review),
            refusal,
        ),
        "bar": Command(
            tr("Chances bar"),
            pygame.K_c,
            tr("The chances at every turn"),
            switch_bar,
            refusal,
            advice.is_bar_on,
        ),
        **analyst_commands(game.desktop),
    }


def _finishing(game: GameBoard) -> dict[str, Command]:
    table = game.session.table
    no_finish = first_refusal(
        (table.outcome, _OVER),
        (table.finishing, _FINISHING),
        (not game.offer.stands, tr("A quick finish is offered once one side is far ahead.")),
        (table.agent_to_move, tr("A quick finish begins on your own turn.")),
    )
    help = tr("Stop a quick finish; else go to the latest turn")
    return {
        "finish": Command(
            tr("Quick finish"),
            pygame.K_q,
            tr("Quick finish, once offered"),
            game.help.asking(game.finish),
            no_finish,
        ),
        "stop": Command(tr("Stop"), pygame.K_ESCAPE, help, game.session.stop_finish),
    }


def _stepping(game: GameBoard) -> dict[str, Command]:
    ply, plies = game.view.ply, game.view.plies
    start, back, forward, end = (
        functools.partial(game.go_to, to) for to in (0, ply - 1, ply + 1, plies)
    )
    return stepping((start, back), (forward, end), may_go_back=ply > 0, may_go_forward=ply < plies)


def _showing(game: GameBoard) -> dict[str, Command]:
    desktop, session, table = game.desktop, game.session, game.session.table
    no_pause = first_refusal(
        (table.outcome, _OVER), (session.people, tr("Nothing moves until you do."))
    )
    return {
        "target": target_switch(desktop),
        "flip": flip_command(game),
        "auto": switch(
            desktop,
            "auto_roll",
            tr("Auto roll"),
            pygame.K_a,
            tr("Automatic rolling; else Enter rolls"),
        ),
        "sound": sound_switch(desktop),
        "pause": Command(
            tr("Resume") if session.paused else tr("Pause"),
            pygame.K_p,
            tr("Pause two computers"),
            toggle(session, "paused"),
            "" if session.paused else no_pause,
        ),
        "slower": Command(
            tr("Slower"), pygame.K_MINUS, tr("Slower"), lambda: session.change_speed(-1)
        ),
        "faster": Command(
            tr("Faster"), pygame.K_EQUALS, tr("Faster"), lambda: session.change_speed(1)
        ),
        "rules": rules_command(desktop, table.variant),
    }


def _leaving(game: GameBoard) -> dict[str, Command]:
    desktop, session = game.desktop, game.session
    onward = game.finale.onward if game.finale else ""
    return {
        "climb": Command(
            onward or tr("Next step"),
            pygame.K_l,
            tr("After the end, the next step"),
            lambda: desktop.play(desktop.store.climb(session.match)),
            "" if onward else tr("The next step follows a win over a computer."),
        ),
        "rematch": Command(
            tr("Rematch"),
            pygame.K_m,
            tr("Rematch, with the sides swapped"),
            session.rematch,
            first_refusal(
                (not session.table.outcome, tr("A rematch follows the end of this match.")),
                (session.match.by_link, tr("Ask your friend for a rematch in the browser.")),
            ),
        ),
        "share": Command(
            tr("Share"),
            pygame.K_g,
            tr("At the end, save a picture or a replay"),
            game.sharing.ask,
            "" if session.table.outcome else tr("A match is shared once it is over."),
        ),
        "new": Command(
            tr("Home"),
            pygame.K_n,
            tr("The first screen; this match stays saved"),
            desktop.show_setup,
        ),
    }
