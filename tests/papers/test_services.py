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
