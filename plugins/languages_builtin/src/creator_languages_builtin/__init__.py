"""Spanish and Hindi. Both are model-translated, and each one's note says so."""

from pathlib import Path

import creator_core as cc

_LANGUAGES = (
    ("es", "Español", "traducido por un modelo de IA"),
    ("hi", "हिन्दी", "AI मॉडल से अनूदित"),
)


@cc.hookimpl
def creator_languages() -> list[cc.LanguageSpec]:
    """Offer their catalogues."""
    return [
        cc.LanguageSpec(
            f"builtin-{code}", code, Path(__file__).with_name(f"{code}.po"), name=name, note=note
        )
        for code, name, note in _LANGUAGES
    ]
