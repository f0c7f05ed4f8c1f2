"""Changing who a browser is. Each change ends its cookie, of which somebody may have a copy."""

import hmac
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import sqlalchemy as sa

from creator_frontend_web.serving.cookies import Cookie, new_secret
from creator_store import accounts, codes, devices, handover, owner
from creator_store.codes import fingerprint


@dataclass(frozen=True)
class Ticket:
    """One request for a change. Its secrets are stored nowhere, but its key makes them again."""

    path: str
    key: str
    body: str
    salt: str = field(default_factory=new_secret)

    @property
    def digest(self) -> str:
        """What is stored to know the request by."""
        return fingerprint(f"{self.path} {self.key}")

    @property
    def body_digest(self) -> str:
        """With the key, since the body may hold a code."""
        return fingerprint(f"{self.body} {self.key}")

    @property
    def cookie_secret(self) -> str:
        """That of the cookie which the change gives."""
        return self._secret("cookie")[:20].hex()

    @property
    def newcomer(self) -> str:
        """The player who that cookie is, if it is nobody else."""
        return fingerprint(self.cookie_secret)

    @property
    def recovery_code(self) -> str:
        """For a name that the change gives."""
        return codes.new_code(self._secret("recovery"))

    def _secret(self, purpose: str) -> bytes:
        return hmac.digest(self.salt.encode(), f"{purpose} {self.key}".encode(), "sha256")


class Done(NamedTuple):
    """A change that was made before."""

    ticket: Ticket
    player: str
    has_same_body: bool
    may_be_undone: bool
    """Its cookie has never been used."""


class Browser:
    """A request's sender, within one transaction. To change it, that must be alone."""

    def __init__(self, connection: sa.Connection, cookie: Cookie | None) -> None:
        self.connection, self.device = connection, cookie.device if cookie else ""
        self._lineage = cookie.lineage if cookie else []
        rows = devices.rows_of(connection, self._lineage)
        self.player = rows[self.device].player if self.device in rows else self.device
        """Empty without a cookie that counts."""
        # Only an ended cookie hands on to its follower.
        self._handing = [id for id, row in rows.items() if id == self.device or not row.player]
        self._earlier = [each for id in self._handing for each in rows[id].own.split()]

    def is_named(self, player: str) -> bool:
        """Whether a player has a name."""
        return accounts.is_named(self.connection, player)

    def is_owner(self, player: str) -> bool:
        """Whether a player is the one at this computer."""
        return owner.is_owner(self.connection, player)

    def needs_code(self, player: str) -> bool:
        """Whether a browser signs in to be a player, rather than being them by its cookie alone."""
        return self.is_named(player) or self.is_owner(player) or owner.began_as_one(player)

    def waiting(self) -> str | None:
        """The next nameless player with work of their own whom it may return to."""
        return next((id for id in self._earlier if id != self.player and self._has_work(id)), None)

    def repeated(self, ticket: Ticket) -> Done | None:
        """The change that this browser has made with a ticket's key, if it may still repeat it."""
        for row in devices.made_by(self.connection, ticket.digest):
            is_held, is_unused = row.fingerprint == self.device, row.previous is not None
            if row.player and (is_held or row.previous in ["", *self._lineage]):
                first = replace(ticket, salt=row.salt)
                return Done(first, row.player, row.body == ticket.body_digest, is_unused)
        return None

    def become(self, player: str, ticket: Ticket, most_rows: int) -> None:
        """End its cookie, and have the ticket's stand for `player`. Nameless work left waits."""
        left = [self.player] if self.player and self._has_work(self.player) else []
        # The latest first; but one who returns goes through them all before meeting it again.
        earlier = self._earlier + left if player in self._earlier else left + self._earlier
        own = " ".join(id for id in dict.fromkeys(earlier) if id != player)
        for device in {self.device, *self._handing} - {""}:
            devices.put(self.connection, device, devices.ENDED)
        repeat = {"request": ticket.digest, "body": ticket.body_digest, "salt": ticket.salt}
        repeat |= {"previous": self.device, "former": self.player}
        devices.add(self.connection, ticket.newcomer, player, most_rows, own=own, **repeat)

    def undo(self, done: Done) -> str:
        """Make it the nameless player that it was, if it was one. Gives whom it stands for."""
        [row] = devices.rows_of(self.connection, [done.ticket.newcomer]).values()
        devices.forget(self.connection, row.fingerprint)
        # One who needs a code may have been signed out since, unless the new cookie was theirs too.
        earlier = (id for id in (row.former, self.player) if id)
        player = next((id for id in earlier if self._may_stay(id, row.player)), "")
        if self.device:
            own = " ".join([self.player, row.player, *self._earlier, row.own])
            devices.put(self.connection, self.device, player, own)
        return player

    def _may_stay(self, player: str, latest: str) -> bool:
        return not self.needs_code(player) or (player == latest and self.is_owner(player))

    def _has_work(self, player: str) -> bool:
        return not self.needs_code(player) and handover.has_any(self.connection, player)
