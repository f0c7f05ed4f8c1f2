"""Pairing in a worker: a large field takes long enough to hold up every move.

A worker imports this module, so it imports nothing of the server's.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def run(_context: object, pair: Callable[[], T]) -> T:
    """As `AgentRunner.submit` calls a job."""
    return pair()
