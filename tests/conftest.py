"""What holds for every test: a scratch data folder, and quick, repeatable properties."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.chromium import browser, new_page  # noqa: F401

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keeps fixtures that outlive one test out of the real data folder too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRONTLINE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's own, empty FRONTLINE_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FRONTLINE_HOME", str(folder))
    return folder
