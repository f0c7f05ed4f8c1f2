"""The desktop game's cost at rest, in an animation, and while Advanced thinks. Needs a display.

With `--against`, it is instead the time to the first frame, beside that of another installation.
"""

import argparse
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pygame

import creator_core as cc
from creator_frontend_pygame.app import App
from creator_frontend_pygame.game.screen import GameScreen
from creator_frontend_pygame.ui.display import open_display

SECONDS, FRAMES = 5, 200
STARTS, MATCHES, TURNS, MOST_SECONDS_SLOWER = 9, 200, 60, 0.5
# The command itself, which ends once it has drawn.
FIRST_FRAME = """
import os
from creator_core._cli.main import main
from creator_frontend_pygame.app import App
App.run = lambda app: (app.step(), os._exit(0))
main(["desktop"])
os._exit(1)
"""


def run_for(app: App, seconds: float) -> float:
    """Run the real loop, and give the share of a core that it used."""
    threading.Timer(seconds, setattr, (app, "running", False)).start()
    app.running, start = True, time.process_time()
    app.run()
    return (time.process_time() - start) / seconds


def median_ms(action: Callable[[int], object]) -> float:
    """The median time of `action`, which is told the frame's number."""
    times = []
    for frame in range(FRAMES):
        start = time.perf_counter()
        action(frame)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def animation(app: App) -> None:
    """A frame of a sliding pawn, beside a plain fill and flip."""
    game, start = app.screen, app.clock()
    assert isinstance(game, GameScreen)
    game.session.play(game.session.table.turn().moves[-1])

    def frame(number: int) -> None:
        app.clock = lambda: start + game.session.beat * number / (FRAMES + 1)
        app.step()

    def plain(number: int) -> None:
        app.display.surface().fill((number, 0, 0))
        pygame.display.flip()

    ours, theirs = median_ms(frame), median_ms(plain)
    print(f"animation frame {ours:.2f} ms, fill and flip {theirs:.2f} ms: {ours / theirs:.2f}x")
    app.clock = time.monotonic


def thinking(app: App) -> None:
    """The gaps between turns of the loop while Advanced plays itself at full speed."""
    game, step, moments = app.screen, app.step, []
    assert isinstance(game, GameScreen)
    game.session.change_speed(9)

    def timed_step() -> None:
        moments.append(time.perf_counter())
        step()

    app.step = timed_step  # type: ignore[method-assign]
    run_for(app, 2 * SECONDS)
    gaps = [1000 * (later - earlier) for earlier, later in itertools.pairwise(moments)]
    print(
        f"during {len(game.session.table.history)} moves by Advanced, frames came "
        f"{statistics.median(gaps):.0f} ms apart at the median, {max(gaps):.0f} ms at most"
    )


def time_to_start(python: str, folder: Path) -> tuple[float, float]:
    """The seconds from the command to its first frame, and the processor's share of them."""
    environment = os.environ | {"CREATOR_DATA_DIR": str(folder), "CREATOR_DATABASE_URL": ""}
    environment.setdefault("SDL_VIDEODRIVER", "dummy")
    # Containers often set this, and then every start compiles all that it imports.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([python, "-c", FIRST_FRAME], env=environment, check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - began, sum(os.times()[2:4]) - spent


def write_matches(folder: Path) -> None:
    """Fill a data folder with matches, as files."""
    formation, rng = cc.discover().formations["letter_A"], random.Random(1)
    for number in range(MATCHES):
        table = cc.Table(formation, cc.Variant(), dice=cc.SeededDice(number))
        while len(table.history) < TURNS:
            if table.roll() and table.pending_roll:
                table.play(rng.choice(table.turn().moves))
        cc.write_atomically(folder / f"matches/{number}.json", table.record().dumps())


def compare_starts(other: str, root: Path) -> None:
    """Alternate the two, and fail if this one is too much slower."""
    write_matches(used := root / "used")
    first, _ = time_to_start(sys.executable, used)
    print(f"taking in {MATCHES} matches of {TURNS} turns, once: {first:.2f} s")
    time_to_start(other, used)
    slower = []
    for title, kept in ("a new folder", None), (f"{MATCHES} matches", used):
        times: dict[str, list[tuple[float, float]]] = {sys.executable: [], other: []}
        for turn in range(STARTS):
            for python in list(times)[:: (-1) ** turn]:
                times[python].append(
                    time_to_start(python, kept or Path(tempfile.mkdtemp(dir=root)))
                )
        for column, kind in enumerate(("first frame", "  processor time")):
            ours, theirs = (
                statistics.median(run[column] for run in each) for each in times.values()
            )
            print(
                f"{kind} with {title}: {ours:.2f} s against {theirs:.2f} s, {ours - theirs:+.2f} s"
            )
            slower.append(ours - theirs)
    if max(slower) > MOST_SECONDS_SLOWER:
        sys.exit(f"Missed: no more than {MOST_SECONDS_SLOWER} s slower")


def main() -> None:
    """Measure in a 1920 by 1080 window."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON", help="another installation's interpreter")
    if other := parser.parse_args().against:
        with tempfile.TemporaryDirectory() as root:
            compare_starts(other, Path(root))
        return
    registry = cc.discover()
    with cc.AgentRunner() as runner, tempfile.TemporaryDirectory() as folder:
        os.environ.update(CREATOR_DATA_DIR=folder, CREATOR_DATABASE_URL="")
        first = cc.Choices.first(registry)
        app = App(open_display((1920, 1080)), registry, runner)
        run_for(app, 1)
        print(f"on the first screen: {run_for(app, SECONDS):.1%} of a core")
        app.play(app.store.start(first))
        run_for(app, 1)
        print(f"at rest: {run_for(app, SECONDS):.1%} of a core ({pygame.display.get_driver()})")
        animation(app)
        watched = cc.Choices(first.formation, first.variant, "advanced", player="advanced")
        app.play(app.store.start(watched))
        thinking(app)


if __name__ == "__main__":
    main()
