"""The core's ways to make a message, with a memory.

Each view tells of every choice, and says again most of what the one before it said.
Without this, a turn costs the server about a tenth more.
"""

import functools

import creator_core as cc

_remembered = functools.lru_cache(maxsize=2048, typed=True)

tr, trn, trc = _remembered(cc.tr), _remembered(cc.trn), _remembered(cc.trc)


@_remembered
def joined(*sentences: str) -> str:
    """One after another. Empty ones are left out."""
    return cc.joined(sentences)
