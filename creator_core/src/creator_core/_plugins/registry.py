"""What the installed plugins offer, and the commands, which are handed all of it."""

import contextlib
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import attrs
from attrs.validators import instance_of, is_callable

from creator_core._board.formation import CLUB, CLUB_GALLERY, Formation
from creator_core._exercises.exercise import LESSON, PUZZLE, Exercise
from creator_core._formation_files.shelf import ShelfWatch
from creator_core._language.language import Language, first_wished, languages_of
from creator_core._language.spec import LanguageSpec
from creator_core._match.player import HUMAN, Player
from creator_core._message import tr
from creator_core._plugins.catalogue import Catalogue
from creator_core._plugins.opponents import Opponent, ladder_of
from creator_core._plugins.options import parse_options
from creator_core._plugins.specs import AgentSpec, AnalystSpec, GameSpec, StoreSpec
from creator_core._plugins.web_pages import WebPageSpec
from creator_core._rules.figures import shipped
from creator_core._rules.outlook import Outlook, ends_in_good_time, first_match_outlook
from creator_core._rules.variant import Variant

T = TypeVar("T")

RECOMMENDED = "recommended"
"""In place of a variant's id: whichever suits the formation and the players."""

OWN_FORMATIONS = "user_formations"
"""The provider of the formations that a player added."""

# Against the weakest opponent this one ends under the classic rules, in a few minutes.
FIRST_FORMATION = "shape_LINE"
_AGENT_WITH_LEVELS = "advanced"


@attrs.frozen
class Problem:
    """Something that a plugin got wrong."""

    plugin: str
    message: str

    def __str__(self) -> str:
        return f"plugin {self.plugin}: {self.message}"


@attrs.frozen
class PluginInfo:
    """An installed plugin."""

    id: str
    distribution: str
    version: str
    status: str
    """`loaded`, `disabled` or `skipped`."""
    provides: Mapping[str, int]
    """How many items of each kind it contributes."""
    error: str | None
    """All its problems; None when it is sound."""
    source: str = ""
    """`built in`, `environment` (by pip or uv), or what `creator install` was given."""


@attrs.frozen
class Rules:
    """The rules in force for a new match."""

    variant: Variant
    outlook: Outlook
    reason: str
    """Why these were recommended, in a line; nothing if they were chosen."""
    length: str
    """Such as `about 5 min`; `rarely ends`; or nothing, if that is unknown."""


def _no_options(parser: ArgumentParser) -> None:
    """Add nothing."""


@attrs.frozen
class CommandSpec:
    """A subcommand: `creator ID`. `run` returns the exit status, or None for success."""

    id: str = attrs.field(validator=instance_of(str))
    run: Callable[[Namespace, "Registry"], int | None] = attrs.field(validator=is_callable())
    description: str = attrs.field(default="", validator=instance_of(str), kw_only=True)
    configure: Callable[[ArgumentParser], None] = attrs.field(
        default=_no_options, validator=is_callable(), kw_only=True
    )
    """Adds the command's options. Only called when the command is chosen."""


@attrs.frozen
class FrontendSpec(CommandSpec):
    """A way to play, which is also a subcommand."""

    name: str = attrs.field(validator=instance_of(str), kw_only=True)
    priority: int = attrs.field(default=0, validator=instance_of(int), kw_only=True)
    """Plain `creator` starts the usable frontend with the highest priority."""
    usable: Callable[[], bool] = attrs.field(
        default=lambda: True, validator=is_callable(), kw_only=True
    )
    """Whether it can start here: a desktop game needs a display."""


