"""Who is asking, for whatever must be shared fairly among them."""

import functools
import ipaddress
from contextvars import ContextVar
from typing import NamedTuple


class Client(NamedTuple):
    """A request's sender. Without a cookie there is no `player`."""

    player: str | None
    address: str
    device: str = ""
    """The fingerprint of its cookie."""


NOBODY = Client(None, "")
"""The server itself, which is held to no address's share."""

asking: ContextVar[Client] = ContextVar("asking", default=NOBODY)
"""The sender of the request that this thread is serving, for code that knows of no request."""


@functools.lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
