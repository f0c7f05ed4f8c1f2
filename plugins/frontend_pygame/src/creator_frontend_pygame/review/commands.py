"""The commands of a review."""

import functools

import pygame

from creator_core import tr, trc
from creator_frontend_pygame.board.commands import (
    Command,
    analyst_commands,
    first_refusal,
    flip_command,
    keys_command,
    rules_command,
    sound_switch,
    stepping,
    target_switch,
    toggle,
)
from creator_frontend_pygame.review.board import ReviewBoard

_NOT_THAT_FAR = tr("The review has not got that far yet.")
_UNREACHED = tr("The review has not reached this turn yet.")
_MORE_KEYS = (
    (tr("1 to 6"), tr("Have that roll")),
    (trc("key", "Escape"), tr("Put the pawn back; else stop trying moves; else leave the review")),
)


def commands(review: ReviewBoard) -> dict[str, Command]:
    """Every command as it stands now, by name."""
    listed = _stepping(review) | _mistakes(review) | _trying(review) | _showing(review)
    return listed | {"keys": keys_command(review.desktop, listed.values, *_MORE_KEYS)}


def _stepping(review: ReviewBoard) -> dict[str, Command]:
    explorer = review.explorer
    last = len(explorer.table.history) + 1
    return stepping(
        (functools.partial(explorer.go_to, 1), explorer.back),
        (explorer.forward, functools.partial(explorer.go_to, last)),
        may_go_back=explorer.study.ply > 0,
        may_go_forward=explorer.may_go_forward,
    )


def _mistakes(review: ReviewBoard) -> dict[str, Command]:
    explorer, report = review.explorer, review.reviewer.report
    number, retries = explorer.number, report.retries
    earlier, later = explorer.steps(report)
    is_reached = report.is_complete or report.judged(number)
    return {
        "earlier": Command(
            tr("< Mistake"),
            pygame.K_j,
            tr("The previous mistake"),
            functools.partial(explorer.tour_to, earlier),
            "" if earlier else tr("No mistake comes earlier.") if is_reached else _UNREACHED,
        ),
        "later": Command(
            tr("Mistake >"),
            pygame.K_k,
            tr("The next mistake: yours first, then the other side's"),
            functools.partial(explorer.tour_to, later),
            "" if later else tr("No mistake follows.") if report.is_complete else _NOT_THAT_FAR,
        ),
        "retry": Command(
            tr("Retry this turn"),
            pygame.K_g,
            tr("Retry this turn"),
            functools.partial(review.retry, number),
            first_refusal(
                (not is_reached, _UNREACHED),
                (not report.may_retry(number), tr("You can retry only your own mistakes.")),
            ),
        ),
        "retries": Command(
            tr("Retry your mistakes ({number})", number=len(retries))
            if retries
            else tr("Retry your mistakes"),
            pygame.K_e,
            tr("Retry each of your mistakes"),
            review.retry_all,
            first_refusal(
                (not report.is_complete, tr("The review is not finished yet.")),
                (not retries, tr("The review has no mistake of yours.")),
            ),
        ),
    }


def _trying(review: ReviewBoard) -> dict[str, Command]:
    explorer, ranked = review.explorer, review.explorer.ranked()
    return {
        "best": Command(
            tr("Best move"),
            pygame.K_b,
            tr("Play the best move; Tab reaches the others"),
            lambda: review.play(ranked[0][0].move),
            "" if ranked else tr("No move is listed."),
        ),
        "pass": Command(
            trc("button", "Pass"),
            pygame.K_p,
            tr("Pass, if the roll allows no move"),
            lambda: review.play(None),
        ),
        "line": Command(
            tr("Stop trying moves"),
            pygame.K_m,
            tr("Go back to the moves of the match"),
            functools.partial(explorer.go_to, explorer.number),
            "" if explorer.has_strayed else tr("You are not trying any moves."),
        ),
    }


def _showing(review: ReviewBoard) -> dict[str, Command]:
    desktop = review.desktop
    return {
        "tab": Command(
            trc("noun", "List"),
            pygame.K_l,
            tr("In a narrow window: the best moves, or all turns"),
            toggle(review, "lists_turns"),
        ),
        **analyst_commands(desktop),
        "target": target_switch(desktop),
        "flip": flip_command(review),
        "sound": sound_switch(desktop),
        "rules": rules_command(desktop, review.explorer.table.variant),
        "leave": Command(tr("Close"), pygame.K_v, tr("Close the review"), review.close),
    }
