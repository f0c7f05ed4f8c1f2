"""Following a page of the manual as a reader would."""

import doctest
import re
import shlex
import subprocess
import sys

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
_PROGRAMS = {"creator": [sys.executable, "-m", "creator_core"], "python": [sys.executable]}


def blocks(text):
    """Each fenced block: its language, its content, and the file to save it as, if any."""
    for block in _BLOCK.finditer(text):
        name = re.search(r"[Ss]ave\s+this\s+as\s+`([^`]+)`:\s*\Z", text[: block.start()])
        yield block[1], block[2], name and name[1]


def commands(transcript):
    """Each command of a transcript, with the output that the page shows."""
    for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield command, shown.strip()


def run(command, shown, folder):
    """Run a command, which must succeed without a complaint and print what is shown."""
    program, *arguments = shlex.split(command)
    done = subprocess.run(
        [*_PROGRAMS[program], *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    report = f"$ {command}\n{done.stdout}{done.stderr}"
    assert done.returncode == 0, report
    assert "creator:" not in done.stderr, report
    matches = doctest.OutputChecker().check_output
    assert matches(shown or "...", done.stdout.strip(), doctest.ELLIPSIS), report
    return done.stdout
