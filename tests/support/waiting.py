"""Waiting for another thread or process."""

import itertools
import time

_TICKETS = itertools.count()


def eventually(look):
    """The first true value of `look`. The limit only keeps a failing test from hanging."""
    give_up = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return found


def dawdle(_context):
    """A worker's job that outlasts any deadline."""
    time.sleep(600)


def ticket(_context):
    """A worker's job that gives its place among those that the worker has done."""
    return next(_TICKETS)
