import subprocess
import sys

import pytest

PARENT = """
import ctypes, os
import creator_core as cc

def console_users(context):
    ids = (ctypes.c_uint32 * 16)()
    ctypes.windll.kernel32.GetConsoleProcessList(ids, len(ids))
    return list(ids)

def main():
    with cc.AgentRunner(1) as runner:
        assert os.getpid() in runner.submit("test", console_users, timeout=120).result()
"""


@pytest.mark.skipif(sys.platform != "win32", reason="consoles are Windows's")
def test_a_worker_prints_to_its_parents_console(tmp_path):
    (tmp_path / "parent.py").write_text(PARENT)
    done = subprocess.run(
        [sys.executable, "-c", "import parent; parent.main()"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,  # A console of its own, unseen.
    )
    assert done.returncode == 0, done.stderr
