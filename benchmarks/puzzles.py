"""What every wrong move in every puzzle is told by the rules alone; and some, by the coach."""

import collections
import re

import creator_core as cc
from creator_exercises_builtin.puzzles import read_facts


def gist(verdict: cc.Verdict) -> str:
    """Its text, without what differs from one puzzle to the next."""
    return re.sub(r"\b([a-p]?\d+|Red|Blue)\b", "_", verdict.text)


def show(title: str, told: collections.Counter[str]) -> None:
    """The commonest first."""
    print(f"{title}: {told.total():,} moves")
    for text, count in told.most_common():
        print(f"{count:8,}  {text}")


def main() -> None:
    """Print both tables."""
    registry = cc.discover()
    by_rules: collections.Counter[str] = collections.Counter()
    by_coach: collections.Counter[str] = collections.Counter()
    with cc.AgentRunner() as runner:
        nobody = cc.PlayerStore(cc.Host(registry, runner, cc.LocalStore()), None)
        for facts in read_facts()["puzzles"]:
            attempt = cc.Attempt(registry.exercises[facts["id"]], registry.variants)
            wrong = set(attempt.view.moves) - set(attempt.solutions())
            by_rules.update(gist(attempt.play(move)) for move in wrong)
            for move in map(cc.Move.parse, facts["rivals"][:1]):
                by_coach[gist(nobody.judge(attempt, move).result()[1])] += 1
    show("With no analyst, every wrong move", by_rules)
    show("With the coach, each puzzle's most tempting move", by_coach)


if __name__ == "__main__":
    main()
