"""How the arena scales: two jobs against one, memory against games, and a class's report.

Needs a POSIX system, and two idle cores.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_SAMPLE_GAMES = 106
_CLASS = 12


def measure(agent: str, games: int, jobs: int) -> tuple[float, float]:
    """A run's seconds, and the peak memory of its largest process in MB."""
    command = [sys.executable, "-m", "creator_core", "arena", agent, agent, "--json"]
    command += ["--games", str(games), "--jobs", str(jobs)]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * bytes_per_unit / 1e6


def compare_jobs(agent: str, seconds: float) -> None:
    """Time the same games with one job and with two."""
    startup, sample = measure(agent, 2, 1)[0], measure(agent, _SAMPLE_GAMES, 1)[0]
    games = 2 * max(1, round(seconds / max(sample - startup, sample / 4) * _SAMPLE_GAMES / 2))
    one, two = (measure(agent, games, jobs)[0] for jobs in (1, 2))
    print(f"{games:,} games of {agent}: 1 job {one:.1f} s, 2 jobs {two:.1f} s, {one / two:.2f}x")


def compare_memory(agent: str, games: int) -> None:
    """Peak memory for a run, and for one ten times as long."""
    short, long = (measure(agent, count, 2)[1] for count in (games, 10 * games))
    print(
        f"peak memory: {games:,} games {short:.1f} MB, {10 * games:,} games {long:.1f} MB, "
        f"{long / short:.2f}x"
    )


def measure_report(agent: str, rounds: int) -> None:
    """The size of a class's report, and the time to make it again from the kept games."""
    entrants = [f"student{number}={agent}" for number in range(_CLASS)]
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "creator_core", "arena", *entrants]
        command += [f"--rounds={rounds}", f"--out={out}"]
        subprocess.run(command, check=True, capture_output=True)
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        seconds, size = time.perf_counter() - started, Path(out, "report.html").stat().st_size
    games = rounds * _CLASS * (_CLASS - 1)
    print(f"the report of {games:,} games: {size / 1e6:.2f} MB, made again in {seconds:.1f} s")


def main() -> None:
    """Run each measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", default="basic", help="plays itself")
    parser.add_argument("--seconds", type=float, default=60, help="the one-job run; 0 skips it")
    parser.add_argument("--games", type=int, default=1000, help="the short memory run; 0 skips it")
    parser.add_argument("--rounds", type=int, default=10, help="of a class of 12; 0 skips it")
    arguments = parser.parse_args()
    if arguments.seconds:
        compare_jobs(arguments.agent, arguments.seconds)
    if arguments.games:
        compare_memory(arguments.agent, arguments.games)
    if arguments.rounds:
        measure_report(arguments.agent, arguments.rounds)


if __name__ == "__main__":
    main()
