"""`site` is the built folder, and `pocket` a host that serves it under a sub-path."""

import pytest

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.pocket.hosting import Host, built_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def pocket(site):
    with Host(site) as host:
        yield host
