"""Every route, for someone whose other tab has switched to another library. A new route is walked unlisted."""

from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve

from readings.teams import addresses, homes
from readings.teams.libraries import create_library
from readings.teams.models import Library
from tests.access.world import MARKER, PUBLIC, build_world, routes

# The only library-wide routes that may be posted to without a library, because they change none.
OF_THE_ACCOUNT = {"account_change_password", "teams:account", "teams:libraries", "teams:create", "inbox:read_all"}


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.library, self.values, self.posting_forms, self.form_libraries = None, [], 0, []
        if not response.streaming and response["Content-Type"].startswith("text/html"):
            self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.library = attributes.get("data-library", self.library)
        self.values += [(name, value) for name, value in attrs if value and value.startswith("/")]
        self.posting_forms += tag == "form" and attributes.get("method") == "post"
        if attributes.get("name") == addresses.FIELD:
            self.form_libraries.append(attributes["value"])


def is_library_wide(address):
    """Found apart from the product's own list."""
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return False
    return not match.kwargs and getattr(match.func, "login_required", True)


@pytest.fixture
def world(owner, teammate):
    return build_world(owner, teammate, shared=True)


@pytest.fixture
def send(world, owner):
    """Sends a request as the owner, and takes back what it wrote."""
    client = Client()
    client.force_login(owner)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}

    def send(method, url, **options):
        client.cookies.load(cookies)
        connection.queries_log.clear()
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = getattr(client, method)(url, {"q": MARKER, "title": "Title", "items": "1706.03762"}, **options)
            response.queries = [query["sql"] for query in queries]
            transaction.set_rollback(True)
        response.wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in response.queries)
        return response

    return send


def pages_routes():
    return [route for route in routes() if route.name not in PUBLIC and not route.name.startswith("api:")]


def test_every_page_form_link_and_redirect_stays_in_its_library(world, owner, library, send):
    create_library(user=owner, name="Lab")
    prefix, strays, whole_pages, carried = f"/in/{addresses.key_of(library.pk)}/", [], 0, 0
    for route in pages_routes():
        # An object's address names no library, and here its request even names the wrong one.
        url = route.url(world) if route.parameters else prefix + route.url(world)[1:]
        headers = {addresses.HEADER: str(owner.current_library_id)}
        for method in ("get", "post"):
            if route.parameters and not route.names_an_object:
                continue
            response = send(method, url, headers=headers)
            page = Page(response)
            if route.name in ("revoke_token", "teams:delete", "teams:leave"):  # These are in no library, or end it.
                continue
            values = [
                *page.values,
                *((name, response[name]) for name in ("Location", "HX-Redirect") if name in response),
            ]
            # JavaScript sends the header to those in data- attributes.
            astray = [pair for pair in values if is_library_wide(pair[1]) and not pair[0].startswith("data-")]
            astray += [pair for pair in values if pair[1].startswith("/in/") and not pair[1].startswith(prefix)]
            astray += [named for named in [page.library, *page.form_libraries] if named not in (None, str(library.pk))]
            if len(page.form_libraries) < page.posting_forms:
                astray.append("a form with no library")
            strays += [(method, route.name, stray) for stray in astray]
            whole_pages += bool(page.library)
            carried += sum(value.startswith(prefix) for _, value in values)
    assert strays == []
    assert whole_pages > 40
    assert carried > 400


def test_every_route_with_an_object_finds_its_library(world, library):
    """If this fails, name the parameter after its model, or add it to homes.MODEL_OF."""
    lost = []
    for route in pages_routes():
        if route.names_an_object and route.name != "revoke_token":
            home = homes.home_of({parameter: world.values[parameter] for parameter in route.parameters})
            if home is None or Library.objects.filter(pk=home).first() != library:
                lost.append(route.name)
    assert lost == []


def test_no_write_lands_in_a_library_that_it_does_not_name(world, owner, send):
    create_library(user=owner, name="Lab")
    wide = [route for route in pages_routes() if not route.parameters and route.name not in OF_THE_ACCOUNT]
    answers = {route.name: send("post", route.url(world)) for route in wide}
    assert {"adding:add", "free_notes:new", "desk:bulk"} < set(answers)
    assert [name for name, answer in answers.items() if answer.wrote or "does not say which" not in answer.text] == []


def test_no_write_that_names_a_library_of_others_is_sent_elsewhere(world, stranger, send):
    headers = {addresses.HEADER: str(stranger.memberships.get().library_id)}
    tried = [route for route in pages_routes() if route.name not in OF_THE_ACCOUNT | {"revoke_token", "teams:switch"}]
    answers = {route.name: send("post", route.url(world), headers=headers) for route in tried}
    assert [name for name, answer in answers.items() if answer.wrote or answer.status_code != 404] == []


def test_one_library_shows_in_no_address_and_a_second_costs_no_query(world, owner, library, send):
    def get_all():
        headers = {addresses.HEADER: str(library.pk)}
        return {route.name: send("get", route.url(world), headers=headers) for route in pages_routes()}

    with_one = get_all()
    values = [value for answer in with_one.values() for _, value in Page(answer).values]
    values += [answer.get("Location", "") for answer in with_one.values()]
    assert [value for value in values if value.startswith("/in/")] == []
    create_library(user=owner, name="Lab")
    dearer = [name for name, answer in get_all().items() if len(answer.queries) > len(with_one[name].queries)]
    assert dearer == []
