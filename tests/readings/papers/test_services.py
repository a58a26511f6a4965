import subprocess

import pytest

from tests.support.processes import THREEPASS, environment, threepass
from tests.support.services import running_services

SEARCH = """
from readings.papers.services import calling
from readings.sources.arxiv import search
with calling("arXiv") as service:
    search(service, "gates")
"""


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.needs("initdb"))])
def test_processes_that_ask_arxiv_at_once_keep_three_seconds_apart(data_folder, database, request):
    settings = request.getfixturevalue("on_postgresql") if database == "postgresql" else {}
    threepass("clearsessions", data=data_folder, **settings)
    with running_services() as services:
        online = environment(data_folder, THREEPASS_OFFLINE=None, THREEPASS_ARXIV_URL=services.url, **settings)
        askers = [subprocess.Popen([*THREEPASS, "shell", "--command", SEARCH], env=online) for _ in range(2)]
        assert [asker.wait() for asker in askers] == [0, 0]
    first, second = services.arrivals
    assert second - first >= 3


def test_a_pause_outlasts_its_process_and_the_command_ends(data_folder):
    threepass("createsuperuser", "--no-input", "--username", "owner", "--email", "owner@example.org", data=data_folder)
    with running_services() as services:
        services.headers["Retry-After"] = "900"
        services.fail("406")
        online = {"THREEPASS_OFFLINE": None, "THREEPASS_ARXIV_URL": services.url}
        for arxiv_id in ("2101.00001", "2101.00002"):
            added = threepass("add", arxiv_id, "1810.0480", data=data_folder, check=False, **online)
            assert f"{arxiv_id}: arXiv is busy" in added.stderr
            assert "Did you mean 1810.04800" in added.stderr
    assert len(services.requests) == 1
