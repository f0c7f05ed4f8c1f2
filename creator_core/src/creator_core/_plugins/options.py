"""What an agent can be set to, and the text that names it so: `advanced:level=3`."""

import math
from collections.abc import Mapping, Sequence

import attrs
from attrs.validators import instance_of, matches_re

from creator_core._errors import UnknownIdError

Value = str | int | float
Options = Mapping[str, Value]


@attrs.frozen
class Option:
    """A keyword argument of an `AgentSpec.create`. Its `default` gives its type."""

    name: str = attrs.field(validator=matches_re(r"[A-Za-z_]\w*"))
    default: Value = attrs.field(validator=instance_of((str, int, float)))
    description: str = attrs.field(default="", validator=instance_of(str), kw_only=True)
    minimum: float = attrs.field(default=-math.inf, kw_only=True)
    maximum: float = attrs.field(default=math.inf, kw_only=True)
    choices: Sequence[str] = attrs.field(default=(), converter=tuple[str, ...], kw_only=True)

    def __attrs_post_init__(self) -> None:
        self.read(self.default)

    @property
    def is_bounded(self) -> bool:
        """Whether a request or a record may set it. Free text could name a file."""
        if isinstance(self.default, str):
            return bool(self.choices)
        return math.isfinite(self.minimum) and math.isfinite(self.maximum)

    @property
    def allowed(self) -> str:
        """What it may be, in words."""
        if isinstance(self.default, str):
            return f"one of {', '.join(self.choices)}" if self.choices else "text with no comma"
        low = f" from {self.minimum:g}" if math.isfinite(self.minimum) else ""
        high = f" up to {self.maximum:g}" if math.isfinite(self.maximum) else ""
        return f"a {'whole ' if isinstance(self.default, int) else ''}number{low}{high}"

    def read(self, given: Value) -> Value:
        """The value that `given` stands for, or `UnknownIdError` with what is allowed."""
        try:
            value: Value = type(self.default)(str(given).strip())
        except ValueError:
            value = math.nan
        if isinstance(value, str):
            fits = value in self.choices if self.choices else "," not in value
        else:
            fits = self.minimum <= value <= self.maximum and abs(value) != math.inf
        if not fits:
            raise UnknownIdError(f"{self.name} must be {self.allowed}, not {str(given)!r:.40}.")
        return value


def _copied(options: Options) -> Options:
    return dict(options)


@attrs.frozen
class Preset:
    """An agent with its options set, which menus offer as an opponent of its own."""

    name: str = attrs.field(validator=instance_of(str))
    options: Options = attrs.field(converter=_copied, hash=False)
    description: str = attrs.field(default="", validator=instance_of(str), kw_only=True)
    rating: int | None = attrs.field(default=None, kw_only=True)
    searches: bool = attrs.field(default=False, kw_only=True)
    """As the `AgentSpec`'s fields of these names."""


def name_with(agent_id: str, options: Options) -> str:
    """The text that names an agent with options."""
    settings = ",".join(f"{name}={value}" for name, value in options.items())
    return f"{agent_id}:{settings}" if settings else agent_id


def parse_options(text: str) -> dict[str, str]:
    """`NAME=VALUE,NAME=VALUE` as a dict, or `UnknownIdError`."""
    options: dict[str, str] = {}
    for setting in text.split(","):
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not (name and equals):
            raise UnknownIdError(f"Write an option as NAME=VALUE, not {setting!r:.40}.")
        if name in options:
            raise UnknownIdError(f"The option {name!r:.40} is given twice.")
        options[name] = value
    return options
