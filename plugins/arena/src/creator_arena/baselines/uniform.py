"""The `random` baseline."""

import creator_core as cc


class RandomAgent:
    """Has no preferences."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """Any legal move."""
        return turn.rng.choice(turn.moves)
