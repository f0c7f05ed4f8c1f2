"""The store that a plugin's page is handed once, and uses for all its visitors."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import creator_core as cc
from creator_frontend_web.serving.clients import Client
from creator_frontend_web.serving.site import Site
from creator_store.errors import PageStoreError
from creator_store.page_store import SqlPageStore

asking: ContextVar[tuple[Client, Future[None] | None]] = ContextVar(
    "asking", default=(Client(None, ""), None)
)
"""Whom a page's thread serves, and what is done once they have gone. The page passes neither on."""


@dataclass(frozen=True)
class VisitedPageStore:
    """A `cc.PageStore`. Each refusal is a `PageStoreError`, so that the visitor is told of it."""

    site: Site
    page_id: str

    def get(self, key: str) -> cc.PageEntry | None:
        """As `cc.PageStore.get`."""
        with self._store() as store:
            return store.get(key)

    def put(self, key: str, value: Any, expected_revision: int) -> bool:
        """A new entry counts as the asker's."""
        with self._store() as store:
            return store.put(key, value, expected_revision)

    def delete(self, key: str, expected_revision: int | None = None) -> bool:
        """As `cc.PageStore.delete`."""
        with self._store() as store:
            return store.delete(key, expected_revision)

    def wait(self, key: str, revision: int, timeout: float) -> bool:
        """It ends early if the asker goes."""
        client, gone = asking.get()
        with self._store() as store, self.site.waiting_threads.held(client):
            return store.wait(key, revision, timeout, gone)

    @contextmanager
    def _store(self) -> Iterator[SqlPageStore]:
        try:
            yield self.site.store.for_page(self.page_id, asking.get()[0].player or "")
        except cc.CreatorError as error:
            raise PageStoreError(str(error)) from error
