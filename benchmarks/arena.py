"""How the arena scales: two jobs against one, and memory against the number of games.

Needs a POSIX system, and two idle cores.
"""

import argparse
import os
import subprocess
import sys
import time

_SAMPLE_GAMES = 106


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


def main() -> None:
    """Run both comparisons."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", default="basic", help="plays itself")
    parser.add_argument("--seconds", type=float, default=60, help="the one-job run; 0 skips it")
    parser.add_argument("--games", type=int, default=1000, help="the short memory run; 0 skips it")
    arguments = parser.parse_args()
    if arguments.seconds:
        compare_jobs(arguments.agent, arguments.seconds)
    if arguments.games:
        compare_memory(arguments.agent, arguments.games)


if __name__ == "__main__":
    main()
