"""A formation as the gallery shows it, and the rules that it would be played under."""

from typing import TypedDict

import creator_core as cc
from creator_core.frontend import FormationJson, formation_json


class GalleryEntry(FormationJson):
    """A gallery shows it under its `group`. One of the club's has its `maker`'s name."""

    category: str
    title: str
    pack: str
    group: str
    maker: str
    own: bool


class Outlook(TypedDict):
    """How often such a match ends. The `suggestion` is the id of rules that suit better."""

    verdict: str
    description: str
    suggestion: str | None


class Rules(TypedDict):
    """The rules in force for a new match."""

    variant: str
    reason: str
    length: str
    outlook: Outlook


def gallery_entry(formation: cc.Formation, *, own: bool) -> GalleryEntry:
    """Describe a formation in the gallery."""
    return {
        **formation_json(formation),
        "category": formation.category,
        "title": formation.title,
        "pack": formation.pack,
        "group": formation.group,
        "maker": formation.maker,
        "own": own,
    }


def rules_json(rules: cc.Rules) -> Rules:
    """Describe the rules in force for a new match."""
    outlook = rules.outlook
    return {
        "variant": rules.variant.id,
        "reason": rules.reason,
        "length": rules.length,
        "outlook": {
            "verdict": outlook.verdict,
            "description": outlook.description,
            "suggestion": outlook.suggestion,
        },
    }
