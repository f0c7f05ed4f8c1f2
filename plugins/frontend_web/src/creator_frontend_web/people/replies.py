"""What is told of a named player."""

from typing import TypedDict, cast

from creator_store.accounts import Account


class Standing(TypedDict):
    """A rating is `provisional` for its first ten rated `games`."""

    name: str
    rating: int
    games: int
    provisional: bool


class Result(TypedDict):
    """An `opponent` who has gone is null. Only its own player is told the `match`."""

    number: int
    ended: float
    score: float
    rating: int
    change: int
    opponent: str | None
    match: str | None


def standing_of(account: Account) -> Standing:
    """What anyone may know."""
    return cast(Standing, account.standing)