@attrs.frozen
class Registry:
    """The result of `discover`. There is no global one: pass it around."""

    agents: Catalogue[AgentSpec]
    frontends: Catalogue[FrontendSpec]
    formations: Catalogue[Formation]
    variants: Catalogue[Variant]
    commands: Catalogue[CommandSpec]
    analysts: Catalogue[AnalystSpec]
    web_pages: Catalogue[WebPageSpec]
    games: Catalogue[GameSpec]
    exercises: Catalogue[Exercise]
    stores: Catalogue[StoreSpec]
    languages: Catalogue[LanguageSpec]
    plugins: tuple[PluginInfo, ...]
    problems: tuple[Problem, ...]
    _shelf: ShelfWatch | None = attrs.field(default=None, eq=False, repr=False)
    _made: dict[object, Any] = attrs.field(factory=dict, init=False, eq=False, repr=False)

    def refresh_formations(self) -> None:
        """If the data folder's formations have changed, put a new catalogue in `formations`."""
        if self._shelf is None or (found := self._shelf.news()) is None:
            return
        old = self.formations
        providers = {id: old.provider(id) for id in old if old.provider(id) != OWN_FORMATIONS}
        rest = Catalogue("formations", {id: old[id] for id in providers}, providers)
        own = {each.id: each for each in found if each.id not in rest}
        # Replaced whole, so that another thread can go on reading the old one.
        object.__setattr__(self, "formations", rest.including(own, OWN_FORMATIONS))

    def with_own_formations(self, *ids: str) -> "Registry":
        """A copy that also has the club's gallery, and the own ones of the player at this computer.

        The store is not opened if all of `ids` are installed, or if it has yet to be made.
        """
        spec, installed = next(iter(self.stores.values()), None), self.formations
        if (ids and all(id in installed for id in ids)) or not (spec and spec.exists()):
            return self
        with contextlib.closing(spec.open()) as store:
            drawn, shared = store.formations.of(store.owner()), store.formations.of(CLUB)
        installed = installed.including({each.id: each for each in shared}, CLUB_GALLERY)
        own = {each.id: each for each in drawn if each.id not in installed}
        provider = self.stores.provider(spec.id)
        return attrs.evolve(self, formations=installed.including(own, provider), shelf=None)

    def player(self, id: str) -> Player:
        """A person for `human`, else the agent that `opponent` gives."""
        return Player() if id == HUMAN else self.opponent(id).player

    def opponent(self, name: str, *, trusted: bool = False) -> Opponent:
        """The agent named `ID` or `ID:NAME=VALUE,...`; or `UnknownIdError`.

        Only a `trusted` name, from the command line, may set an option that is not bounded.
        """
        agent_id, colon, settings = name.partition(":")
        if name in self.agents or not colon:
            return Opponent.of(self.agents[name], {})
        spec = self.agents[agent_id]
        return Opponent.of(spec, spec.checked(parse_options(settings), trusted=trusted))

    def admitting(self, *names: str, check: bool = True) -> "Registry":
        """A copy in which each `cmd:COMMAND` or `PATH.py:Class[:OPTIONS]` is an agent's id.

        They run with the user's rights, so the names must come from the command line. With
        `check`, a file is run at once, and whatever is wrong is a `CreatorError`.
        """
        # Here, so that a command with no outside agent does not wait for these modules.
        from creator_core._plugins.outside.names import outside_agent

        specs = (outside_agent(name, self.agents, check=check) for name in names)
        outside = {spec.id: spec for spec in specs if spec}
        return attrs.evolve(self, agents=self.agents.including(outside, "command line"))

    def ladder(self) -> list[Opponent]:
        """The opponents that a player's menu offers, weakest first."""
        return list(self.once(_ladder))

    def ratings(self) -> dict[str, int]:
        """By id, the rating of each of the ladder's opponents that has one."""
        return {rung.id: rung.rating for rung in self.ladder() if rung.rating is not None}

    def levels(self) -> list[Opponent]:
        """The ladder's numbered levels; without their plugin, all its rungs that have a rating."""
        rated = [rung for rung in self.ladder() if rung.rating is not None]
        return [rung for rung in rated if rung.spec.id == _AGENT_WITH_LEVELS] or rated

    def once(self, make: "Callable[[Registry], T]") -> T:
        """`make(registry)`, made once. It must not depend on the data folder's formations."""
        if make not in self._made:
            self._made[make] = make(self)
        made: T = self._made[make]
        return made

    def outlook(self, formation: Formation, variant: Variant, *players: str) -> Outlook:
        """The variant's outlook for these players (agent ids, or `human`), for a setup screen.

        People are taken to defend, as searching agents do. In place of a suggestion that is not
        installed comes the first variant that is measured to end here in good time, if any is.
        """
        outlook = self._outlook(formation, variant, players)
        if outlook.suggestion is None or outlook.suggestion in self.variants:
            return outlook
        suiting = (
            id
            for id, other in self.variants.items()
            if ends_in_good_time(self._outlook(formation, other, players))
        )
        return attrs.evolve(outlook, suggestion=next(suiting, None))

    def rules_for(self, formation: Formation, variant_id: str, *players: str) -> Rules:
        """A variant for these players. `recommended` is Classic where it is measured to end."""
        if variant_id == RECOMMENDED and variant_id not in self.variants:
            variant, reason = self._recommended(formation, players)
        else:
            variant, reason = self.variants[variant_id], ""
        outlook = self.outlook(formation, variant, *players)
        return Rules(variant, outlook, reason, outlook.length(players.count(HUMAN)))

    def _recommended(self, formation: Formation, players: Sequence[str]) -> tuple[Variant, str]:
        self.variants.require_any()
        usual = self.variants[_preferring(Variant.id, self.variants)]
        if ends_in_good_time(self._outlook(formation, usual, players)):
            why = tr("{rules}, because this match ends without any extra rule.", rules=usual.name)
            return usual, why
        outlook = self.outlook(formation, usual, *players)
        if outlook.suggestion is None:
            return usual, ""
        other = self.variants[outlook.suggestion]
        names = {"rules": other.name, "usual": usual.name}
        if not outlook.measured:
            return other, tr(
                "{rules}, because under {usual} this match is not known to end.", **names
            )
        if outlook.turns:
            return other, tr("{rules}, because under {usual} this match can drag on.", **names)
        return other, tr("{rules}, because under {usual} this match would rarely end.", **names)

    def _outlook(self, formation: Formation, variant: Variant, players: Sequence[str]) -> Outlook:
        computers = [self.opponent(id) for id in players if id != HUMAN]
        if HUMAN in players and computers:
            figures = shipped(variant.measurements, variant.id)
            if figures and (first := first_match_outlook(figures, formation, computers[0].id)):
                return first
        return variant.outlook(formation, searching=all(each.searches for each in computers))

    def language_menu(self) -> list[Language]:
        """English, and then each installed language."""
        return list(languages_of(tuple(self.languages.values())).values())

    def language(self, *wishes: str) -> Language:
        """The first of these that is installed, such as `es-MX` or `hi_IN.UTF-8`; or English."""
        return first_wished(languages_of(tuple(self.languages.values())), wishes)

    def lessons(self) -> list[Exercise]:
        """The lessons in their order, but for those whose variant is not installed."""
        return self._playable(LESSON)

    def puzzles(self) -> list[Exercise]:
        """The same of the puzzles."""
        return self._playable(PUZZLE)

    def _playable(self, kind: str) -> list[Exercise]:
        wanted = (each for each in self.exercises.values() if each.kind == kind)
        return [each for each in wanted if each.variant in self.variants]


def for_a_newcomer(registry: Registry) -> tuple[str, str]:
    """The ids of the formation and the opponent in a match that names neither."""
    registry.formations.require_any()
    ladder = registry.ladder()
    return _preferring(FIRST_FORMATION, registry.formations), ladder[0].id if ladder else HUMAN


def _ladder(registry: Registry) -> list[Opponent]:
    visible = (spec for spec in registry.agents.values() if not spec.hidden)
    return ladder_of(sorted(visible, key=lambda spec: spec.level))


def _preferring(favourite: str, available: Collection[str]) -> str:
    return favourite if favourite in available else next(iter(available))
