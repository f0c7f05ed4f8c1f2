"""What is known of a game once it stops."""

from collections import Counter
from typing import Any, Self

import attrs

import creator_core as cc

UNFINISHED = "unfinished"
FORFEIT = "forfeit"


@attrs.frozen
class Result:
    """One game's figures."""

    winner: cc.Team | None
    ending: str
    """`unfinished`, or the outcome's reason."""
    turns: int
    move_times: dict[cc.Team, Counter[int]]
    """Counts by `time_bucket`."""
    faults: dict[cc.Team, str]
    """What an agent did wrong, in words that follow its name."""
    replay: str | None = None
    """As `replay_of` gives it. Only a game that is kept has one, and older runs have none."""

    @property
    def finished(self) -> bool:
        """Whether the game has an outcome. A forfeit is one."""
        return self.ending != UNFINISHED

    @property
    def forfeiters(self) -> list[cc.Team]:
        """Both sides, if neither could be loaded. That is no draw."""
        return [team for team in cc.Team if self.ending == FORFEIT and team is not self.winner]

    def points(self, team: cc.Team) -> float:
        """1 for a win, a half for a draw, and otherwise nothing."""
        is_drawn = self.finished and self.winner is None and not self.forfeiters
        return 0.5 if is_drawn else float(team is self.winner)

    def to_json(self) -> dict[str, Any]:
        """The result as a run's folder keeps it."""
        times = {
            team: " ".join(f"{bucket}:{count}" for bucket, count in counts.items())
            for team, counts in self.move_times.items()
        }
        return {**attrs.asdict(self, recurse=False), "move_times": times}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Read what `to_json` wrote."""
        return cls(
            cc.Team(data["winner"]) if data["winner"] else None,
            str(data["ending"]),
            int(data["turns"]),
            {team: _counts(data["move_times"][team]) for team in cc.Team},
            {cc.Team(team): str(fault) for team, fault in data["faults"].items()},
            str(data["replay"]) if data.get("replay") is not None else None,
        )


@attrs.frozen
class Played:
    """What a game job returns."""

    result: Result
    record: str | None
    """The match record's text, if it was asked for."""
    memories: dict[cc.Team, cc.Memory]
    printed: dict[cc.Team, str] = attrs.Factory(dict)
    """For the entrants' logs."""


def _counts(text: str) -> Counter[int]:
    entries = (entry.split(":") for entry in text.split())
    return Counter({int(bucket): int(count) for bucket, count in entries})
