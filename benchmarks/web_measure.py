"""What the web benchmarks share: a server to measure, and how they end. It needs Linux."""

import argparse
import os
import re
import signal
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from web_session import serving


@dataclass(frozen=True)
class Server:
    """A running server. Its figures include its workers, and leave out PostgreSQL."""

    pid: int
    port: int
    database: str

    def peak_megabytes(self) -> float:
        """The sum of each living process's peak, so shared pages count more than once."""
        kilobytes = 0
        for pid in self._processes():
            with suppress(OSError):
                status = Path(f"/proc/{pid}/status").read_text()
                kilobytes += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", status)))
        return kilobytes / 1024

    def processor_seconds(self) -> float:
        """The processor time used so far, also by workers that have ended."""
        ticks = sum(int(each) for stat in self._processes().values() for each in stat[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def _processes(self) -> dict[int, list[str]]:
        stats = {}
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                stats[int(path.name)] = (path / "stat").read_text().rpartition(")")[2].split()
        family = [self.pid]
        for parent in family:
            family.extend(pid for pid, stat in stats.items() if int(stat[1]) == parent)
        return {pid: stats[pid] for pid in family}


@contextmanager
def fresh_server(
    database: str, *options: str, python: str = sys.executable, **environment: str
) -> Iterator[Server]:
    """Run a server with a temporary data folder, which holds its database unless one is named."""
    with tempfile.TemporaryDirectory() as folder:
        url = database or f"sqlite:///{folder}/web.sqlite3"
        settings = {"CREATOR_DATA_DIR": folder, "CREATOR_DATABASE_URL": url, **environment}
        with serving(*options, python=python, **settings) as (process, port):
            yield Server(process.pid, port, url)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the option that every web benchmark has."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--database", default="", metavar="URL", help="a throwaway one (default: a new SQLite file)"
    )
    return parser


def give_up_after(seconds: float) -> None:
    """Fail then, by an exception, so that the servers are still stopped."""
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"Not finished after {seconds:.0f} s."))
    signal.alarm(round(seconds))


def centile_ms(seconds: Sequence[float], centile: int) -> float:
    """A percentile in milliseconds. With no samples it is NaN, which meets no target."""
    if not seconds:
        return float("nan")
    return 1000 * sorted(seconds)[min(len(seconds) * centile // 100, len(seconds) - 1)]


def conclude(targets: Mapping[str, bool]) -> None:
    """Fail, naming the targets that were missed, if any were."""
    if missed := [name for name, met in targets.items() if not met]:
        sys.exit(f"Missed: {'; '.join(missed)}")
    print("Every target is met.")
