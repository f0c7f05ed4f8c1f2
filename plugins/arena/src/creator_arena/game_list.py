"""A run's games as JSON values, for the report's board."""

import contextlib
import itertools
from typing import Any

import creator_core as cc
from creator_arena.folder import RunFolder
from creator_arena.replays import replay_of
from creator_arena.result import Result
from creator_arena.settings import Game, Settings

GameList = dict[str, Any]


def game_list(
    settings: Settings, played: int, folder: RunFolder, registry: cc.Registry
) -> GameList:
    """The first `played` games. What many of them share is listed once, and given by its index."""
    labels, variant = settings.labels, registry.variants[settings.variant]
    formations: dict[cc.Formation, int] = {}
    endings: dict[str, int] = {}
    games = []
    for game in itertools.islice(settings.schedule(), played):
        if kept := folder.load(game):
            result = kept.result
            games.append(
                [
                    game.number,
                    *map(game.place, cc.Team),
                    formations.setdefault(game.formation, len(formations)),
                    endings.setdefault(_ending(game, result, labels), len(endings)),
                    _replay(game, result, folder, registry),
                ]
            )
    boards = [
        {
            "id": formation.id,
            "start": "".join(variant.start(formation).rows),
            "targets": [[square.index for square in formation.targets(team)] for team in cc.Team],
        }
        for formation in formations
    ]
    return {"agents": labels, "formations": boards, "endings": list(endings), "games": games}


def _ending(game: Game, result: Result, labels: list[str]) -> str:
    """The result in a few words, and on further lines any faults."""
    if result.winner:
        how = " by forfeit" if result.forfeiters else ""
        verdict = f"{result.winner} won{how}"
    elif result.forfeiters:
        verdict = "Both forfeited"
    else:
        verdict = f"Drawn by {result.ending}" if result.finished else "Unfinished"
    faults = (f"{labels[game.place(team)]} {fault}" for team, fault in result.faults.items())
    return "\n".join([verdict, *faults])


def _replay(game: Game, result: Result, folder: RunFolder, registry: cc.Registry) -> str | None:
    """None for an older run's game that the rules no longer accept."""
    if result.replay is None:
        with contextlib.suppress(cc.RecordError):
            return replay_of(folder.record(game, registry.variants).match.history)
    return result.replay
