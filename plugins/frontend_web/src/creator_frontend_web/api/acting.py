"""A request's action on a match, for each of the HTTP interfaces."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.match_json import AnyMatch, match_answer, match_json
from creator_frontend_web.errors import error_answer
from creator_frontend_web.later import Later
from creator_frontend_web.site import Site
from creator_store.clients import Client

REFUSALS = (cc.IllegalMoveError, cc.StaleError)


class ActionReply:
    """Answers with a match. A refusal comes with the match as it stands."""

    def __init__(self, site: Site, client: Client, match_id: str) -> None:
        self.site, self.client, self.match_id = site, client, match_id

    def accepted(self, match: AnyMatch) -> Answer:
        """The reply to an action that was taken."""
        return match_answer(match, self.client.player)

    def refused(self, error: Exception) -> Answer:
        """The reply to one that was not."""
        match = self.site.host.open(self.match_id)
        return error_answer(error, match=match_json(match, self.client.player))

    def to(
        self, action: Callable[[], AnyMatch], *, waiting: Callable[[AnyMatch], bool]
    ) -> Answer | Later:
        """Take an action. If `waiting` says so, answer only once the host has done its part."""
        try:
            match = action()
        except REFUSALS as error:
            return self.refused(error)
        if match.due is None or not waiting(match):
            return self.accepted(match)
        settled = self.site.host.catch_up(match.id)
        # The action is stored, whatever becomes of the rest.
        return Later(
            settled, lambda: self.accepted(match if settled.exception() else settled.result())
        )

    def to_advance(self, player: str, revision: int | None) -> Answer | Later:
        """Have the computers choose. If the client goes before a worker is free, they do not."""
        with ExitStack() as held:
            held.callback(self.site.questions.take(self.client))
            try:
                step = self.site.host.advance(self.match_id, player, revision=revision)
            except REFUSALS as error:
                return self.refused(error)
            held.callback(step.cancel)
            settled = self._settled(step)
            return Later(settled, lambda: self.after(step), held.pop_all())

    def _settled(self, step: Future[AnyMatch]) -> Future[None]:
        """Done with the step, and with the ending if that step brought one about."""
        settled: Future[None] = Future()

        def go_on(_: object) -> None:
            if not step.cancelled() and not step.exception() and step.result().outcome:
                told = self.site.host.catch_up(self.match_id)
                told.add_done_callback(lambda _: settled.set_result(None))
            else:
                settled.set_result(None)

        step.add_done_callback(go_on)
        return settled

    def after(self, step: Future[AnyMatch]) -> Answer:
        """The reply to a step that is done."""
        try:
            return self.accepted(step.result())
        except REFUSALS as error:
            return self.refused(error)
