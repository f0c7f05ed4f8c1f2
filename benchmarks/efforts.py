"""Advanced with five times its effort, for `creator arena benchmarks/efforts.py:FiveTimes`."""

from creator_ai_advanced.agent import DEFAULT_EFFORT, AdvancedAgent


class FiveTimes(AdvancedAgent):
    """Searches five times as many positions."""

    def __init__(self) -> None:
        super().__init__(5 * DEFAULT_EFFORT)
