"""What a plugin offers of a language."""

from pathlib import Path

import attrs
from attrs.validators import instance_of, matches_re


@attrs.frozen
class LanguageSpec:
    """A gettext catalogue. Those of one `code` add up, and a later plugin's wording stands."""

    id: str = attrs.field(validator=instance_of(str))
    code: str = attrs.field(validator=matches_re(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*"))
    """Such as `es` or `pt-BR`."""
    catalogue: Path = attrs.field(converter=Path)
    """A `.po` file."""
    name: str = attrs.field(default="", validator=instance_of(str), kw_only=True)
    """The language's own name for itself. Without one, it is not put in the menu."""
    note: str = attrs.field(default="", validator=instance_of(str), kw_only=True)
    """What the menu says beside it, in that language."""
