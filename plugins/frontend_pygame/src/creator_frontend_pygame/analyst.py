"""The player's analyst, which their store keeps."""

import creator_core as cc


class Analyst:
    """Read once, since it is named in every frame."""

    def __init__(self, store: cc.PlayerStore) -> None:
        self._store, choice = store, store.analyst()
        self.chosen, self.menu, self.notice = choice.chosen, choice.menu, choice.notice

    @property
    def id(self) -> str | None:
        """For an `Adviser`."""
        return self.chosen.id if self.chosen else None

    def choose(self, analyst: cc.AnalystSpec) -> None:
        """Change to one that is installed, and keep that."""
        self._store.choose_analyst(analyst.id)
        self.chosen, self.notice = analyst, ""
