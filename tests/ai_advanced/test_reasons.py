"""Whatever the coach says of a move is true on the board, and is what the board shows."""

import random

import pytest

import creator_core as cc
from creator_ai_advanced.coach.drawbacks import drawback_of
from creator_core import advice_for
from creator_core._table.names import Names
from setups import position

BLUE, RED = cc.Team
TRIO = cc.Formation.from_grid("trio", "Trio", [[1, 1, 1]])  # BLUE: g8 to i8. RED: g9 to i9.
BLOCK = cc.Formation.from_grid("block", "Block", [[1, 1], [1, 1], [1, 0]])  # Targets overlap.
SIDES = {BLUE: "Ann", RED: "Bob"}
move = cc.Move.parse


def drawn(advice):
    return " ".join(map(str, [*advice.squares, *filter(None, [advice.rival])]))


@pytest.mark.parametrize(
    ("blue", "red", "played", "words", "shown"),
    [
        ("g8 h8 i5", "a16", "i5-i8", "It wins the game.", "i8"),
        ("g5", "a16", "g5-g8", "It fills a square of your target. It puts you in the lead.", "g8"),
        (
            "i12 a1",
            "g9 h9 i11",
            "i12-i11",
            "It stops Bob from winning next turn. It captures one of Bob's pawns.",
            "i11 i11-i9",
        ),
        ("g1", "a16", "g1-g2", "From there, your pawn can reach 1 square that you need.", "g8"),
        ("g8 a7", "g14", "a7-a8", "If Bob captures on g8, you could capture back.", "g8 g14-g8"),
        (
            "g8",
            "a16",
            "g8-a2",
            "It fills no square and captures no pawn. But it gives up a square of your target.",
            "g8",
        ),
        (
            "a1",
            "g9 h9 i15",
            "a1-b1",
            "It fills no square and captures no pawn. But Bob could win next turn.",
            "i15-i9",
        ),
    ],
)
def test_a_reason_is_said_to_you_and_drawn(registry, blue, red, played, words, shown):
    advice = advice_for(registry.variants["momentum"], position(blue, red, TRIO), move(played))
    assert (Names(SIDES, [BLUE]).retold(advice.reason), drawn(advice)) == (words, shown)


def test_a_mistake_is_told_with_the_reply_that_punishes_it(registry):
    rules, before = registry.variants["momentum"], position("i12 a1", "g9 h9 i11", TRIO)
    told = drawback_of(rules, cc.PlayedTurn.play(rules, before, 1, move("a1-a2")), move("i12-i11"))
    assert drawn(told) == "i9 i11-i9"
    assert [Names(SIDES, own).retold(told.reason) for own in ([BLUE], [RED])] == [
        "After it, Bob could win at once.",
        "After it, you could win at once.",
    ]


