"""Colours."""

import creator_core as cc

Colour = tuple[int, int, int]

PAGE = (22, 24, 29)
CARD = (35, 38, 46)
RAISED = (53, 57, 68)
HOVER = (68, 73, 87)
TEXT = (236, 234, 229)
MUTED = (163, 167, 176)
DISABLED = (104, 108, 118)
ACCENT = (39, 131, 79)
CHOSEN = (104, 162, 255)
GOOD = (110, 205, 146)
AMBER = (240, 178, 66)
GOLD = (255, 206, 74)
DANGER = (255, 138, 122)
BANNER = (140, 40, 28)
WHITE = (255, 255, 255)

FRAME = (58, 54, 48)
SQUARES = ((240, 233, 216), (228, 219, 196))
LAST_MOVE = (233, 205, 128)
SELECTED = (112, 178, 128)
DESTINATION = (58, 135, 84)
HINT = (142, 68, 200)
LESSER_HINT = (128, 106, 168)
PLAYED = (214, 108, 0)
INK = (36, 39, 46)

PAWN = {cc.Team.BLUE: (37, 99, 201), cc.Team.RED: (209, 64, 47)}
GRADE = {"inaccuracy": (226, 214, 130), "mistake": AMBER, "blunder": DANGER}
TEAM_TEXT = {cc.Team.BLUE: (104, 162, 255), cc.Team.RED: (247, 118, 100)}


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base` with some of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
