"""The measured formations and the levels as one campaign, and how far a player has come."""

from collections.abc import Iterable, Mapping, Sequence

import attrs

from creator_core._board.formation import Formation
from creator_core._board.team import Team
from creator_core._host.game import Contest
from creator_core._match.player import HUMAN
from creator_core._message import tr
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.registry import (
    FIRST_FORMATION,
    OWN_FORMATIONS,
    RECOMMENDED,
    Registry,
    Rules,
)
from creator_core._rules.outlook import ends_in_good_time

_BUILT_IN = "patterns_builtin"


def subject_of(formation: Formation) -> str:
    """What progress on a formation is kept under: its squares, so that a new name loses nothing."""
    return f"creator:{formation.target_mask(Team.BLUE):x}"


@attrs.frozen
class JourneyStep:
    """A match to play next. On the journey, it is measured to end in good time."""

    formation: Formation
    opponent: Opponent
    rules: Rules
    done: bool = False
    """Whether the player has beaten this opponent on it unaided, or one that is rated higher."""
    side: Team = Team.BLUE

    @property
    def contest(self) -> Contest:
        """What a win in it shows."""
        return Contest(subject_of(self.formation), self.opponent.id)

    @property
    def key(self) -> str:
        """What its match is kept under."""
        return " ".join(self.contest)


@attrs.frozen
class Journey:
    """A chapter for each level, weakest first, with the shortest matches first."""

    chapters: Sequence[Sequence[JourneyStep]]
    next: JourneyStep | None
    """The first step that is not done. After the last come all again, against the last's level.

    It is None only if nothing that is installed makes a journey.
    """

    @classmethod
    def of(cls, registry: Registry, beaten: Mapping[str, Sequence[str]]) -> "Journey":
        """For a player with this `Profile.beaten`."""
        ratings = registry.ratings()

        def marked(step: JourneyStep) -> JourneyStep:
            names, least = beaten.get(subject_of(step.formation), ()), ratings[step.opponent.id]
            is_done = any(ratings[name] >= least for name in names if name in ratings)
            return attrs.evolve(step, done=is_done)

        chapters = [list(map(marked, chapter)) for chapter in registry.once(_course)]
        if not (steps := [step for chapter in chapters for step in chapter]):
            return cls([], None)
        if to_do := next((step for step in steps if not step.done), None):
            return cls(chapters, to_do)
        again = map(marked, _steps(registry, (s.formation for s in steps), steps[-1].opponent))
        return cls(chapters, next((step for step in again if not step.done), steps[-1]))

    @property
    def steps(self) -> list[JourneyStep]:
        """Those of all the chapters."""
        return [step for chapter in self.chapters for step in chapter]

    @property
    def chapter(self) -> Sequence[JourneyStep]:
        """The one that the player is in; none once the journey is complete."""
        return next((each for each in self.chapters if not all(s.done for s in each)), [])

    @property
    def heading(self) -> str:
        """Where the player is, in a few words."""
        if not (chapter := self.chapter):
            return tr("Journey complete") if self.chapters else ""
        number = self.chapters.index(chapter) + 1
        return tr("Chapter {number} of {total}", number=number, total=len(self.chapters))

    @property
    def summary(self) -> str:
        """How much of it is done."""
        done = [step.done for step in self.steps]
        return tr("{done} of {total} won", done=sum(done), total=len(done)) if done else ""

    def news_of(self, won: Contest | None) -> str:
        """How far the player is in the chapter of a step that is done; nothing for any other."""
        for number, chapter in enumerate(self.chapters, 1):
            done = [step.contest for step in chapter if step.done]
            if won not in done:
                continue
            if len(done) == len(chapter):
                return tr("You have finished chapter {number}!", number=number)
            return tr(
                "That is {done} of {total} in chapter {number}.",
                done=len(done),
                total=len(chapter),
                number=number,
            )
        return ""


def _course(registry: Registry) -> list[list[JourneyStep]]:
    if not ((levels := registry.levels()) and registry.variants):
        return []
    offered = registry.formations
    installed = (each for id, each in offered.items() if offered.provider(id) != OWN_FORMATIONS)
    # A plugin's copy of a measured formation is no second step.
    ranked = sorted(installed, key=lambda each: offered.provider(each.id) == _BUILT_IN)
    distinct = {subject_of(each): each for each in ranked}.values()

    def place(step: JourneyStep) -> tuple[bool, float, int, str]:
        shape = step.formation
        return (
            shape.id != FIRST_FORMATION,
            step.rules.outlook.turns or 0,
            shape.cell_count,
            shape.id,
        )

    shapes = [step.formation for step in sorted(_steps(registry, distinct, levels[0]), key=place)]
    levels = levels[: len(shapes)]
    chapters = []
    for number, level in enumerate(levels):
        # Rounded down, so that the early chapters are the short ones.
        size = len(shapes) // (len(levels) - number)
        chapters.append(_steps(registry, shapes[:size], level))
        shapes = shapes[size:]
    return list(filter(None, chapters))


def _steps(registry: Registry, shapes: Iterable[Formation], level: Opponent) -> list[JourneyStep]:
    """Those that are measured to end in good time against this opponent."""
    every = (
        JourneyStep(each, level, registry.rules_for(each, RECOMMENDED, HUMAN, level.id))
        for each in shapes
    )
    # Rules that nothing speaks for are recommended with no reason, for want of any that suit.
    measured = (step for step in every if step.rules.outlook.measured and step.rules.reason)
    return [step for step in measured if ends_in_good_time(step.rules.outlook)]
