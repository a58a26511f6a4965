"""A pytest plugin that decides which tests can run here, and never lets one drop out quietly.

A test that needs another program says so: `@pytest.mark.needs("pandoc")`. Where the program is missing the test is left
out and the summary says why. With CI set, a missing program or a skipped test is a failure.
"""

import os
import shutil
from collections import Counter
from pathlib import Path

import pytest

IN_CI = bool(os.environ.get("CI"))
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
LEFT_OUT = pytest.StashKey[Counter]()


def find(program):
    """Debian keeps PostgreSQL's server programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(program, ...): runs only where these programs are installed")
    config.addinivalue_line("markers", "database: uses the test database; set automatically")
    config.stash[LEFT_OUT] = Counter()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    kept, dropped = [], []
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES.intersection(item.fixturenames):
            item.add_marker("database")
        missing = [name for marker in item.iter_markers("needs") for name in marker.args if not find(name)]
        if missing and not IN_CI:
            config.stash[LEFT_OUT].update(missing)
            dropped.append(item)
        else:
            kept.append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips((yield))


def _without_skips(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {report.longrepr[-1]}"
    return report


def pytest_terminal_summary(terminalreporter, config):
    for program, count in config.stash[LEFT_OUT].items():
        terminalreporter.write_sep("!", f"{count} tests were NOT RUN: {program} is not installed", yellow=True)
