"""A game together with who sits at it, and what each visitor may do there."""

from http import HTTPStatus
from typing import Any, Self

import attrs

from creator_game_creation import engine
from creator_game_creation.computer import LEVELS
from creator_game_creation.game import Game

SEAT_KINDS = ("here", "link", *LEVELS)
_VERSION = 1


class RefusalError(Exception):
    """A request that is turned down, having changed nothing."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@attrs.frozen
class Table:
    """`owners` has a visitor for each seat, or None for a computer's or an open one."""

    game: Game
    host: str
    owners: tuple[str | None, ...]

    @classmethod
    def new(cls, box: engine.Box, kinds: list[str], host: str) -> Self:
        """Seat `host` wherever the kind is `here`."""
        game = Game.new(box, tuple(kind if kind in LEVELS else "human" for kind in kinds))
        return cls(game, host, tuple(host if kind == "here" else None for kind in kinds))

    @property
    def phase_number(self) -> int:
        """How many phases are resolved, which names the one being played."""
        return len(self.game.history)

    @property
    def open_seats(self) -> list[int]:
        """The seats that wait for a friend."""
        if self.game.state.outcome:
            return []
        seats = enumerate(self.game.seats)
        return [seat for seat, kind in seats if kind == "human" and self.owners[seat] is None]

    @property
    def people_to_choose(self) -> list[int]:
        """The people's seats that this phase waits for."""
        return [seat for seat in self.game.waiting_for if self.game.seats[seat] == "human"]

    def may_accept(self, visitor: str) -> bool:
        """Whether a seat is open, and the visitor has none yet."""
        return bool(self.open_seats) and visitor not in self.owners

    def may_advance(self, visitor: str) -> bool:
        """Whether only computers are left playing, and the visitor may tell them to go on."""
        involved = visitor == self.host or visitor in self.owners
        return involved and not self.game.state.outcome and not self.people_to_choose

    def accept(self, visitor: str) -> Self:
        """Give the visitor the first open seat."""
        if visitor in self.owners:
            raise RefusalError(HTTPStatus.CONFLICT, "You already have a seat in this game.")
        if not self.open_seats:
            raise RefusalError(HTTPStatus.CONFLICT, "Every seat is taken, but you can watch.")
        owners = list(self.owners)
        owners[self.open_seats[0]] = visitor
        return attrs.evolve(self, owners=tuple(owners))

    def choose(self, visitor: str, seat: int, phase_number: int, text: str) -> Self:
        """Record a typed choice. The computers choose once the last person has."""
        if seat not in range(len(self.owners)) or self.owners[seat] != visitor:
            raise RefusalError(HTTPStatus.FORBIDDEN, "That seat is not yours.")
        self._require_phase(phase_number)
        if seat not in self.game.waiting_for:
            raise RefusalError(HTTPStatus.CONFLICT, "That seat has nothing to choose now.")
        game = self.game.choose(seat, engine.parse_choice(text, self.game.state, seat))
        if self.people_to_choose == [seat] and len(game.history) == phase_number:
            game = game.with_computer_choices()
        return attrs.evolve(self, game=game)

    def advance(self, visitor: str, phase_number: int) -> Self:
        """Play one phase of a game that has only computers left in it."""
        self._require_phase(phase_number)
        if not self.may_advance(visitor):
            message = "The computers play on at a player's word, once no person is left."
            raise RefusalError(HTTPStatus.FORBIDDEN, message)
        return attrs.evolve(self, game=self.game.with_computer_choices())

    def _require_phase(self, phase_number: int) -> None:
        if self.game.state.outcome:
            raise RefusalError(HTTPStatus.CONFLICT, "The game is over.")
        if phase_number != self.phase_number:
            raise RefusalError(HTTPStatus.CONFLICT, "That was meant for another phase of the game.")

    def to_json(self) -> dict[str, Any]:
        """The stored form. It holds secrets, so it never goes to a browser."""
        game, owners = self.game.to_json(), list(self.owners)
        return {"version": _VERSION, "game": game, "host": self.host, "owners": owners}

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Read the stored form."""
        if data.get("version") != _VERSION:
            message = "This game was stored by another version of Creation."
            raise RefusalError(HTTPStatus.CONFLICT, message)
        return cls(Game.from_json(data["game"]), data["host"], tuple(data["owners"]))