class Board:
    """Checks a sentence by trying moves, with none of the coach's short cuts."""

    def __init__(self, rules, before, advice):
        self.rules, self.before, self.advice = rules, before, advice
        self.me, self.foe = before.to_move, before.to_move.opponent
        self.after, self.to = rules.apply(before, advice.move), advice.move.destination

    def moves(self, at, team, rolls=cc.ROLLS):
        at = at.replace(to_move=team)
        return {each for roll in rolls for each in self.rules.legal_moves(at, roll)}

    def play(self, at, team, played):
        assert played in self.moves(at, team)
        return self.rules.apply(at.replace(to_move=team), played)

    def winner(self, at):
        return (outcome := self.rules.outcome(at)) and outcome.winner

    def winning_rolls(self, at, team):
        at = at.replace(to_move=team)
        return sum(
            any(self.winner(self.rules.apply(at, m)) is team for m in self.moves(at, team, [roll]))
            for roll in cc.ROLLS
        )

    def lands(self, at, team):
        return {each.destination for each in self.moves(at, team)}

    def target(self, team):
        return set(self.before.formation.targets(team))

    def gap(self, square):
        needed = self.target(self.me) - set(self.before.pawns(self.me))
        return min(cc.Move(square, goal).distance for goal in needed)

    def checks(self, square=None, count=None, **_):
        """By sentence: the side that it must name, and whether it holds."""
        me, foe, before, after, to = self.me, self.foe, self.before, self.after, self.to
        rival, rings, origin = self.advice.rival, set(self.advice.squares), self.advice.move.origin
        square = square and cc.Square.parse(square)

        def foe_wins(at):
            return self.winner(self.play(at, foe, rival)) is foe

        def attacks(at):
            is_drawn = rival.destination == square and square in rings
            taken = self.play(at, foe, rival)
            return is_drawn and (at.team_at(square), taken.team_at(square)) == (me, foe)

        def gives_up():
            return after.score(me) < before.score(me) and origin in rings & self.target(me)

        def reaches():
            needed = self.target(me) - set(after.pawns(me))
            within = {m.destination for m in self.moves(after, me) if m.origin == to} & needed
            return len(within) == count and within <= rings

        return {
            "It wins the game.": (None, lambda: self.winner(after) is me),
            "But {side} could win next turn.": (foe, lambda: foe_wins(after)),
            "After it, {side} could win at once.": (foe, lambda: foe_wins(after)),
            "But it gives up a square of {side}'s target.": (me, gives_up),
            "It gave up a square of {side}'s target.": (me, gives_up),
            "It fills no square and captures no pawn.": (
                None,
                lambda: after.score(me) <= before.score(me),
            ),
            "It brings a pawn nearer to {side}'s target.": (
                me,
                lambda: self.gap(to) < self.gap(origin),
            ),
            "It leaves {side} fewer rolls that win.": (
                foe,
                lambda: (
                    foe_wins(before)
                    and 0 < self.winning_rolls(after, foe) < self.winning_rolls(before, foe)
                ),
            ),
            "It stops {side} from winning next turn.": (
                foe,
                lambda: foe_wins(before) and not self.winning_rolls(after, foe),
            ),
            "It knocks a pawn out of {side}'s target.": (
                foe,
                lambda: before.team_at(to) is foe and to in rings & self.target(foe),
            ),
            "It captures one of {side}'s pawns.": (
                foe,
                lambda: before.team_at(to) is foe and to in rings,
            ),
            "It fills a square of {side}'s target.": (
                me,
                lambda: after.score(me) > before.score(me) and to in rings & self.target(me),
            ),
            "Then {side} could win next turn.": (me, lambda: self.winning_rolls(after, me)),
            "It stops {side} from capturing the pawn on {square}.": (
                foe,
                lambda: attacks(before) and square not in self.lands(after, foe),
            ),
            "It puts {side} in the lead.": (
                me,
                lambda: (
                    after.score(me) > after.score(foe) and before.score(me) <= before.score(foe)
                ),
            ),
            "It takes a square that {side} needs.": (
                foe,
                lambda: to in rings & self.target(foe),
            ),
            "If {rival} captures on {square}, {side} could capture back.": (
                me,
                lambda: attacks(after) and square in self.lands(self.play(after, foe, rival), me),
            ),
            "From there, the pawn can reach {count} square that {side} needs.": (me, reaches),
            "The pawn stays inside {side}'s target.": (me, lambda: {origin, to} <= self.target(me)),
            "After it, {side} could capture the pawn on {square}.": (foe, lambda: attacks(after)),
            "After it, {side} could fill {square}.": (
                foe,
                lambda: (
                    rival.destination == square
                    and self.play(after, foe, rival).score(foe) > after.score(foe)
                ),
            ),
        }


def scattered(rng):
    """A few pawns a side about the middle, many of them placed."""
    formation = rng.choice([TRIO, BLOCK])
    near = [square for square in cc.SQUARES if 3 < square.row < 13 and 3 < square.col < 12]
    masks = []
    for team in cc.Team:
        target = formation.targets(team)
        pawns = [*rng.sample(target, rng.randrange(len(target))), *rng.sample(near, 2)]
        masks.append(cc.mask_of(pawns) & ~sum(masks))
    return cc.Position(formation, *masks, rng.choice([BLUE, RED]))


def said(rules, rng):
    """Advice on a move that does something and on any move, and what was wrong with the latter."""
    before, roll = scattered(rng), rng.choice(cc.ROLLS)
    if rules.outcome(before) or not (moves := rules.legal_moves(before, roll)):
        return []
    busy = before.occupancy(before.to_move.opponent) | before.formation.target_mask(before.to_move)
    better = rng.choice([each for each in moves if each.destination.mask & busy] or moves)
    turn = cc.PlayedTurn.play(rules, before, roll, rng.choice(moves))
    advice = [advice_for(rules, before, each) for each in (better, turn.move)]
    return [
        Board(rules, before, each) for each in (*advice, drawback_of(rules, turn, better)) if each
    ]


@pytest.mark.slow
def test_every_sentence_is_true_and_each_is_met(registry):
    rng, met = random.Random(1), set()
    variants = [registry.variants["classic"]] * 400 + [registry.variants["momentum"]] * 200
    for board in (each for rules in variants for each in said(rules, rng)):
        reason = board.advice.reason
        facts = list(reason.values.values()) if "part0" in reason.values else [reason]
        assert len(facts) <= 2
        for fact in facts:
            side, holds = board.checks(**fact.values)[fact.source]
            assert fact.values.get("side") is side, fact
            assert holds(), (fact, str(board.before), board.advice)
            met.add(fact.source)
        for team in cc.Team:
            retold = Names(SIDES, [team]).retold(reason)
            assert not [word for word in (*cc.Team, SIDES[team]) if word in retold]
            assert ("you" in retold) == (team in reason)
    assert met == set(board.checks())
