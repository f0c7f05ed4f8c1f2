"""A request's action on a match, for each of the HTTP interfaces."""

import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from typing import Any

import creator_core as cc
from creator_frontend_web.matches.match_json import AnyMatch, MatchReply, match_reply
from creator_frontend_web.serving.errors import AttachedError
from creator_frontend_web.serving.visit import Visit

_REFUSALS = (cc.IllegalMoveError, cc.StaleError)


class Acting:
    """Answers with a match. A refusal comes with the match as it stands."""

    def __init__(self, visit: Visit, match_id: str) -> None:
        self.visit, self.host, self.match_id = visit, visit.site.host, match_id

    def accepted(self, match: AnyMatch) -> Any:
        """The reply to an action that was taken."""
        return match_reply(match, self.visit.client().player)

    def refused(self, error: Exception) -> Exception:
        """What to raise for one that was not."""
        return AttachedError(error, match=self.accepted(self.host.open(self.match_id)))

    async def take(
        self, action: Callable[[], AnyMatch], *, waiting: Callable[[AnyMatch], bool]
    ) -> MatchReply:
        """Take an action. If `waiting` says so, answer only once the host has done its part."""

        def take() -> tuple[MatchReply, Future[AnyMatch] | None]:
            match = action()
            is_waited_for = match.due is not None and waiting(match)
            return self.accepted(match), self.host.catch_up(match.id) if is_waited_for else None

        async with self._refusals():
            reply, settled = await self.visit.run(take)
        if settled is None:
            return reply
        await self.visit.wait(settled)
        # The action is stored, whatever becomes of the rest.
        return (
            reply if settled.exception() else await self.visit.run(self.accepted, settled.result())
        )

    async def step(self, begin: Callable[[], Future[AnyMatch]]) -> MatchReply:
        """Have a computer play. If the client goes before a worker is free, it does not."""
        visit = self.visit
        await visit.glance(visit.client)
        async with self._refusals():
            with visit.holding(visit.site.questions):
                match = await visit.result(await visit.run(begin))
        if match.outcome:
            await visit.wait(await visit.run(self.host.catch_up, match.id))
        reply: MatchReply = await visit.run(self.accepted, match)
        return reply

    @contextlib.asynccontextmanager
    async def _refusals(self) -> AsyncIterator[None]:
        try:
            yield
        except _REFUSALS as error:
            raise await self.visit.run(self.refused, error) from error
