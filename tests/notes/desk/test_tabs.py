import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from notes.evidence.results.actions import create_table
from notes.evidence.results.grid import blank
from notes.passes.reading.models import SCRATCHPAD
from notes.writing.free_notes.actions import create_note
from readings.teams.access import Viewer
from readings.teams.models import Scope
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write

PANEL_ONLY = {"X-Panel": "1"}


def addresses(reading):
    table = create_table(reading=reading, grid=blank())
    others = [reverse(name, args=[reading.pk]) for name in ("desk:summary", "desk:notes")]
    return [*map(reading.desk_url, (1, 2, 3)), *others, table.get_absolute_url()]


def test_each_tab_is_a_whole_desk_and_a_panel_by_itself(as_owner, owner):
    for address in addresses(make_reading(owner, make_paper_with_pdf(owner))):
        whole, panel = as_owner.get(address), as_owner.get(address, headers=PANEL_ONLY)
        assert 'id="viewer"' in whole.text
        assert 'id="viewer"' not in panel.text
        assert f'data-url="{address}"' in panel.text
        assert "csrftoken" in whole.cookies
        assert "X-Panel" in panel["Vary"]


def test_the_panels_of_one_desk_share_no_id(as_owner, owner):
    first, *others = addresses(make_reading(owner, make_paper_with_pdf(owner)))
    html = as_owner.get(first).text + "".join(as_owner.get(each, headers=PANEL_ONLY).text for each in others)
    ids = re.findall(r'\sid="([^"]+)"', html)
    assert {each for each in ids if ids.count(each) > 1} == set()


def test_a_tables_short_address_leads_to_its_own_desk_alone(as_owner, owner):
    table = create_table(reading=make_reading(owner), grid=blank())
    assert as_owner.get(f"/results/{table.pk}/").url == table.get_absolute_url()
    other = make_reading(owner, make_paper(owner, "Another"))
    assert as_owner.get(reverse("desk:table", args=[other.pk, table.pk])).status_code == 404


def test_the_notes_on_offer_are_those_that_the_reader_may_see(as_owner, owner, viewer, teammate):
    reading = make_reading(owner)
    create_note(viewer=viewer, title="Norms <b>compared</b>")
    hidden = create_note(viewer=Viewer.of(teammate), title="Norms in private")
    choices = reverse("desk:note_choices", args=[reading.pk])
    page = as_owner.get(choices, {"words": "norms"}).text
    assert "Norms &lt;b&gt;compared" in page
    assert "in private" not in page
    assert "Create the note “norms”" in page
    assert "Create" not in as_owner.get(choices, {"words": " norms <B>compared</b>"}).text
    assert as_owner.get(reverse("desk:notes", args=[reading.pk, hidden.pk])).status_code == 404


@pytest.mark.parametrize(("who", "status"), [("teammate", 204), ("guest", 403)])
def test_a_member_creates_a_note_of_their_own_at_any_desk(request, client_of, owner, who, status):
    user, reading = request.getfixturevalue(who), make_reading(owner, shared=True)
    address = reverse("free_notes:new", query={"from": reading.pk})
    assert client_of(user).post(address, {"title": "Mine"}, headers={"HX-Request": "true"}).status_code == status
    assert Scope.objects.filter(title="Mine", author=user, shared=False).exists() == (status == 204)


def test_the_scratchpad_is_searched_and_exported(as_owner, owner):
    reading = make_reading(owner)
    write(reading.scope, SCRATCHPAD, "Try it on quaternions.")
    found = as_owner.get(reverse("search:search"), {"q": "quaternions"}).text
    assert reverse("desk:notes", args=[reading.pk]) in found
    with ZipFile(BytesIO(as_owner.get(reverse("exports:markdown")).getvalue())) as vault:
        assert any(b"## Notes\n\nTry it on quaternions." in vault.read(name) for name in vault.namelist())


def test_a_paper_without_authors_has_no_dot_before_its_year(as_owner, owner):
    reading = make_reading(owner, make_paper(owner, authors=[], year=2020))
    assert '<p class="muted">2020</p>' in as_owner.get(reading.desk_url()).text
