from hypothesis import HealthCheck, settings

from tests.support.corpus import CORPUS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if not CORPUS.is_dir():
        items[:] = [item for item in items if not item.get_closest_marker("corpus")]
