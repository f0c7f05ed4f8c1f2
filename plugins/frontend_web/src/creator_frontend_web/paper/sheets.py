"""The sheets to print and play on. Each square, number and rule on them is the engine's."""

import itertools
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

import creator_core as cc
from creator_core import tr
from creator_core.frontend import variant_json
from creator_frontend_web.serving.screens import render, screen
from creator_frontend_web.serving.visit import Visit

_MOMENTUM = "momentum"
# Of any other variant, the sheets might leave out something that a right game needs.
_ON_PAPER = (cc.Variant.id, _MOMENTUM)


class Track(NamedTuple):
    """For each run of turns, and by the lead from 1 up, the least roll that breaks a shield."""

    turns_a_row: int
    rows: list[list[int | None]]
    """In the last row and the last column no roll does, however much further a match goes."""


def print_page(visit: Visit, query: Mapping[str, str]) -> str | tuple[str, int]:
    """The page for a `formation`, by default the one last chosen, and a `variant`."""
    player = visit.player()
    registry = player.formations.registry()
    chosen = query.get("formation") or player.choices().formation
    variants = {id: registry.variants[id] for id in _ON_PAPER if id in registry.variants}
    if chosen not in registry.formations:
        text = tr(
            "There is no formation {formation} in your gallery. Choose one on the first page, and "
            "press Print.",
            formation=f"{chosen!r:.80}",
        )
        return _refusal(visit, text)
    formation = registry.formations[chosen]
    advised = registry.rules_for(formation, cc.Choices.first(registry).variant, "human", "human")
    if (asked := query.get("variant")) and asked not in variants:
        choices = cc.listed(variants)
        return _refusal(
            visit,
            tr(
                "There are no sheets for the rules {rules}, only {choices}.",
                rules=f"{asked!r:.80}",
                choices=choices,
            ),
        )
    variant = variants.get(asked or advised.variant.id) or cc.Variant()
    start, words = variant.start(formation), variant_json(variant)
    homes = {square for team in cc.Team for square in team.home}
    return screen(
        visit,
        "print",
        formation=formation,
        variant=variant,
        variants=variants.values(),
        advice=advised.reason,
        basics=words["base_rules"] or words["rules"],
        changes=words["rules"] if words["base_rules"] else [],
        size=cc.BOARD_SIZE,
        squares=cc.SQUARES,
        between_homes=[square for square in cc.SQUARES if square not in homes],
        sides={team: cc.joined([team]) for team in cc.Team},
        targets={team: formation.targets(team) for team in cc.Team},
        homes={team: variant.home_order(team) for team in cc.Team},
        pawns={team: len(start.pawns(team)) for team in cc.Team},
        momentum=variants.get(_MOMENTUM),
        track=_track(variants.get(_MOMENTUM)),
    )


def _track(variant: cc.Variant | None) -> Track | None:
    shield = variant.rule_data().shield if variant else None
    if not (shield and (turns := shield.turns_per_step)):
        return None

    def roll(lead: int, row: int) -> int | None:
        return next((it for it in cc.ROLLS if it >= shield.least_roll(lead, row * turns)), None)

    last_lead = next(lead for lead in itertools.count(1) if roll(lead, 0) is None)
    last_row = next(row for row in itertools.count() if roll(1, row) is None)
    leads = range(1, last_lead + 1)
    return Track(turns, [[roll(lead, row) for lead in leads] for row in range(last_row + 1)])


def _refusal(visit: Visit, text: str) -> tuple[str, int]:
    return render(visit, "error", title=tr("Nothing to print"), text=text), HTTPStatus.NOT_FOUND
