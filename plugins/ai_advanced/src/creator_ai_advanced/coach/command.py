"""`creator review`: a saved match, graded."""

import json
import re
import shutil
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from concurrent.futures import wait
from typing import Any

import creator_core as cc
from creator_core.frontend import AnalystChoice

_VERSION = 1
_WAKE_SECONDS = 0.1
_ADVICE_INDENT, _LEAST_WIDTH = 18, 64
_PLURALS = {"good": "good", "inaccuracy": "inaccuracies"}


def configure(parser: ArgumentParser) -> None:
    """Describe the command line."""
    parser.add_argument("file", metavar="FILE", help="a match record")
    parser.add_argument(
        "--analyst", metavar="ID", help="who judges (default: the one that you chose in the game)"
    )
    parser.add_argument("--json", action="store_true", help="print the review as JSON")


def run(arguments: Namespace, registry: cc.Registry) -> None:
    """Review the match, finished or not."""
    table = cc.Table.from_record(cc.Record.load(arguments.file, registry.variants))
    analyst = _analyst(registry, arguments.analyst)
    if sys.stderr.isatty() and table.history:
        print(f"Reviewing turns 1 to {len(table.history):,}...", file=sys.stderr)
    with cc.AgentRunner(1) as runner:
        answer = runner.review(analyst.id, table.question())
        while not answer.done():  # On Windows, Ctrl-C takes effect only between waits.
            wait([answer], _WAKE_SECONDS)
        try:
            review = answer.result()
        except cc.AgentError as error:
            raise cc.AgentError(f"The analyst could not answer: {error}") from error
    if arguments.json:
        print(json.dumps(_as_json(table, review, analyst), indent=2))
    else:
        print(_as_text(table, review, analyst))


def _analyst(registry: cc.Registry, named: str | None) -> cc.AnalystSpec:
    if named is not None:
        return registry.analysts[named]
    first = next(iter(registry.analysts.values()))
    try:
        choice = AnalystChoice.local(registry)
    except cc.CreatorError as error:
        choice = AnalystChoice(
            first, (), f"Your analyst is unknown, so {first.name} reviews. {error}"
        )
    if choice.notice:
        print(f"creator: {choice.notice}", file=sys.stderr)
    return choice.chosen or first


def _as_json(table: cc.Table, review: cc.Review, analyst: cc.AnalystSpec) -> dict[str, Any]:
    sides = {team: review.side(team) for team in cc.Team}
    return {
        "format": "creator-review",
        "version": _VERSION,
        "analyst": analyst.id,
        "formation": table.formation.id,
        "variant": table.variant.id,
        "outcome": table.outcome and str(table.outcome),
        "note": review.note,
        "turns": [
            {
                "turn": number,
                "team": each.turn.team,
                "roll": each.turn.roll,
                "move": each.turn.move and str(each.turn.move),
                "grade": each.grade,
                "better": each.better and str(each.better.move),
                "reason": each.better and each.better.reason,
                "loss": round(each.loss, 4),
                "luck": round(each.luck, 4),
                "wasted": round(each.wasted, 2),
                "chance": each.chance and round(each.chance, 4),
            }
            for number, each in enumerate(review.turns, 1)
        ],
        "sides": {
            team: {
                "moves": side.moves,
                "grades": dict(side.grades),
                "loss": round(side.loss, 4),
                "luck": round(side.luck, 4),
            }
            for team, side in sides.items()
        },
    }


def _as_text(table: cc.Table, review: cc.Review, analyst: cc.AnalystSpec) -> str:
    view = table.view()
    names = {team: f"{side.name} ({team})" for team, side in view.sides.items()}
    title = f"{table.formation.name}, {table.variant.name} rules: " + " against ".join(
        names.values()
    )
    if not review.turns:
        return f"{title}\nNo turn has been played, so there is nothing to review."
    has_figures = any(each.luck or each.loss for each in review.turns)
    if not has_figures:
        scale = review.note
    elif review.note:
        scale = (
            f"{review.note}\nLuck and loss are points of advantage, on the analyst's scale of "
            "0 to 100, and not chances of winning."
        )
    else:
        scale = "Luck and loss are percentage points of winning chance; chance is the mover's."
    with_chance = not review.note and any(each.chance is not None for each in review.turns)
    figures = "   luck   loss" * has_figures + "  chance" * with_chance
    header = f"turn  side  roll  move    {figures}  grade"
    rows = [
        _row(number, each, with_figures=has_figures, with_chance=with_chance)
        for number, each in enumerate(review.turns, 1)
    ]
    ending = f"{table.outcome}." if table.outcome else "The match is unfinished."
    ending = f"{ending} {table.quick_finish.describe()}".rstrip()
    totals = [_totals(names[team], review, team, with_figures=has_figures) for team in cc.Team]
    summary = [ending, *totals, cc.Report.of(table, review).summary, *scale.splitlines()]
    summary.append(f"Reviewed by {analyst.name}.")
    lines = [title, "", header, *(_wrapped(row, _ADVICE_INDENT) for row in rows), ""]
    return "\n".join([*lines, *(_wrapped(line, 2) for line in summary)])


def _wrapped(line: str, indent: int) -> str:
    """Broken between words on a terminal. In a pipe, a turn stays one line."""
    if not sys.stdout.isatty():
        return line
    width = max(shutil.get_terminal_size().columns, _LEAST_WIDTH)
    # An amount stays with its label.
    line = re.sub(r"(?<=loss|luck) (?=[-+\d])", "\N{NO-BREAK SPACE}", line)
    line = textwrap.fill(line, width, subsequent_indent=" " * indent, break_on_hyphens=False)
    return line.replace("\N{NO-BREAK SPACE}", " ")


def _row(number: int, each: cc.TurnReview, *, with_figures: bool, with_chance: bool) -> str:
    turn = each.turn
    figures = f"  {100 * each.luck:+z5.1f}  {100 * each.loss:5.1f}" if with_figures else ""
    chance = f"  {each.chance:6.0%}" if with_chance and each.chance is not None else ""
    waste = f", {each.wasted:.1f} turns wasted" if each.wasted else ""
    advice = f"{waste}: better {each.better.move}. {each.better.reason}" if each.better else ""
    return (
        f"{number:4}  {turn.team.value:4}  {turn.roll:4}  {turn.notation:8}"
        f"{figures}{chance}  {each.grade or ''}{advice}"
    ).rstrip()


def _totals(name: str, review: cc.Review, team: cc.Team, *, with_figures: bool) -> str:
    side = review.side(team)
    grades = ", ".join(
        f"{count} {grade if count == 1 else _PLURALS.get(grade, f'{grade}s')}"
        for grade, count in side.grades
    )
    figures = f"; loss {100 * side.loss:.1f}, luck {100 * side.luck:+z.1f}" if with_figures else ""
    return f"{name}: {grades}{figures}."
