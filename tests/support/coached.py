"""Matches for the coach to talk about, and plugins that stand in for the shipped ones."""

import creator_core as cc
from creator_core._host.profile import Result
from setups import position

LINE = cc.Formation.from_grid("five", "Five", [[1] * 5])  # BLUE: f8 to j8. RED: f9 to j9.
ROW = "a2 b2 c2 d2 e2 f2 g2 h2 i2 j2"

RELEASED_ANALYST = """
class Plain:
    def hint(self, turn):
        return cc.Hint(turn.moves[0], "It is first.")

    def chances(self, question):
        return cc.Chances(0.25, 0.75)

    def review_turn(self, turn, variant):
        first = variant.legal_moves(turn.before, turn.roll)[0]
        if turn.move == first:
            return cc.TurnReview(turn, "good")
        return cc.TurnReview(turn, "mistake", 0.1, better=cc.Hint(first, "It is first."))

@cc.hookimpl
def creator_analysts():
    return [cc.AnalystSpec("plain", "Plain", Plain)]
"""

# Its hint is not the move that its review prefers.
TORN_ANALYST = RELEASED_ANALYST.replace('moves[0], "It is first."', 'moves[-1], "It is last."')

MORE_ANALYSTS = RELEASED_ANALYST.replace(
    'return [cc.AnalystSpec("plain", "Plain", Plain)]',
    """yield cc.AnalystSpec("plain", "<b>Plain", Plain, description="It likes the first move.")
    yield cc.AnalystSpec("faulty", "Faulty", lambda: 1 / 0)""",
)


def puzzles(*difficulties):
    """Each is solved by h2-h8, and h2-h3 is legal and wrong."""
    start = position(ROW, "a16", LINE)
    task = cc.Task(6, "Find it.", ["h2-h8"], praise="It fills h8.")
    return {
        f"p{place}": cc.Exercise(
            f"p{place}", "Five", start, [task], kind="puzzle", theme="Fill", difficulty=difficulty
        )
        for place, difficulty in enumerate(difficulties)
    }


def blundered(registry):
    """BLUE, a person, misses a win on turn 1, and Basic wins on turn 4."""
    start = position("f8 g8 h8 i8 j4 a1", "f9 g9 h9 i12 j10 p16", LINE)
    rules, dice = registry.variants["momentum"], cc.ScriptedDice([4, 3, 1, 1])
    table = cc.Table(LINE, rules, cc.Player(), registry.player("basic"), dice=dice, start=start)
    for move in "a1-a2", "i12-i9", "a2-a3", "j10-j9":
        table.roll()
        table.play(cc.Move.parse(move))
    return table


def about_to_win(registry):
    """BLUE, a person, has rolled the 4 with which j4-j8 wins."""
    start = position("f8 g8 h8 i8 j4 a1", "f9 g9 h9 i12 j10 p16", LINE)
    rules, dice = registry.variants["momentum"], cc.ScriptedDice([4])
    table = cc.Table(LINE, rules, cc.Player(), registry.player("basic"), dice=dice, start=start)
    table.roll()
    return table


def make_seasoned(store):
    """Give a player won steps, results, a missed puzzle, and an analyst that has gone."""
    steps = store.journey().steps[:14]

    def edit(profile):
        profile.beaten.update({step.contest.subject: [step.opponent.id] for step in steps})
        for number in range(34):
            profile.add_result(Result(number, f"advanced:level={1 + number // 12}", number % 3 / 2))
        profile.puzzles[store.host.registry.puzzles()[1].id] = False
        profile.choices["analyst"] = "ушёл"

    store.host.progress.change(store.player, edit)


def decided(registry, person=cc.Team.BLUE, held=15):
    """BLUE has `held` of letter A's 18 squares behind full shields, and `person` is to roll."""
    formation, rules = registry.formations["letter_A"], registry.variants["momentum"]
    usual = rules.start(formation)
    placed = cc.mask_of(formation.targets(cc.Team.BLUE)[:held])
    blue = usual.blue_mask & ~cc.mask_of(cc.Team.BLUE.home[:held]) | placed
    start = usual.replace(blue_mask=blue, turn_count=60, to_move=person)
    players = (cc.Player() if team is person else registry.player("basic") for team in cc.Team)
    return cc.Table(formation, rules, *players, start=start, seed=1)
