"""Kills the desktop again and again during play: nothing that it showed may be lost or doubled.

Each life also finds an old match file to take in. It needs fork, and no display.
"""

import itertools
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs
from web_measure import argument_parser, give_up_after

import creator_core as cc
import creator_store.store  # noqa: F401 - so that no life spends its time on importing it
from creator_frontend_pygame.app import App
from creator_frontend_pygame.game.screen import GameScreen
from creator_frontend_pygame.ui.display import open_display

# Starting a computer's process outlasts a short life, so every fourth waits for its answers.
_LONG_LIFE_EVERY, _STEPS_OF_A_LONG_LIFE = 4, 12
_KILLED_AT_THE_START_EVERY = 5
_MOST_SECONDS_TO_KILL = 0.15
_MOST_TURNS = 20


@attrs.define
class Ledger:
    """All that the window has shown, and the files that it was given."""

    matches: dict[str, dict[str, Any]] = attrs.Factory(dict)
    drawings: list[str] = attrs.Factory(list)
    files: list[str] = attrs.Factory(list)

    def audit(self, store: cc.PlayerStore) -> None:
        """Raise `AssertionError` for the first thing that is lost or doubled."""
        assert not store.unkept, store.unkept
        for match_id, shown in self.matches.items():
            match = store.host.open(match_id)
            kept, count = _seen(match), len(shown["turns"])
            problem = f"{match_id} showed {shown}, and is now {kept}"
            assert kept["turns"][:count] == shown["turns"], problem
            assert kept["revision"] >= shown["revision"], problem
            rolls = [turn.roll for turn in match.state.history] + [kept["roll"]]
            resigned = "resignation" in (kept["outcome"] or "")  # It gives up a roll.
            assert shown["roll"] in (None, rolls[count]) or resigned, problem
            assert shown["outcome"] in (None, kept["outcome"]), problem
            moves = sum(turn.move is not None for turn in match.state.history)
            assert kept["revision"] == sum(map(bool, rolls)) + moves + 2 * resigned, problem
        drawn = {each.name for each in store.formations.all().values()}
        assert drawn >= set(self.drawings), f"the drawings {set(self.drawings) - drawn} are gone"
        titles = [each.title for each in store.matches(size=10**6).matches]
        taken = sorted(title for title in titles if title in self.files)
        assert taken == sorted(self.files), f"of the files {self.files}, it has {taken}"


def _seen(match: cc.HostedMatch[cc.Table]) -> dict[str, Any]:
    turns, roll = list(map(str, match.state.history)), match.state.pending_roll
    return {"revision": match.revision, "turns": turns, "roll": roll, "outcome": match.outcome}


def _live(registry: cc.Registry, ledger: Ledger, life: int, tell: Callable[..., None]) -> None:
    rng, runner, display = random.Random(life), cc.AgentRunner(), open_display((800, 600))
    tell("opening")
    # Each reading of its clock is a second later, so that no step waits for an animation.
    app = App(display, registry, runner, clock=map(float, itertools.count()).__next__)
    ledger.audit(app.store)
    tell("audited")
    opponent = "human" if life % _LONG_LIFE_EVERY else "basic"
    choices = cc.Choices("letter_A", "classic", opponent, clock="900+20")
    mode = "local" if opponent == "human" else "computer"
    for each in app.store.matches(size=10**6).matches:
        if each.id in ledger.matches and not each.finished and each.mode == mode:
            app.reopen(each.id)
    tell("drawing", app.store.formations.save(f"Life {life}", ["#"]).name)
    while True:
        if not isinstance(app.screen, GameScreen) or app.screen.session.match.outcome:
            app.play(app.store.start(choices))
            continue
        session = app.screen.session
        revision, table = session.match.revision, session.table
        if not table.pending_roll or table.agent_to_move:
            app.step()
        elif len(table.history) >= _MOST_TURNS:
            session.resign()
        else:
            session.play(rng.choice(table.turn().moves))
        assert not session.failure, session.failure
        assert not app.problem, app.problem
        if session.match.revision != revision:
            tell("match", session.match.id, _seen(session.match))


def _one_life(
    registry: cc.Registry, ledger: Ledger, life: int, until: list[str], wait: float
) -> Counter[str]:
    """Run a window, kill it `wait` seconds after it has told all of `until`, and note its news."""
    reading, writing = os.pipe()

    def tell(*news: object) -> None:
        os.write(writing, f"{json.dumps(news)}\n".encode())

    if not (pid := os.fork()):
        try:
            _live(registry, ledger, life, tell)
        except Exception:  # noqa: BLE001 - the parent fails when this ends by itself
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    heard, is_killed = Counter[str](), False
    try:
        with os.fdopen(reading) as lines:
            for kind, *news in map(json.loads, lines):
                heard[kind] += 1
                if kind == "match":
                    ledger.matches[news[0]] = news[1]
                elif kind == "drawing":
                    ledger.drawings += news
                if not is_killed and (is_killed := heard >= Counter(until)):
                    time.sleep(wait)
                    os.kill(pid, signal.SIGKILL)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitpid(pid, 0)[1]
    if not (is_killed and os.WIFSIGNALED(status)):
        sys.exit(f"Missed: life {life} ended by itself.")
    return heard


def soak(kills: int, seed: int = 1) -> Counter[str]:
    """Give a tally of what was acknowledged in the data folder and database of the environment."""
    registry, ledger, tally, rng = cc.discover(), Ledger(), Counter[str](), random.Random(seed)
    (folder := Path(os.environ["CREATOR_DATA_DIR"], "matches")).mkdir(parents=True)
    for life in range(kills):
        ledger.files.append(name := f"Old {life}")
        table = cc.Table(cc.Formation("old", name, ["#"]), cc.Variant())
        (folder / f"{life}.json").write_text(table.record().dumps())
        until = ["match"] * (1 if life % _LONG_LIFE_EVERY else _STEPS_OF_A_LONG_LIFE)
        if life % _KILLED_AT_THE_START_EVERY == 1:
            until = ["opening"]
        wait = rng.uniform(0, _MOST_SECONDS_TO_KILL)
        tally += _one_life(registry, ledger, life, until, wait)
    _one_life(registry, ledger, kills, ["audited"], 0)
    return tally


def main() -> None:
    """Print the tally, or fail with the first thing that was lost or doubled."""
    parser = argument_parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="for the kills' moments")
    args = parser.parse_args()
    give_up_after(120 + 20 * args.kills)
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CREATOR_DATA_DIR=folder, CREATOR_DATABASE_URL=args.database)
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="no-such-device")
        tally = soak(args.kills, args.seed)
    print(f"{args.kills:,} kills in {time.monotonic() - start:.0f} s: nothing lost or doubled")
    print(f"  {tally['match']:,} rolls, moves and endings, and {tally['drawing']:,} drawings")
    print(f"  {tally['opening'] - tally['audited']:,} kills before the first screen was checked")


if __name__ == "__main__":
    main()
