"""Sign-in cards: a name, a code, and where to use it."""

import hmac
from collections.abc import Iterable
from typing import TypedDict

import segno

from creator_frontend_web.people.routes import share
from creator_frontend_web.serving.cookies import new_secret
from creator_frontend_web.serving.visit import Visit
from creator_store import codes
from creator_store.names import key_of


class Card(TypedDict):
    """The `code` is for `/profile/sign-in`. `qr` is an SVG of a link that holds it."""

    name: str
    code: str
    qr: str


class Cards(TypedDict):
    """A code is typed at `address`. `reachable` says whether other computers can open that."""

    players: list[Card]
    address: str
    reachable: bool


def code_for(visit: Visit, key: str | None, name: str) -> str:
    """The same again for one browser, key and name, though nothing but its hash is stored."""
    assert visit.cookie
    asked = f"{key or new_secret()} {key_of(name)}".encode()
    return codes.new_code(hmac.digest(visit.cookie.secret.encode(), asked, "sha256"))


def cards(visit: Visit, names_and_codes: Iterable[tuple[str, str]]) -> Cards:
    """With an address that others can reach, if there is one."""
    # A browser's Origin has the scheme that it sees, which a proxy may have hidden.
    own = f"{visit.scope.get('scheme', 'http')}://{visit.headers.get('host', 'localhost')}"
    shared = share(visit, {"url": f"{visit.headers.get('origin', own)}{visit.root}/welcome"})
    address = shared["url"]
    return {
        "players": [
            {"name": name, "code": code, "qr": _qr(f"{address}#{code}")}
            for name, code in names_and_codes
        ],
        "address": address,
        "reachable": shared["reachable"],
    }


def _qr(link: str) -> str:
    # Trying all eight masks would be most of the time that a long list takes.
    return segno.make_qr(link, mask=2).svg_inline(omitsize=True, svgclass="qr", light="#fff")
