"""Which library a request stands in, and how the answer carries it."""

import random
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from notes.writing.free_notes.actions import create_note
from readings.teams import addresses
from readings.teams.libraries import create_library
from readings.teams.models import Membership, Scope
from tests.support.making import PASSWORD, make_paper

BROWSER = {"Accept": "text/html,*/*"}


@pytest.fixture
def lab(as_owner, owner, library):
    """Made, and so switched to, after the owner has signed in."""
    return create_library(user=owner, name="Lab")


def at(library, path="/"):
    return f"/in/{addresses.key_of(library.pk)}{path}"


def stands_in(response):
    return response.wsgi_request.viewer.library


@pytest.mark.parametrize("named_by", ["address", "field", "header"])
def test_a_note_lands_in_the_library_that_its_request_names(as_owner, library, lab, named_by):
    as_owner.post(
        at(library, "/notes/new/") if named_by == "address" else "/notes/new/",
        {"title": "Mine"} | ({addresses.FIELD: library.pk} if named_by == "field" else {}),
        headers={addresses.HEADER: str(library.pk)} if named_by == "header" else {},
    )
    assert Scope.objects.get().library == library


def test_a_write_need_not_name_the_only_library(as_owner, library):
    assert as_owner.post("/notes/new/", {"title": "Mine"}).status_code == 302
    assert Scope.objects.get().library == library


def test_a_bare_address_opens_in_the_last_choice_and_a_browser_is_told_which(as_owner, library, lab):
    assert stands_in(as_owner.get("/notes/")) == lab
    assert as_owner.get("/notes/?words=a%26b", headers=BROWSER).url == at(lab, "/notes/?words=a%26b")
    assert as_owner.post(reverse("teams:switch", args=[library.pk])).url == at(library)
    assert as_owner.get("/", headers=BROWSER | {"Referer": "https://example.org/"}).url == at(library)
    assert stands_in(as_owner.get(at(lab), headers=BROWSER)) == lab
    assert as_owner.get("/", headers=BROWSER).url == at(library)


@pytest.mark.parametrize("continued", [{"Referer": "http://testserver/notes/"}, {"Cache-Control": "max-age=0"}])
def test_a_page_from_before_the_second_library_stays_in_the_first(as_owner, library, lab, continued):
    assert as_owner.get("/notes/new/", headers=BROWSER | continued).url == at(library, "/notes/new/")


def test_with_one_library_a_prefix_is_dropped(as_owner, library):
    assert as_owner.get(at(library, "/notes/"), headers=BROWSER).url == "/notes/"


def test_an_address_keeps_its_library_through_the_login_and_a_missing_slash(library, lab):
    client = Client()
    login = client.get(at(library, "/notes/")).url
    assert client.post(login, {"login": "owner", "password": PASSWORD}).url == at(library, "/notes/")
    assert client.get(at(library, "/notes")).url == at(library, "/notes/")
    assert client.get(at(library, ""), headers=BROWSER).url == at(library)
    assert Client().post("/accounts/login/", {"login": "owner", "password": PASSWORD}).url == at(lab)


def test_only_library_wide_routes_take_a_prefix(as_owner, owner, library):
    paths = [make_paper(owner).get_absolute_url(), "/api/notes", "/health", "//example.org/"]
    assert {as_owner.get(at(library, path), headers=BROWSER).status_code for path in paths} == {404}


def test_a_page_about_an_object_in_its_query_stands_with_it(as_owner, owner, viewer, library):
    paper, note = make_paper(owner), create_note(viewer=viewer, title="Origin")
    create_library(user=owner, name="Lab")
    for address in (f"/export/?paper={paper.pk}", f"/survey/?paper={paper.pk}", f"/notes/new/?from={note.pk}"):
        assert as_owner.get(address, headers=BROWSER).url == at(library, address)


def test_an_id_that_no_row_can_have_is_not_found(as_owner, lab):
    assert as_owner.get(reverse("inbox:open", args=[10**30])).status_code == 404


def test_a_former_member_is_refused_but_can_still_switch_and_sign_out(client_of, teammate, library):
    client = client_of(teammate)
    Membership.objects.filter(user=teammate, library=library).delete()
    refused = client.post(at(library, "/notes/new/"), {"title": "For the lab"}, headers={"HX-Request": "true"})
    assert refused.text == "Nothing was changed. That page belongs to a library that you are not in."
    assert not Scope.objects.exists()
    shown = client.get(at(library), headers=BROWSER)
    assert (shown.status_code, library.name in shown.text) == (404, False)
    assert client.get(at(library, "/account/"), headers=BROWSER).url == "/account/"
    assert client.post(reverse("teams:switch", args=[teammate.memberships.get().library_id])).url == "/"
    assert client.post("/accounts/logout/").url == reverse("account_login")


def test_leaving_leads_to_a_library_that_is_left(client, teammate, library):
    other = create_library(user=teammate, name="Course")
    client.force_login(teammate)
    assert client.post(reverse("teams:leave", args=[library.pk])).url == at(other, "/libraries/")


def test_an_address_in_a_text_or_a_value_stays_as_it_was_typed():
    chance, pk = random.Random(0), uuid4()
    bits = ['href="/"', ' action="/notes/?a"', "<a ", ">", '"', " ", "\n", "=", "/notes/", "é", '<a href="/">']
    for _ in range(300):
        typed = "".join(chance.choices(bits, k=6))
        as_code = escape(typed).replace("&quot;", '"')  # Rendered Markdown leaves quotation marks alone.
        html = f'<input value="/" title="{escape(typed)}"><code>{as_code}</code><a title="a > b"\n href="%s/#top">'
        expected = (html % f"/in/{addresses.key_of(pk)}").encode()
        assert addresses.with_addresses_in(pk, (html % "").encode()) == expected
