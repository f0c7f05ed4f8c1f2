import os
import subprocess
import sys

import pytest

FAILING = """
def run(arguments, registry):
    raise OSError(22, "Invalid argument", "what?.txt")

@cc.hookimpl
def creator_commands():
    return [cc.CommandSpec("fail", run)]
"""


@pytest.mark.slow
@pytest.mark.parametrize("line", ["agents", "formations --json", "--help", "replay --help"])
def test_a_closed_pipe_ends_a_command_quietly(line, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "creator_core", *line.split()],
            stdout=pipe,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (done.returncode, done.stderr) == (141, "")


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe(creator, install_plugin):
    install_plugin("failing", FAILING)
    done = creator("fail")
    assert done.returncode == 1
    assert "what?.txt" in done.stderr
