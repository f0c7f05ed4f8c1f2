"""What the setup screen offers, as JSON."""

import creator_core as cc
from creator_core.frontend import CLOCKS
from creator_frontend_web.api.examples import example_json
from creator_frontend_web.api.values import formation_json
from creator_frontend_web.screens import page_path
from creator_store.limits import Limits


def catalogue_json(formations: cc.OwnFormations, limits: Limits) -> dict[str, object]:
    """List a visitor's formations, and the installed ones, variants and opponents."""
    registry, own = formations.registry(), formations.all()
    return {
        "formations": [entry_json(each, own=id in own) for id, each in registry.formations.items()],
        "most_own_formations": limits.max_formations_per_visitor,
        "variants": [
            {**variant_json(each), "example": example_json(each)}
            for each in registry.variants.values()
        ],
        "agents": [_agent_json(each) for each in registry.agents.values() if not each.hidden],
        "ladder": list(map(opponent_json, registry.ladder())),
        "rules": [offer._asdict() for offer in cc.rules_menu(registry)],
        "clocks": [{"id": each.id, "name": each.name, "clock": each.fields} for each in CLOCKS],
        "pages": _pages_json(registry),
        "games": [{"id": game.id, "name": game.name} for game in registry.games.values()],
    }


def entry_json(formation: cc.Formation, *, own: bool) -> dict[str, object]:
    """Describe a formation in the gallery."""
    return {
        **formation_json(formation),
        "category": formation.category,
        "title": formation.title,
        "pack": formation.pack,
        "group": formation.group,
        "own": own,
    }


def _agent_json(agent: cc.AgentSpec) -> dict[str, object]:
    """An option that a preset sets is offered by the ladder, and not a second time."""
    on_ladder = {name for preset in agent.presets for name in preset.options}
    offered = [each for each in agent.options if each.is_bounded and each.name not in on_ladder]
    return {
        "id": agent.id,
        "name": agent.name,
        "description": agent.description,
        "options": list(map(_option_json, offered)),
    }


def _option_json(option: cc.Option) -> dict[str, object]:
    is_number = not isinstance(option.default, str)
    return {
        "name": option.name,
        "description": option.description,
        "default": option.default,
        "choices": [] if is_number else option.choices,
        "minimum": option.minimum if is_number else None,
        "maximum": option.maximum if is_number else None,
        "whole": isinstance(option.default, int),
    }


def _pages_json(registry: cc.Registry) -> list[dict[str, object]]:
    return [
        {"name": page.name, "description": page.description, "url": f"{page_path(page.id)}/"}
        for page in registry.web_pages.values()
    ]


def opponent_json(opponent: cc.Opponent) -> dict[str, object]:
    """Describe a rung of the ladder."""
    return {
        "id": opponent.id,
        "agent": opponent.spec.id,
        "name": opponent.name,
        "description": opponent.description,
        "rating": opponent.rating,
    }


def rules_json(rules: cc.Rules) -> dict[str, object]:
    """Describe the rules in force for a new match."""
    return {
        "variant": rules.variant.id,
        "reason": rules.reason,
        "length": rules.length,
        "outlook": outlook_json(rules.outlook),
    }


def player_id(opponent: str) -> str:
    """Return who plays for an opponent: a friend by link is a person like any other."""
    return cc.HUMAN if opponent == "link" else opponent


def outlook_json(outlook: cc.Outlook) -> dict[str, object]:
    """Describe an outlook."""
    return {
        "verdict": outlook.verdict,
        "description": outlook.description,
        "suggestion": outlook.suggestion,
    }


def variant_json(variant: cc.Variant) -> dict[str, object]:
    """Describe a variant. Its own rules say only what it changes, so the classic ones follow."""
    return {
        "id": variant.id,
        "name": variant.name,
        "summary": variant.summary,
        "rules": list(variant.rules),
        "base_rules": [] if variant.rules == cc.Variant.rules else list(cc.Variant.rules),
    }
