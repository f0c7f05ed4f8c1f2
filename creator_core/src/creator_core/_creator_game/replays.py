"""Drawing a replay, which takes too long for a frontend's own thread."""

from collections.abc import Sequence
from concurrent.futures import Future

from creator_core._message import tr
from creator_core._pictures.moments import Moment
from creator_core._pictures.rendering import gif
from creator_core._runner.runner import AgentRunner

_MOST_SECONDS = 60


def gif_from_a_worker(runner: AgentRunner, moments: Sequence[Moment]) -> Future[bytes]:
    """`pictures.gif`, or a `JobError`."""
    return runner.submit(tr("The replay"), _draw, moments, timeout=_MOST_SECONDS)


def _draw(_context: object, moments: Sequence[Moment]) -> bytes:
    return gif(moments)
