"""`creator arena`, from its options to its output."""

import json
import sys
from argparse import Namespace

from tqdm import tqdm

import creator_core as cc
from creator_arena.folder import RunFolder
from creator_arena.hosts import Host, cluster_host, local_host
from creator_arena.report import as_html
from creator_arena.settings import Settings
from creator_arena.summary import summarise
from creator_arena.tally import Tally
from creator_arena.tournament import results_in_order
from creator_arena.wording import as_text

_INTERRUPTED = 130


def run(arguments: Namespace, registry: cc.Registry) -> int:
    """Play the run and report it. After Ctrl-C, report the games so far."""
    settings = Settings.from_arguments(arguments, registry)
    tally = Tally(settings)
    address = arguments.scheduler
    status = 0
    with local_host(arguments.jobs) if address is None else cluster_host(address) as host:
        folder = RunFolder(arguments.out, settings) if arguments.out else None
        try:
            _play(tally, host, registry, folder)
        except KeyboardInterrupt:
            status = _INTERRUPTED
    if tally.total.games:
        _report(tally, folder, as_json=arguments.json)
    if status:
        advice = "The same command resumes." if folder else "With --out DIR, a run can resume."
        print(f"Stopped after {tally.played:,} games. {advice}", file=sys.stderr)
    return status


def _play(tally: Tally, host: Host, registry: cc.Registry, folder: RunFolder | None) -> None:
    settings = tally.settings
    # disable=None draws the bar only on a terminal.
    with tqdm(
        total=settings.games, desc=settings.variant, unit="game", disable=None, leave=False
    ) as bar:
        for game, result in results_in_order(settings, host, registry, folder):
            tally.add(game, result)
            if folder:
                folder.list_game(game, result)
            wins = (str(tally.total.wins[place]) for place in range(len(settings.agents)))
            bar.set_postfix_str(f"wins {':'.join(wins)}", refresh=False)
            bar.update()
            if tally.sprt_verdict:
                if folder:
                    folder.drop_unlisted()
                return


def _report(tally: Tally, folder: RunFolder | None, *, as_json: bool) -> None:
    summary = summarise(tally)
    text = json.dumps(summary, indent=2, allow_nan=False)
    try:
        if folder:
            folder.finish_list()
            folder.write("summary.json", text + "\n")
            folder.write("report.html", as_html(summary, tally.total.lengths))
    finally:  # A file that cannot be written must not cost the results.
        print(text if as_json else as_text(summary), flush=True)
    if folder:
        print(f"Report: {folder.path / 'report.html'}", file=sys.stderr)
