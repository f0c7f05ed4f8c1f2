"""What the setup screen offers, as JSON."""

from collections.abc import Collection

import creator_core as cc

# A first match should end: the two targets of this formation share no square.
_FIRST_FORMATION = "symbol_QUESTION"
_FIRST_OPPONENT = "basic"


def catalogue_json(registry: cc.Registry) -> dict[str, object]:
    """List the installed formations, variants and opponents."""
    return {
        "formations": [
            {**formation_json(each), "category": each.category}
            for each in registry.formations.values()
        ],
        "variants": [variant_json(each) for each in registry.variants.values()],
        "agents": [
            {"id": agent.id, "name": agent.name, "description": agent.description}
            for agent in registry.opponents()
        ],
        "defaults": default_choices(registry),
    }


def default_choices(registry: cc.Registry) -> dict[str, str]:
    """Return the choices that a newcomer starts with."""
    opponents = [*(agent.id for agent in registry.opponents()), cc.HUMAN]
    return {
        "formation": _preferring(_FIRST_FORMATION, registry.formations),
        "variant": _preferring(cc.Variant.id, registry.variants),
        "opponent": _preferring(_FIRST_OPPONENT, opponents),
    }


def formation_json(formation: cc.Formation) -> dict[str, object]:
    """Describe a formation."""
    return {"id": formation.id, "name": formation.name, "grid": formation.grid}


def variant_json(variant: cc.Variant) -> dict[str, object]:
    """Describe a variant. Its own rules say only what it changes, so the classic ones follow."""
    return {
        "id": variant.id,
        "name": variant.name,
        "summary": variant.summary,
        "rules": list(variant.rules),
        "base_rules": [] if variant.rules == cc.Variant.rules else list(cc.Variant.rules),
    }


def _preferring(favourite: str, available: Collection[str]) -> str:
    return favourite if favourite in available else next(iter(available))
