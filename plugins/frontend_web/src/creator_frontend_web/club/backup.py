"""A backup, for the owner to download."""

import functools
import tempfile
import time
from contextlib import ExitStack
from typing import IO

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from creator_core import tr
from creator_frontend_web.serving.routes import Download, Routes
from creator_frontend_web.serving.visit import Visit
from creator_store.backup.folder import Folder
from creator_store.backup.saving import save
from creator_store.errors import UnavailableError

_BYTES_AT_ONCE = 2**18

routes = Routes()


class _Streamed(Download):
    """A file on the disk, which is closed once it is sent."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(b"", name, "application/zip")
        self.headers.update({"Content-Length": str(file.tell()), "Cache-Control": "no-store"})
        self._file = file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._file as file:
            file.seek(0)
            pieces = iter(functools.partial(file.read, _BYTES_AT_ONCE), b"")
            await StreamingResponse(pieces, headers=self.headers)(scope, receive, send)


@routes.get("/club/backup")
def backup(visit: Visit) -> Download:
    """The owner's. The file that `creator backup` makes, and `creator restore` takes."""
    visit.owner()
    database = visit.site.store.database
    try:
        with ExitStack() as unless_whole:
            # Whole before any is sent, so that a failure is never taken for a backup.
            file = unless_whole.enter_context(tempfile.TemporaryFile())
            save(database, Folder(database), file)
            unless_whole.pop_all()
    except OSError as error:
        raise UnavailableError(tr("The backup cannot be made: {cause}.", cause=error)) from error
    return _Streamed(file, time.strftime("creator-backup-%Y-%m-%d.zip"))
