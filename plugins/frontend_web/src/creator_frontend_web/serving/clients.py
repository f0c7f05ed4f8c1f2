"""Who is asking, for whatever must be shared fairly among them."""

import functools
import ipaddress
from typing import NamedTuple


class Client(NamedTuple):
    """A request's sender. Without a cookie there is no `player`."""

    player: str | None
    address: str
    device: str = ""
    """The fingerprint of its cookie."""


@functools.lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """What counts as one address. An IPv6 household has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
