"""Why the store refuses. Each leaves it as it was."""

import creator_core as cc
from creator_core.store import UnavailableError as UnavailableError


class DatabaseError(UnavailableError):
    """The database cannot be opened."""


class FullError(cc.CreatorError):
    """There is no room for something new of a visitor's."""


class TooManyError(cc.CreatorError):
    """A visitor, or an address, has had their share."""


class RefusedError(cc.CreatorError):
    """That is not allowed now."""


class PageStoreError(cc.CreatorError):
    """A page's store refuses. If the page does not catch it, the visitor is told."""
