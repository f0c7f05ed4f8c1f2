"""A match of CREATOR between two computers. With no person to wait for, it needs other limits."""

import contextlib
from concurrent.futures import Future, InvalidStateError

from creator_core import joined, tr, trn
from creator_frontend_web.matches.match_json import DEFAULT_GAME, AnyMatch
from creator_frontend_web.serving.visit import Visit
from creator_store.errors import RefusedError

_MOST_TURNS = 1000


def advance(visit: Visit, match: AnyMatch, revision: int) -> Future[AnyMatch]:
    """As `Host.advance`. If this is a visitor's exhibition, within its limits."""
    site, player = visit.site, visit.client().player or ""
    is_exhibition = match.game_id == DEFAULT_GAME and all(seat.agent for seat in match.seats)
    if not is_exhibition or match.outcome or player == site.store.owner():
        return site.host.advance(match.id, player, revision=revision)
    if match.turn_count >= _MOST_TURNS:
        limit = trn(
            "Two computers play {count:,} turn at most here.",
            "Two computers play {count:,} turns at most here.",
            _MOST_TURNS,
        )
        raise RefusedError(joined([limit, tr("Download the record to go on in the desktop game.")]))
    site.pace.require_time_for_a_match()
    with contextlib.ExitStack() as holding:
        holding.enter_context(visit.holding(site.exhibitions))
        holding.enter_context(site.allowance.spent(player))
        step = site.host.advance(match.id, player, revision=revision)
        held = holding.pop_all()
    # Not `step`, which a client who leaves would cancel while its worker goes on uncounted.
    reply: Future[AnyMatch] = Future()

    def settle(_: object) -> None:
        held.close()
        with contextlib.suppress(InvalidStateError):
            if error := step.exception():
                reply.set_exception(error)
            else:
                reply.set_result(step.result())

    step.add_done_callback(settle)
    return reply
