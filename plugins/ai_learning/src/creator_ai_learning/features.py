"""The names of the numbers that describe a position, and their weights before any game."""

# What one side could do with its next roll.
PROSPECTS = (
    "fill",  # The chance that a free pawn can land on a missing square.
    "strike",  # The chance that a free pawn can capture a placed one.
    "swing",  # The chance of both in one move.
    "win",
    "openings",  # The missing squares within reach.
    "targets",  # The placed enemy pawns within reach.
    "loose",  # The chance of a strike that no free pawn could answer.
    "cover",  # Its own placed pawns that a free pawn could avenge.
    "supply",  # Its free pawns within a move of a missing square.
    "support",  # Its free pawns within a move of either target.
    "shield",  # The chance that the enemy's roll is too low to capture its placed pawns.
)

FEATURES = (
    "tempo",
    "lead",
    "late_lead",
    "closing_lead",
    "ahead",
    "capturer",
    "contester",
    *(f"own_{name}" for name in PROSPECTS),
    *(f"their_{name}" for name in PROSPECTS),
)

# Before any game: get ahead, bring pawns up, and take more care against an aggressive player.
_INSTINCT = {
    "lead": 0.5,
    "own_fill": 0.15,
    "own_openings": 0.1,
    "own_supply": 0.05,
    "their_fill": -0.15,
    "capturer": -0.1,
    "contester": 0.1,
}
FIRST_WEIGHTS = tuple(_INSTINCT.get(name, 0.0) for name in FEATURES)
