"""`creator arena`, from its options to its output; and the same as a call."""

import contextlib
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

import creator_core as cc
from creator_arena.folder import RunFolder
from creator_arena.game_list import game_list
from creator_arena.hosts import Host, cluster_host, job_slots, local_host
from creator_arena.options import add_options
from creator_arena.processes import Processes
from creator_arena.report import as_html
from creator_arena.roll_call import absence, call_roll
from creator_arena.settings import Settings
from creator_arena.summary import Summary, summarise
from creator_arena.tally import Tally
from creator_arena.tournament import results_in_order
from creator_arena.wording import as_text, left_out

_INTERRUPTED = 130


def run(arguments: Namespace, registry: cc.Registry) -> int:
    """Play the run and report it. After Ctrl-C, report the games so far."""
    tally, folder, was_interrupted = _played(arguments, registry)
    if tally.total.games:
        summary = summarise(tally, len(registry.formations))
        try:
            _keep(summary, tally, folder, registry)
        finally:  # A file that cannot be written must not cost the results.
            print(_as_json(summary) if arguments.json else as_text(summary), flush=True)
        if folder:
            print(f"Report: {folder.path / 'report.html'}", file=sys.stderr)
    if was_interrupted:
        advice = "The same command resumes." if folder else "With --out DIR, a run can resume."
        print(f"Stopped after {tally.played:,} games. {advice}", file=sys.stderr)
    return _INTERRUPTED if was_interrupted else 0


def call(agents: tuple[str, ...], options: dict[str, Any]) -> Summary:
    """As `creator_arena.play`."""
    if not all(isinstance(name, str) for name in agents):
        raise TypeError(
            "Agents play in processes of their own, so each is given by its name, "
            'such as "basic" or "bot.py:Bot:weights=day1.npz".'
        )
    add_options(parser := ArgumentParser())
    arguments = parser.parse_args([])
    if unknown := options.keys() - vars(arguments).keys():
        raise TypeError(f"The arena has no option {min(unknown)!r}.")
    vars(arguments).update(options, agents=agents)
    if not isinstance(arguments.formations, str):
        arguments.formations = ",".join(arguments.formations)
    if isinstance(arguments.entrants, str | os.PathLike):
        arguments.entrants = [arguments.entrants]
    registry = cc.discover()
    tally, folder, was_interrupted = _played(arguments, registry)
    if was_interrupted:
        raise KeyboardInterrupt
    summary = summarise(tally, len(registry.formations))
    _keep(summary, tally, folder, registry)
    return summary


def _played(arguments: Namespace, registry: cc.Registry) -> tuple[Tally, RunFolder | None, bool]:
    """The games, where they are kept, and whether Ctrl-C cut them short."""
    settings, address = Settings.from_arguments(arguments, registry), arguments.scheduler
    tally = Tally(settings)
    if settings.left_out:
        print(left_out(settings.left_out), file=sys.stderr)
    with (
        contextlib.closing(Processes(registry, slots := job_slots(arguments.jobs))) as processes,
        local_host(processes, slots) if address is None else cluster_host(address) as host,
    ):
        with_modules = [each.name for each in settings.entrants if processes.brings_modules(each)]
        folder = RunFolder(Path(arguments.out), settings, with_modules) if arguments.out else None
        trials = call_roll(settings, registry, processes, slots, keeps_logs=folder is not None)
        absences = {place: absence(trial) for place, trial in trials.items() if trial.problem}
        if folder:
            folder.begin()
            for place, trial in trials.items():
                fault = f"It {absences[place]}" if place in absences else ""
                folder.log(place, "Loading", trial.printed, fault)
        try:
            _play(tally, host, folder, absences)
        except KeyboardInterrupt:
            return tally, folder, True
    return tally, folder, False


def _play(tally: Tally, host: Host, folder: RunFolder | None, absences: Mapping[int, str]) -> None:
    settings = tally.settings
    # disable=None draws the bar only on a terminal.
    with tqdm(
        total=settings.games, desc=settings.variant, unit="game", disable=None, leave=False
    ) as bar:
        for game, result in results_in_order(settings, host, folder, absences):
            tally.add(game, result)
            if folder:
                folder.list_game(game, result)
            if len(settings.entrants) == 2:
                wins = tally.total.wins
                bar.set_postfix_str(f"wins {wins[0]}:{wins[1]}", refresh=False)
            bar.update()
            if tally.sprt_verdict:
                if folder:
                    folder.drop_unlisted()
                return


def _keep(summary: Summary, tally: Tally, folder: RunFolder | None, registry: cc.Registry) -> None:
    if folder:
        folder.finish_list()
        folder.write("summary.json", _as_json(summary) + "\n")
        games = game_list(tally.settings, tally.played, folder, registry)
        folder.write("report.html", as_html(summary, tally.total.lengths, games))


def _as_json(summary: Summary) -> str:
    return json.dumps(summary, indent=2, allow_nan=False)
