"""`creator variants`: the list, and measuring whether one's matches end."""

import contextlib
import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from creator_core._cli import measuring
from creator_core._cli.measuring_run import Run, tell
from creator_core._cli.tables import add_json_option, print_rows
from creator_core._errors import CreatorError
from creator_core._plugins.registry import CommandSpec, Registry
from creator_core._rules import figures
from creator_core._rules.figures import Figures, NewerFiguresError, kept_file
from creator_core._rules.outlook import ends_in_good_time, outlook_from
from creator_core._rules.variant import Variant, fingerprint_of
from creator_core._storage import write_atomically
from creator_core._text import inert

_MOST_JOBS = 256


def _list(args: Namespace, registry: Registry) -> None:
    if not args.json:
        registry.variants.require_any()
    rows = [
        {
            "id": variant.id,
            "name": variant.name,
            "summary": variant.summary,
            "rules": list(variant.rules),
            "plugin": registry.variants.provider(variant.id),
        }
        for variant in registry.variants.values()
    ]
    print_rows(rows, ["id", "name", "plugin", "summary"], as_json=args.json)


def _measure(args: Namespace, registry: Registry) -> None:
    variant = registry.variants[args.id]
    file, shipped = kept_file(variant.id), variant.measurements / f"{variant.id}.json"
    copy = args.out and args.out / f"{variant.id}.json"
    if type(variant).outlook is not Variant.outlook:
        tell(f"{variant.name} has an outlook method of its own, which may overrule these figures.")
    if args.out:
        _make_folder(args.out)  # Refused now, and not after the games.
    if shipped.is_file() and copy:
        _play(variant, registry, file := copy, args.jobs)
    elif shipped.is_file():
        tell(f"{variant.name} comes with its measurements. With --out, it is measured again.")
        file = shipped
    else:
        if isinstance(figures.kept(variant.id, fingerprint_of(variant)), Figures):
            tell(f"{variant.name} has not changed since it was measured.")
        else:
            _refuse_newer(file)
            _play(variant, registry, file, args.jobs)
        if copy:
            write_atomically(copy, file.read_bytes())
    tell(f"The figures are in {copy or file}.")
    _report(variant, figures.read(file), registry, as_json=args.json)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CreatorError(
            f"--out needs a folder, and {folder} cannot be one: {error.strerror}."
        ) from error


def _refuse_newer(file: Path) -> None:
    try:
        figures.read(file)
    except CreatorError as error:
        if isinstance(error, NewerFiguresError):
            raise


def _play(variant: Variant, registry: Registry, file: Path, jobs: int) -> None:
    series, fingerprint = measuring.plan(variant, registry), fingerprint_of(variant)
    run = Run(variant.id, fingerprint, series)
    earlier = f", after the {run.played:,} games that were kept" if run.played else ""
    tell(f"Measuring {variant.name}{earlier}. This takes minutes, and Ctrl-C loses nothing.")
    try:
        run.play(jobs)
    except KeyboardInterrupt:
        tell(f"Stopped. The same command goes on after these {run.played:,} games.")
        raise
    write_atomically(file, measuring.file_text(series, fingerprint))
    run.discard()


def _report(variant: Variant, found: Figures, registry: Registry, *, as_json: bool) -> None:
    rows = [
        {
            "players": players,
            "games": sum(each.games for each in samples.values()),
            "ended": sum(round(each.games * each.finish_rate) for each in samples.values()),
            "formations": len(samples),
        }
        for players, samples in found.samples.items()
    ]
    print_rows(rows, list(rows[0]), as_json=as_json)
    formations = measuring.standard_formations(registry)
    outlooks = {each.id: outlook_from(found, each, searching=True) for each in formations}
    suited = [id for id, outlook in outlooks.items() if ends_in_good_time(outlook)]
    if not suited:
        verdict = "ends in good time on no formation, so it cannot be rated or used in a tournament"
    else:
        everywhere = found.suggestion is None and len(suited) == len(formations)
        where = "every formation" if everywhere else ", ".join(suited)
        verdict = f"can be rated, and used in a tournament, on {where}"
    if not as_json:
        print(inert(f"\n{variant.name} {verdict}."))


def _jobs(text: str) -> int:
    with contextlib.suppress(ValueError):
        if 1 <= int(text) <= _MOST_JOBS:
            return int(text)
    raise ArgumentTypeError(f"must be a whole number from 1 to {_MOST_JOBS}, not {text!r}")


def _configure(parser: ArgumentParser) -> None:
    add_json_option(parser)
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(title="actions", metavar="[ACTION]")
    purpose = "measure whether a variant's matches end, which ratings and tournaments need"
    measure = actions.add_parser("measure", help=purpose, description=purpose)
    measure.set_defaults(action=_measure)
    measure.add_argument("id", metavar="ID", help="an id from `creator variants`")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    measure.add_argument(
        "--jobs", type=_jobs, default=cores or 1, help="games at once (default: one for each core)"
    )
    measure.add_argument(
        "--out", type=Path, metavar="FOLDER", help="write ID.json there, for the plugin to ship"
    )
    measure.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")


def _run(args: Namespace, registry: Registry) -> None:
    args.action(args, registry)


COMMAND = CommandSpec(
    "variants", _run, description="list the rule variants, or measure one", configure=_configure
)
