"""Listing 5,000 installed formations, beside listing 500."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5


def install(count: int, data_dir: Path) -> None:
    """Drop `count` random text files into a data folder."""
    rng, folder = random.Random(count), data_dir / "formations"
    folder.mkdir(parents=True)
    for number in range(count):
        cells = set(rng.sample(range(49), rng.randint(5, 20)))
        rows = ("".join(".#"[row * 7 + col in cells] for col in range(7)) for row in range(7))
        (folder / f"shape{number}.txt").write_text("\n".join([f"Shape {number}", *rows]))


def listing_seconds(count: int) -> float:
    """The median time of `creator formations --json`."""
    command = [sys.executable, "-m", "creator_core", "formations", "--json"]
    with tempfile.TemporaryDirectory() as data_dir:
        install(count, Path(data_dir))
        times = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            output = subprocess.check_output(
                command, env=os.environ | {"CREATOR_DATA_DIR": data_dir}
            )
            times.append(time.perf_counter() - start)
    if len(json.loads(output)) < count:
        sys.exit("Some formations were not listed.")
    return statistics.median(times)


if __name__ == "__main__":
    few, many = listing_seconds(500), listing_seconds(5000)
    print(f"500 formations {few:.2f} s, 5,000 formations {many:.2f} s: {many / few:.1f}x")
