"""The short form of benchmarks.faults. Each scenario asserts for itself that nothing was lost."""

import pytest

from benchmarks.faults import kills, outages


def test_a_server_that_is_killed_loses_no_save_and_finishes_its_import(tmp_path):
    assert kills.killed_again_and_again(tmp_path, kills=2).startswith("2 kills")


@pytest.mark.needs("initdb")
def test_a_restart_of_postgresql_is_told_and_survived(tmp_path, postgresql, on_postgresql):
    said = outages.postgresql_restarts(tmp_path, postgresql, on_postgresql["THREEPASS_DATABASE_URL"])
    assert "cannot use its database" in said
