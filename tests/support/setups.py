"""Positions and matches for tests."""

import random

from hypothesis import strategies as st

import creator_core as cc

# BLUE's target is h8 and i8; RED's is h9 and i9.
PAIR = cc.Formation.from_grid("pair", "Pair", [[1, 1]])


def mask(names):
    return cc.mask_of(cc.Square.parse(name) for name in names.split())


def position(blue, red, formation=PAIR, **fields):
    return cc.Position(formation, mask(blue), mask(red), **fields)


def match_at(start, rolls, variant=None):
    return cc.Match.resume(start, variant or cc.Variant(), cc.ScriptedDice(rolls))


def play_randomly(match, turns, seed=0):
    rng = random.Random(seed)
    for _ in range(turns):
        if match.outcome is None:
            match.roll()
            if match.legal_moves():
                match.play(rng.choice(match.legal_moves()))
    return match


def play_out(table, agents, max_turns=1000):
    """Let `agents`, a mapping by team, play until the end."""
    while table.outcome is None and len(table.history) < max_turns:
        table.roll()
        if table.pending_roll:
            table.play(agents[table.position.to_move].choose(table.turn()))
    return table


@st.composite
def formations(draw):
    height, width = draw(st.integers(1, 12)), draw(st.integers(1, 16))
    cells = draw(st.sets(st.integers(0, height * width - 1), min_size=1, max_size=32))
    grid = [[int(row * width + col in cells) for col in range(width)] for row in range(height)]
    names = st.text(min_size=1, max_size=12).filter(str.strip)
    return cc.Formation.from_grid(draw(names), draw(names), grid)


@st.composite
def crowded_positions(draw):
    """32 pawns a side, mostly on the home rows, where the reserve rules apply."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    homes = [*cc.Team.BLUE.home, *cc.Team.RED.home]
    reserves = draw(st.integers(0, 2)), draw(st.integers(0, 2))
    rng.shuffle(homes)
    squares = homes[: 64 - draw(st.sampled_from([0, 0, 1, 2, 10, 40]))]
    squares += rng.sample(cc.SQUARES[32:-32], 64)
    squares = squares[: 64 - sum(reserves)]
    rng.shuffle(squares)
    blue, red = squares[: 32 - reserves[0]], squares[32 - reserves[0] :]
    wall = cc.Formation.from_grid("wall", "Wall", [[1] * 8] * 3)
    team = draw(st.sampled_from(cc.Team))
    turn_count = draw(st.integers(0, 500))
    return cc.Position(wall, cc.mask_of(blue), cc.mask_of(red), team, turn_count, reserves)
