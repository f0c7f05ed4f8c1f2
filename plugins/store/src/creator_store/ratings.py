"""Ratings, by OpenSkill. Results are rows of their own, which outlive their matches."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

import sqlalchemy as sa
from openskill.models import PlackettLuce

from creator_store import accounts, topics
from creator_store.database import Database
from creator_store.schema import matches, players, results

# The library's proportions, on a scale at which a lead of 400 wins about five games in six.
_MODEL = PlackettLuce(
    mu=accounts.FIRST_RATING, sigma=accounts.FIRST_DOUBT, beta=accounts.FIRST_DOUBT / 2, tau=10.0
)


class Result(TypedDict):
    """An `opponent` who has gone is null. Only its own player is told the `match`."""

    number: int
    ended: float
    score: float
    rating: int
    change: int
    opponent: str | None
    match: str | None


def apply(
    connection: sa.Connection, match_id: str, scores: Mapping[str, float], now: float
) -> None:
    """Rate a match, in the transaction that ends it. If a player has gone, it counts for nobody."""
    # Locked in one order, so that two matches of the same players wait and do not deadlock.
    query = players.select().where(players.c.id.in_(scores)).order_by(players.c.id)
    rows = connection.execute(query.with_for_update()).all()
    if len(rows) != 2:
        return
    topics.touch(connection, topics.LOBBY, topics.LEADERBOARD)
    before = [[_MODEL.rating(row.rating, row.doubt)] for row in rows]
    after = _MODEL.rate(before, ranks=[-scores[row.id] for row in rows])
    for row, other, [rated] in zip(rows, rows[::-1], after, strict=True):
        figures = {"rating": rated.mu, "doubt": rated.sigma, "games": row.games + 1}
        connection.execute(players.update().filter_by(id=row.id), figures)
        result = {"player": row.id, "number": row.games + 1, "match_id": match_id, "ended": now}
        change = {"rating": round(rated.mu), "change": round(rated.mu) - round(row.rating)}
        against = {"opponent": other.id, "score": scores[row.id]}
        connection.execute(results.insert(), {**result, **change, **against})


def leaders(
    database: Database, limit: int, offset: int, *, bots: bool = False
) -> list[accounts.Account]:
    """The people, or the bots, who have finished a rated match, the best first."""
    rated = accounts.ACCOUNTS.where(_is_rated(bots=bots))
    ordered = rated.order_by(players.c.rating.desc(), players.c.id.desc())
    return accounts.found(database, ordered.limit(limit).offset(offset))


def place_of(database: Database, rating: int, *, bots: bool = False) -> int:
    """One more than the number of those whose rating, as it is shown, is higher."""
    edge = rating + 0.5
    is_above = players.c.rating >= edge if round(edge) > rating else players.c.rating > edge
    above = sa.select(sa.func.count()).where(_is_rated(bots=bots), is_above)
    return int(database.first(above.select_from(players))[0]) + 1


def results_of(database: Database, player: str, limit: int | None) -> list[Result]:
    """A player's, the latest first. A `match` or an `opponent` that has gone is None."""
    joined = results.outerjoin(players, players.c.id == results.c.opponent).outerjoin(
        matches, matches.c.id == results.c.match_id
    )
    figures = (results.c[name] for name in ("number", "ended", "score", "rating", "change"))
    query = sa.select(*figures, players.c.name.label("opponent"), matches.c.id.label("match"))
    query = query.select_from(joined).where(results.c.player == player)
    with database.reading() as connection:
        rows = connection.execute(query.order_by(results.c.number.desc()).limit(limit))
        return [cast(Result, row._asdict()) for row in rows]


def of_match(database: Database, match_id: str) -> dict[str, Any]:
    """Its rows of `results`, by player."""
    rows = database.fetch(results.select().filter_by(match_id=match_id))
    return {row.player: row for row in rows}


def _is_rated(*, bots: bool) -> sa.ColumnElement[bool]:
    kind = players.c.maker.is_not(None) if bots else players.c.maker.is_(None)
    # As text, so that the database sees that its partial index applies.
    return sa.and_(sa.text("games > 0"), kind)
