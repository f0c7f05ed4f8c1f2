"""A request that makes a browser another player. It can be sent again without loss."""

import json
import time
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, TypedDict

import msgspec
import sqlalchemy as sa

from creator_core import tr
from creator_frontend_web.people.browsers import Browser, Done, Ticket
from creator_frontend_web.serving.cookies import new_secret
from creator_frontend_web.serving.errors import InvalidError
from creator_frontend_web.serving.visit import Visit
from creator_store import sign_in
from creator_store.errors import RefusedError


class Repeatable(TypedDict, total=False):
    """It ends your cookie and sets another. With a random `key`, it survives a lost reply."""

    key: Annotated[str, msgspec.Meta(pattern=r"^[!-~]{16,100}$")]
    lost: Literal["finish", "abandon"]


class Changed(NamedTuple):
    """Who the browser now is."""

    player: str
    recovery_code: str
    """Empty unless this request made it."""


def change_player(
    visit: Visit,
    body: Repeatable,
    decide: Callable[[Browser, Ticket], str],
    undo: Callable[[sa.Connection, Done], None] | None = None,
    *,
    checked: bool = False,
) -> Changed:
    """Become whom `decide` gives, unless this very request has been done.

    With an `undo`, a change whose reply never came can be abandoned. The sender must be who it
    expects to be, unless that has been `checked`.
    """
    site, lost = visit.site, body.get("lost")
    ticket = Ticket(visit.path, body.get("key") or new_secret(), json.dumps(body, sort_keys=True))
    with site.store.database.writing(alone=True) as connection:
        browser = Browser(connection, visit.cookie)
        if done := browser.repeated(ticket):
            if not (lost or done.has_same_body):
                raise InvalidError("That key was used for another request.")
            if lost == "abandon" and undo and done.may_be_undone:
                undo(connection, done)
                visit.served = player = browser.undo(done)
                return Changed(player, "")
            ticket, player = done.ticket, done.player
        elif lost:
            raise RefusedError(tr("That was never done, or cannot be repeated any more."))
        else:
            if not checked:
                visit.require_expected(browser.player)
            player = decide(browser, ticket)
            browser.become(player, ticket, site.limits.max_profiles)
        made_code = sign_in.opened_by(connection, ticket.recovery_code, time.time())
    site.notice_sign_outs()
    visit.give_cookie(site.cookie_name, ticket.cookie_secret)
    visit.served = player
    # Whoever asks after a `lost` reply need not be the one who sat here then.
    return Changed(player, ticket.recovery_code if made_code and not lost else "")
