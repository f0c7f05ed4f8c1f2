import pytest

from creator_store.limits import Limits
from creator_store.store import SqlStore


class Clock:
    now = 1.8e9

    def __call__(self):
        self.now += 1
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_store(database_url, clock):
    stores = []

    def connect(**limits):
        stores.append(SqlStore(database_url, Limits(**limits), clock))
        return stores[-1]

    yield connect
    for store in stores:
        store.database.close()
