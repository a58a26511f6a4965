"""One cast for all tests: a library's owner, member and guest, and a stranger with a library of their own."""

from functools import partial

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from readings.teams.access import Viewer
from tests.support import backends
from tests.support.children import run_once
from tests.support.making import make_user
from tests.support.processes import migrated_folder, threepass
from tests.support.services import running_services


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path_factory, request):
    if "db" in request.fixturenames or "transactional_db" in request.fixturenames:
        settings.MEDIA_ROOT = tmp_path_factory.mktemp("files")


@pytest.fixture(autouse=True)
def files_are_read_once(monkeypatch, request):
    if any(map(request.node.get_closest_marker, ("database", "corpus"))):
        for module in ("readings.pdf.child", "readings.latex", "readings.maths"):
            monkeypatch.setattr(f"{module}.run_job", run_once)


@pytest.fixture
def owner(db):
    return make_user("owner")


@pytest.fixture
def viewer(owner):
    return Viewer.of(owner)


@pytest.fixture
def library(viewer):
    return viewer.library


@pytest.fixture
def teammate(library):
    return make_user("teammate", library)


@pytest.fixture
def guest(library):
    return make_user("guest", library, role="guest")


@pytest.fixture
def stranger(db):
    return make_user("stranger")


@pytest.fixture
def client_of(db):
    def signed_in(user):
        client, viewer = Client(), Viewer.of(user)
        client.force_login(user)
        if viewer.has_several_libraries:  # Its writes then have to name one, as a page's do.
            client.post = partial(client.post, HTTP_X_LIBRARY=str(viewer.library.pk))
        return client

    return signed_in


@pytest.fixture
def as_owner(client_of, owner):
    return client_of(owner)


@pytest.fixture
def data_folder(tmp_path):
    """A migrated data folder for real `threepass` processes."""
    return migrated_folder(tmp_path / "data")


@pytest.fixture(scope="session")
def postgresql():
    """Tests that use it are marked `needs("initdb")`."""
    with backends.postgresql() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_template(postgresql, tmp_path_factory):
    url = postgresql.new_database()
    threepass("migrate", data=tmp_path_factory.mktemp("template"), THREEPASS_DATABASE_URL=url)
    return url.rpartition("/")[2]


@pytest.fixture
def on_postgresql(postgresql, migrated_template):
    """The setting that puts real `threepass` processes on a migrated PostgreSQL database of their own."""
    return {"THREEPASS_DATABASE_URL": postgresql.new_database(migrated_template)}


@pytest.fixture
def count_queries(db):
    def count(client, url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    return count


@pytest.fixture
def services(settings, db):
    """The outside services on loopback, which the product calls with no pause between requests."""
    cache.clear()  # Its table is not emptied between tests, and holds the services' pauses.
    with running_services() as running:
        settings.ARXIV_URL = settings.CROSSREF_URL = settings.DATACITE_URL = running.url
        settings.DOI_URL = f"{running.url}/doi"
        settings.OFFLINE, settings.SECONDS_BETWEEN_REQUESTS = False, dict.fromkeys(settings.SECONDS_BETWEEN_REQUESTS, 0)
        yield running
