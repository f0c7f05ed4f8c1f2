"""The secret cookies that tie a browser to a player.

A browser sends a host's cookies to all its ports. Its first, `creator_visitor`, may so serve two
servers, and is never overwritten. Each later one has a name of the database's own, and comes first.
"""

import functools
import secrets
from datetime import timedelta
from typing import NamedTuple

from werkzeug.http import parse_cookie

from creator_store.codes import fingerprint

VISITOR_COOKIE = "creator_visitor"
ORIGINAL_COOKIE = "creator_session"

LIFETIME = timedelta(days=365)
_LONGEST_REMEMBERED = 200


class Cookie(NamedTuple):
    """A visitor's."""

    name: str
    secret: str
    device: str
    """Its fingerprint."""

    @classmethod
    def of(cls, name: str, secret: str) -> "Cookie":
        """With its fingerprint."""
        return cls(name, secret, fingerprint(secret))

    @classmethod
    def first(cls) -> "Cookie":
        """For a browser that has none."""
        return cls.of(VISITOR_COOKIE, new_secret())

    def followed(self, name: str) -> "Cookie":
        """What replaces this one if it has ended. It holds this one, which keeps some rights."""
        return Cookie.of(name, f"{new_secret()}.{self.secret:.200}")

    @property
    def lineage(self) -> list[str]:
        """Its fingerprint, and that of the ended one that it followed."""
        earlier = self.secret.partition(".")[2]
        return [self.device, fingerprint(earlier)] if earlier else [self.device]


def new_secret() -> str:
    """Return a value that cannot be guessed."""
    return secrets.token_urlsafe(24)


def is_secret(pair: str) -> bool:
    """Whether a `name=value` of a Cookie header is this or another Creator's."""
    return pair.strip().startswith((VISITOR_COOKIE, ORIGINAL_COOKIE))


def secret_in(cookie_header: str, name: str) -> str:
    """Empty if there is none. A stray quote in another program's cookie cannot swallow it."""
    return parse_cookie(";".join(filter(is_secret, cookie_header.split(";")))).get(name, "")


def visitors(cookie_header: str, own_name: str) -> Cookie | None:
    """The visitor's cookie among a request's, if it has one."""
    is_short = len(cookie_header) <= _LONGEST_REMEMBERED
    return (_visitors if is_short else _visitors.__wrapped__)(cookie_header, own_name)


# A browser sends the same header with every request.
@functools.lru_cache(maxsize=16_384)
def _visitors(cookie_header: str, own_name: str) -> Cookie | None:
    for name in own_name, VISITOR_COOKIE:
        if secret := secret_in(cookie_header, name):
            return Cookie.of(name, secret)
    return None
