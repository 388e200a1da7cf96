"""`site` is the built folder, and `pocket` a host that serves it under a sub-path."""

import pytest

from tests.pocket.device import device_on
from tests.pocket.hosting import Host, built_site
from tests.pocket.probe import probe_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def pocket(site):
    with Host(site) as host:
        yield host


@pytest.fixture(scope="session")
def bare_site(site, tmp_path_factory):
    return probe_site(site, tmp_path_factory.mktemp("bare"))


@pytest.fixture
def bare(bare_site):
    """A host of the site without its screens."""
    with Host(bare_site) as host:
        yield host


@pytest.fixture(scope="session")
def _device(browser, site):
    with device_on(browser, site) as found:
        yield found


@pytest.fixture
def device(_device):
    """A tablet whose Python is running already. Its tables are those of earlier tests."""
    found, faults = _device
    faults.clear()
    found.afresh()
    yield found
    assert faults == []
