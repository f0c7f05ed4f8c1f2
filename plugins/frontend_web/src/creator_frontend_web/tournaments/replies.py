"""A tournament as it is shown, and as a spreadsheet."""

import contextlib
import csv
import functools
import io
from typing import Literal, TypedDict

import sqlalchemy as sa

import creator_core as cc
from creator_core import tr
from creator_core.store import is_bot, label
from creator_core.tournament import TIE_BREAKS, Encounter, System, standings
from creator_frontend_web.serving.site import Site
from creator_frontend_web.tournaments.director import pairing_refusal
from creator_frontend_web.tournaments.seating import match_for
from creator_store import schema, topics, tournaments
from creator_store.names import place_of
from creator_store.tournaments import COMPUTER, Board, Tournament

Result = Literal["BLUE", "RED", "draw"]
SCORES: dict[Result, float] = {"BLUE": 1.0, "RED": 0.0, "draw": 0.5}
_RESULTS = {score: result for result, score in SCORES.items()}
_FORMER, _COMPUTER = tr("A former player"), tr("Computer")
_TOURNAMENTS_AT_HAND = 64
_FORMULA_SIGNS = tuple("=+-@")


class TournamentPairing(TypedDict):
    """`blue` has the game's first seat; a bye has no `red`. An `entered` result is the organiser's.

    It is `playing` while its `match` goes on.
    """

    id: str
    round: int
    board: int
    blue: str
    red: str | None
    match: str | None
    result: Result | None
    entered: bool
    playing: bool


class TournamentGame(TypedDict):
    """A cell of the crosstable. `opponent` is an index into `standings`, or null for a bye."""

    round: int
    opponent: int | None
    blue: bool
    points: float | None
    entered: bool


class TournamentStanding(TypedDict):
    """Equals share a `place`. The `label` is the name to show, which marks a `bot`."""

    name: str
    label: str
    bot: bool
    place: int
    points: float
    tie_breaks: list[float]
    withdrawn: bool
    computer: bool
    games: list[TournamentGame]


class TieBreak(TypedDict):
    """What one is called, and what it `counts`."""

    name: str
    counts: str


class TournamentSummary(TypedDict):
    """`round` is the latest that is paired, or 0.

    A round robin's `rounds` change as players come and go, and are null until it has two.
    """

    id: str
    name: str
    system: System
    game: str
    organiser: str | None
    created: float
    round: int
    rounds: int | None
    finished: bool
    players: int


class _Public(TournamentSummary):
    title: str
    rules: str | None
    clock: str | None
    rated: bool
    can_join: bool
    next_refusal: str
    tie_breaks: list[TieBreak]
    pairings: list[TournamentPairing]
    standings: list[TournamentStanding]


class Outsider(TypedDict):
    """A player who is not in a tournament."""

    name: str
    label: str
    on_roster: bool


class TournamentReply(_Public):
    """`title` is what is played in this round, and `rules` under which, if the game names them.

    `next_refusal` is why the next round cannot be paired, or empty. `you` is your index into
    `standings`. You are `excluded` if the organiser withdrew you, and `organising` if it is yours
    or you own the server; then you may name the `enterable` to `join`.
    """

    revision: int
    you: int | None
    excluded: bool
    organising: bool
    enterable: list[Outsider]


def reply(site: Site, id: str, player: str | None) -> TournamentReply:
    """As it is now."""
    revision = site.store.topic(tournaments.topic(id))
    tournament, shown, lines = _shown(site, id, revision, site.store.topic(topics.NAMES))
    is_owner = player == site.store.owner()
    organising = is_owner or player == tournament.organiser
    return {
        **shown,
        "revision": revision,
        "you": lines.get(player),
        "excluded": any(each.excluded for each in tournament.entrants if each.player == player),
        "organising": organising,
        "enterable": _enterable(site, tournament, is_owner=is_owner) if organising else [],
    }


def summary(site: Site, id: str) -> TournamentSummary:
    """For a list."""
    whole = reply(site, id, None)
    return {key: whole[key] for key in TournamentSummary.__annotations__}  # type: ignore[literal-required, return-value]


