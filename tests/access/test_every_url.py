"""Every route, as everyone, for reads and writes. A new route is walked without being listed anywhere."""

import io
import zipfile
from dataclasses import dataclass

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from notes.exchange.api.models import Token
from notes.exchange.api.tokens import issue_token
from readings.teams.access import Viewer
from readings.teams.addresses import HEADER
from readings.teams.models import Membership
from tests.access.world import MARKER, OPEN_TO_READERS, PUBLIC, Route, build_world, routes
from tests.support.making import make_user

# A search for the marker's beginning finds it, and a page that merely repeats the query does not give it away.
QUERY = {"q": MARKER[:6]}


@dataclass
class Visit:
    route: Route
    method: str
    status: int
    location: str
    content: bytes
    wrote: bool

    def __repr__(self):
        return f"{self.method} {self.route.name} → {self.status}"


def content_of(response):
    content = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return content


def walk(world, user):
    headers = {}
    if user:
        here = Viewer.of(user).library.pk
        headers = {"Authorization": f"Bearer {issue_token(user=user, name='walk', library_id=here)}", HEADER: str(here)}
    Token.objects.update(used_on=timezone.localdate())  # Its first use on a day would count as a write.
    client = Client(raise_request_exception=False, headers=headers)
    if user:
        client.force_login(user)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    visits = []
    for route in routes():
        for method in ("GET", "POST"):
            client.cookies.load(cookies)
            connection.queries_log.clear()
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                url = route.url(world)
                response = client.get(url, QUERY) if method == "GET" else client.post(url)
                content = content_of(response)
                transaction.set_rollback(True)
            wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
            visits.append(Visit(route, method, response.status_code, response.get("Location", ""), content, wrote))
    assert [visit for visit in visits if visit.status >= 500] == []
    return visits


def leaks(visits):
    return [visit for visit in visits if MARKER.encode() in visit.content]


def test_the_owner_reaches_every_object(owner, teammate):
    visits = walk(build_world(owner, teammate, shared=False), owner)
    reached = {visit.route for visit in visits if visit.status not in (403, 404, 405)}
    assert {visit.route.name for visit in visits if visit.route.names_an_object and visit.route not in reached} == set()
    assert len(leaks(visits)) > 3


def test_anonymous_is_sent_to_the_login(owner, teammate):
    visits = walk(build_world(owner, teammate, shared=True), None)
    let_in = [
        visit
        for visit in visits
        if visit.route.name not in PUBLIC
        and visit.status not in (401, 405)
        and not visit.location.startswith(reverse("account_login"))
    ]
    assert let_in == []
    assert leaks(visits) == []


@pytest.mark.parametrize("who", ["stranger", "removed"])
def test_outsiders_find_nothing_even_of_what_is_shared(owner, teammate, stranger, who):
    world = build_world(owner, teammate, shared=True)
    Membership.objects.filter(user=teammate, library=world.paper.library).delete()
    visits = walk(world, stranger if who == "stranger" else teammate)
    found = [v for v in visits if v.route.names_an_object and v.route.name not in PUBLIC]
    assert [visit for visit in found if visit.status not in (401, 404, 405) or visit.wrote] == []
    assert leaks(visits) == []


@pytest.mark.parametrize("role", ["owner", "member", "guest"])
def test_private_work_is_hidden_from_the_whole_library(owner, teammate, library, role):
    world = build_world(owner, teammate, shared=False)
    visits = walk(world, make_user("colleague", library, role))
    assert leaks(visits) == []
    of_the_reading = [visit for visit in visits if {"reading_id", "scope_id"} & set(visit.route.parameters)]
    assert [visit for visit in of_the_reading if visit.status not in (401, 404, 405)] == []


@pytest.mark.parametrize("role", ["member", "guest"])
def test_shared_work_can_be_read_but_not_changed(owner, teammate, library, role):
    world = build_world(owner, teammate, shared=True)
    visits = walk(world, make_user("colleague", library, role))
    assert leaks(visits) != []
    # Members look after the library's papers together; a guest changes nothing at all.
    common = {"paper_id", "file_id", "exhibit_id", "reference_id", "work_id", "tag_id", "merge_id"}
    common = common if role == "member" else set()
    writes = [
        visit
        for visit in visits
        if visit.method == "POST"
        and visit.route.name not in OPEN_TO_READERS | PUBLIC
        and {parameter for parameter in visit.route.parameters if parameter.endswith("_id")} - common
    ]
    assert [visit for visit in writes if visit.status not in (401, 403, 404, 405) or visit.wrote] == []
