"""The few choices that are worth simulating, however large the box."""

import math

from creator_game_creation.computer.forecast import flight, journeys, room_of
from creator_game_creation.computer.judgement import mouth
from creator_game_creation.engine import (
    Choice,
    Create,
    Destroy,
    Pass,
    State,
    Steer,
    Will,
    speed,
)
from creator_game_creation.engine.vectors import add, changes, distance

_MOST_CREATIONS = 3
_MOST_DESTRUCTIONS = 3


def main_rival(state: State, seat: int) -> int:
    """The other player who is nearest to the sphere."""
    others = (other for other in state.living if other != seat)
    return min(others, key=lambda o: math.dist(state.players[o].square, state.sphere.square))


def steers(state: State, seat: int) -> list[Choice]:
    """One steer for each different result, the least harmful first."""
    player = state.players[seat]
    options = journeys(room_of(state), state.sphere.square, player.square, player.velocity)
    distinct: dict[object, Choice] = {}
    for change, journey in sorted(options.items(), key=lambda option: option[1].damage):
        distinct.setdefault((journey.path[-1], journey.velocity, journey.damage), Steer(change))
    return list(distinct.values())


def actions(state: State, seat: int, rival: int) -> list[Choice]:
    """Passing, every will, and the blocks that bear on the sphere, a gate or the rival."""
    player, sphere, other = state.players[seat], state.sphere, state.players[rival]
    choices: list[Choice] = [Pass()]
    if distance(player.square, sphere.square) <= 1:
        choices += map(Will, changes(len(sphere.square))[1:])
    reach = speed(player.velocity)
    if not reach:
        return choices
    room = room_of(state)
    course = flight(room, sphere.square, sphere.velocity)
    sites = [mouth(room, rival)]
    if speed(other.velocity) > 1:
        sites.append(add(other.square, tuple((v > 0) - (v < 0) for v in other.velocity)))
    if course.winner != seat:
        sites += course.path
    free = [
        site
        for site in dict.fromkeys(sites)
        if distance(site, player.square) <= reach
        and state.box.contains(site)
        and site not in state.blocks
        and site != sphere.square
        and state.seat_at(site) is None
    ]
    concerns = (mouth(room, seat), sphere.square, add(player.square, player.velocity))
    blocks = sorted(
        (min(math.dist(block, concern) for concern in concerns), block)
        for block in state.blocks
        if distance(block, player.square) <= reach
    )
    choices += map(Create, free[:_MOST_CREATIONS])
    return choices + [Destroy(block) for _, block in blocks[:_MOST_DESTRUCTIONS]]
