import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.corpus import CORPUS

pytest_plugins = ["tests.support.fixtures", "tests.support.network", "tests.support.browser"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Else the collector would keep walking all of Django and thousands of tests.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    if not CORPUS.is_dir():
        items[:] = [item for item in items if not item.get_closest_marker("corpus")]