def spreadsheet(shown: TournamentReply) -> bytes:
    """With a mark by which Excel knows UTF-8. A round reads such as `1 against Ann`."""
    lines, rounds = shown["standings"], range(1, shown["round"] + 1)
    breaks = [each["name"] for each in shown["tie_breaks"]]
    rows: list[list[object]] = [
        ["Place", "Name", "Points", *breaks, *(f"Round {n}" for n in rounds), "Withdrawn"]
    ]

    def cell(game: TournamentGame) -> str:
        points = "playing" if game["points"] is None else f"{game['points']:g}"
        if game["opponent"] is None:
            return f"{points} for a bye"
        return (
            f"{points} against {lines[game['opponent']]['label']}{' (entered)' * game['entered']}"
        )

    for line in lines:
        name = "'" * line["label"].startswith(_FORMULA_SIGNS) + line["label"]
        figures = (f"{each:g}" for each in (line["points"], *line["tie_breaks"]))
        games = {each["round"]: cell(each) for each in line["games"]}
        results = (games.get(n, "") for n in rounds)
        rows.append([line["place"], name, *figures, *results, "yes" * line["withdrawn"]])
    # Text is quoted, since some spreadsheets split at a semicolon too.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _enterable(site: Site, tournament: Tournament, *, is_owner: bool) -> list[Outsider]:
    if tournament.round == tournament.plan.rounds:
        return []
    query = sa.select(*schema.players.c["id", "name", "on_roster"])
    if is_owner:
        query = query.where(schema.players.c.id.not_in(tournament.field))
    else:
        excluded = [each.player for each in tournament.entrants if each.excluded]
        query = query.where(schema.players.c.id.in_(excluded))
    return [
        {"name": name, "label": label(id, name), "on_roster": bool(on_roster)}
        for id, name, on_roster in sorted(
            site.store.database.fetch(query), key=lambda it: place_of(it[1])
        )
    ]


@functools.lru_cache(_TOURNAMENTS_AT_HAND)
def _shown(
    site: Site, id: str, *_revisions: int
) -> tuple[Tournament, _Public, dict[str | None, int]]:
    with site.store.database.reading() as connection:
        tournament = tournaments.read(connection, id)
    plan, paired = tournament.plan, {it for each in tournament.boards for it in each[2:4]}
    title, rules, computer = _as_played(site.host, tournament)
    called = {each.player: each.name or _FORMER for each in tournament.entrants}
    called[COMPUTER] = computer
    # A pairing refers to a line by its name, so that is the same for every reader.
    names = {player: cc.ENGLISH.word(name) for player, name in called.items()}
    staying = {*(each.player for each in tournament.entrants if each.is_in), COMPUTER}
    players = [each for each in names if each in paired or each in staying - {COMPUTER}]
    table = standings(plan.system, players, tournament.pairings)
    lines: dict[str | None, int] = {each.player: at for at, each in enumerate(table)}
    entered = {
        (it.round, who) for it in tournament.boards if it.entered is not None for who in it[2:4]
    }

    def game(player: str, own: Encounter) -> TournamentGame:
        return {
            "round": own.round,
            "opponent": lines.get(own.opponent),
            "blue": own.is_blue,
            "points": own.points,
            "entered": (own.round, player) in entered,
        }

    def pairing(board: Board) -> TournamentPairing:
        return {
            "id": board.id,
            "round": board.round,
            "board": board.board,
            "blue": names[board.blue],
            "red": board.red and names[board.red],
            "match": board.match_id,
            "result": None if board.score is None else _RESULTS[board.score],
            "entered": board.entered is not None,
            "playing": board.is_over is False,
        }

    shown: _Public = {
        "id": id,
        "name": tournament.name,
        "system": plan.system,
        "game": plan.game,
        "organiser": tournament.organiser_name,
        "created": tournament.created,
        "round": tournament.round,
        "rounds": tournament.rounds,
        "finished": tournament.finished,
        "players": len(players),
        "title": title,
        "rules": rules,
        "clock": cc.TimeControl.parse(plan.clock).name if plan.clock else None,
        "rated": plan.rated,
        "can_join": not tournament.finished and tournament.round != plan.rounds,
        "next_refusal": pairing_refusal(tournament),
        "tie_breaks": [
            {"name": name, "counts": counts} for name, counts in TIE_BREAKS[plan.system]
        ],
        "pairings": list(map(pairing, tournament.boards)),
        "standings": [
            {
                "name": names[line.player],
                "label": label(line.player, called[line.player]),
                "bot": is_bot(line.player),
                "place": line.place,
                "points": line.points,
                "tie_breaks": list(line.tie_breaks),
                "withdrawn": line.player not in staying,
                "computer": line.player == COMPUTER,
                "games": [game(line.player, each) for each in line.encounters],
            }
            for line in table
        ],
    }
    return tournament, shown, lines


def _as_played(host: cc.Host, tournament: Tournament) -> tuple[str, str | None, str]:
    """The title, the rules and the computer's name. Its results outlast its game's plugin."""
    with contextlib.suppress(cc.CreatorError):
        match = match_for(host, tournament, max(tournament.round, 1), ("", ""))
        match.game.stamp(match)
        computer = match.game.fillers().get(tournament.plan.computer, _COMPUTER)
        about = match.game.summary(match, "")
        return about["title"], about.get("variant_name"), computer
    return tournament.plan.game, None, _COMPUTER
