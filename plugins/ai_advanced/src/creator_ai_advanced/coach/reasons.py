"""Why a move is worth playing, in facts that can be checked on the board."""

import creator_core as cc

_MOST_FACTS = 3


def reason_for(variant: cc.Variant, before: cc.Position, move: cc.Move) -> str:
    """A sentence about a legal move, with its weightiest facts first."""
    after = variant.apply(before, move)
    if outcome := variant.outcome(after):
        won = outcome.winner is before.to_move
        return "It wins the game." if won else f"It ends the game: {outcome}."
    rival = before.to_move.opponent
    threats, left = (_winning_rolls(variant, each, rival) for each in (before, after))
    facts = [
        _block(rival, threats, left),
        _capture(before, move),
        _fill(before, after, move),
        _lead(variant, before, after),
        _threat(variant, before, after),
        _approach(variant, before, after, move),
        _cover(variant, before, after, move),
    ]
    *first, last = [fact for fact in facts if fact][:_MOST_FACTS] or [_quiet(before, move)]
    gains = f"{', '.join(first)} and {last}" if first else last
    price = _price(before, after, move, threats, left)
    return f"It {gains}, but {price}." if price else f"It {gains}."


def _price(before: cc.Position, after: cc.Position, move: cc.Move, threats: int, left: int) -> str:
    team = before.to_move
    if left and left >= threats:
        return f"lets {team.opponent} win with {_rolls(left)}"
    return f"gives up {move.origin}" if after.score(team) < before.score(team) else ""


def _rolls(count: int) -> str:
    return "any roll" if count == len(cc.ROLLS) else f"{count} of the six rolls"


def _winning_rolls(variant: cc.Variant, position: cc.Position, team: cc.Team) -> int:
    """With how many rolls `team` would win if it were to move."""
    position = position.replace(to_move=team)
    return sum(bool(variant.winning_moves(position, roll)) for roll in cc.ROLLS)


def _reach(variant: cc.Variant, position: cc.Position, team: cc.Team, pawns: int) -> int:
    """The mask of where some roll would let these pawns of `team` land."""
    reach = 0
    for moves in variant.moves_by_roll(position.replace(to_move=team)).values():
        reach |= moves.reach(pawns)
    return reach


def _missing(position: cc.Position, team: cc.Team) -> int:
    return position.formation.target_mask(team) & ~position.occupancy(team)


def _block(rival: cc.Team, threats: int, left: int) -> str:
    if left >= threats:
        return ""
    if left:
        return f"cuts {rival}'s winning rolls from {threats} to {left}"
    return f"stops {rival} from winning next turn"


def _capture(before: cc.Position, move: cc.Move) -> str:
    rival = before.to_move.opponent
    if before.team_at(move.destination) is not rival:
        return ""
    placed = "placed " if before.held_mask(rival) & move.destination.mask else ""
    return f"captures {rival}'s {placed}pawn on {move.destination}"


def _fill(before: cc.Position, after: cc.Position, move: cc.Move) -> str:
    team = before.to_move
    if not after.held_mask(team) & move.destination.mask:
        return ""
    if after.score(team) > before.score(team):
        return f"fills {move.destination} of {team}'s target"
    return f"shifts a placed pawn from {move.origin} to {move.destination}"


def _lead(variant: cc.Variant, before: cc.Position, after: cc.Position) -> str:
    team, rival = before.to_move, before.to_move.opponent
    if before.score(team) > before.score(rival) or after.score(team) <= after.score(rival):
        return ""
    shields = (mark for mark in variant.marks(after) if mark.kind == "shield")
    shielded = any(after.team_at(mark.square) is team for mark in shields)
    return "takes the lead, with its shield" if shielded else "takes the lead"


def _threat(variant: cc.Variant, before: cc.Position, after: cc.Position) -> str:
    rolls = _winning_rolls(variant, after, before.to_move)
    if rolls <= _winning_rolls(variant, before, before.to_move):
        return ""
    return f"threatens to win with {_rolls(rolls)}"


def _approach(variant: cc.Variant, before: cc.Position, after: cc.Position, move: cc.Move) -> str:
    team = before.to_move
    if after.held_mask(team) & move.destination.mask:
        return ""
    gained = (
        _reach(variant, after, team, move.destination.mask)
        & ~_reach(variant, before, team, move.origin.mask)
        & _missing(before, team)
    )
    if gained.bit_count() > 1:
        return f"brings a pawn within reach of {gained.bit_count()} more target squares"
    return f"brings a pawn within reach of {cc.squares_of(gained)[0]}" if gained else ""


def _cover(variant: cc.Variant, before: cc.Position, after: cc.Position, move: cc.Move) -> str:
    team = before.to_move
    if after.held_mask(team) & move.destination.mask:
        return ""
    attacks = _reach(variant, after, team.opponent, after.occupancy(team.opponent))
    for square in cc.squares_of(attacks & after.held_mask(team)):
        if _retakes(variant, after, team, move.destination, square) and not _retakes(
            variant, before, team, move.origin, square
        ):
            return f"covers {square}, so that {team} may retake it"
    return ""


def _retakes(
    variant: cc.Variant, position: cc.Position, team: cc.Team, pawn: cc.Square, square: cc.Square
) -> bool:
    """Whether `pawn` could strike back if the opponent stood on `square`, which `team` holds."""
    lost = position.replace(
        blue_mask=position.blue_mask ^ square.mask, red_mask=position.red_mask ^ square.mask
    )
    return bool(_reach(variant, lost, team, pawn.mask) & square.mask)


def _quiet(before: cc.Position, move: cc.Move) -> str:
    missing = cc.squares_of(_missing(before, before.to_move))

    def gap(square: cc.Square) -> int:
        return min((cc.Move(square, goal).distance for goal in missing), default=0)

    if gap(move.destination) < gap(move.origin):
        return f"brings a pawn nearer to {before.to_move}'s target"
    return "is a quiet move"
