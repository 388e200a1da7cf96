import pytest

from companion.store.tables import Store


@pytest.fixture
def reopen(home):
    """Opens the data folder afresh, as another process or a restart would."""
    opened = []

    def another():
        opened.append(Store(home / "tables.db"))
        return opened[-1]

    yield another
    for store in opened:
        store.database.close()


@pytest.fixture
def store(reopen):
    return reopen()
