"""What went wrong in somebody else's code, and where."""

import os
import sys
import sysconfig
import traceback
from pathlib import Path

from creator_core._errors import CreatorError, JobFailure, describe_exception

_LONGEST_REASON = 300
_CORE = Path(__file__).parent.parent


def failure_reason(error: BaseException) -> str:
    """What went wrong, in words that follow an agent's name."""
    if isinstance(error, SystemExit):
        return f"exited with status {error.code or 0}"
    if os.environ.get("CREATOR_DEBUG"):
        sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(error, JobFailure):
        return str(error)
    kind = f"{type(error).__name__}: " if isinstance(error, CreatorError) else ""
    return f"raised {kind}{describe_exception(error)[:_LONGEST_REASON]}{_place(error)}"


def _place(error: BaseException) -> str:
    """The last line of the agent's own that ran, rather than one of a library that it called."""
    frames = [(Path(f.f_code.co_filename), n) for f, n in traceback.walk_tb(error.__traceback__)]
    catcher = frames[0][0] if frames else None
    called = [
        (file, line)
        for file, line in frames
        if file != catcher and not file.is_relative_to(_CORE) and not file.name.startswith("<")
    ]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    own = [each for each in called if not any(map(each[0].is_relative_to, libraries))]
    # An installed agent is among the libraries. It is the first that was called.
    own = own or [each for each in called if each[0].is_relative_to(called[0][0].parent)]
    return f" ({own[-1][0].name}, line {own[-1][1]})" if own else ""
