"""Ties a program, and all that it starts, to this process: however that ends, so do they."""

import subprocess
import sys
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import struct

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _JOIN_RIGHTS = 0x0101
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only LimitFlags is set.
    _LIMITS = struct.Struct("qqINNINII6Q4N")

    class Tether:
        """A job object, which Windows ends with its last handle."""

        def __init__(self) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
            self._job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            limits = _LIMITS.pack(0, 0, _KILL_ON_CLOSE, *[0] * 16)
            kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, len(limits))

        def start(self, arguments: list[str], folder: Path) -> subprocess.Popen[bytes]:
            """Start a program, with pipes for its input and output."""
            pipe = subprocess.PIPE
            process = subprocess.Popen(arguments, cwd=folder, stdin=pipe, stdout=pipe)
            handle = ctypes.c_void_p(self._kernel.OpenProcess(_JOIN_RIGHTS, False, process.pid))
            self._kernel.AssignProcessToJobObject(self._job, handle)
            self._kernel.CloseHandle(handle)
            return process

        def cut(self) -> None:
            """End them now."""
            self._kernel.CloseHandle(self._job)

else:

    class Tether:
        """A process group, whose leader kills it once our end of a pipe has closed."""

        def __init__(self) -> None:
            # A script may signal its own group, as `kill 0` does, and the leader must outlast that.
            watch = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -KILL 0"]
            self._leader = subprocess.Popen(watch, stdin=subprocess.PIPE, process_group=0)

        def start(self, arguments: list[str], folder: Path) -> subprocess.Popen[bytes]:
            """Start a program, with pipes for its input and output."""
            pipe, group = subprocess.PIPE, self._leader.pid
            return subprocess.Popen(
                arguments, cwd=folder, stdin=pipe, stdout=pipe, process_group=group
            )

        def cut(self) -> None:
            """End them now."""
            self._leader.communicate()
