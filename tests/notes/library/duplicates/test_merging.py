import pytest
from django.urls import reverse

from notes.library.duplicates.finding import duplicates_in, duplicates_of
from notes.passes.checklists.actions import name_exhibit
from notes.passes.reading.actions import decide
from notes.passes.reading.models import Reading
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Link
from readings.papers.intake.new_papers import add_records
from readings.sources.record import Record
from tests.support.making import give_pdf, make_paper, make_reading

TITLE = "Gated Units Revisited"


@pytest.fixture
def twins(owner):
    return make_paper(owner, TITLE, doi="10.1234/a", year=2021), make_paper(owner, TITLE, arxiv_id="2001.00001")


@pytest.mark.parametrize(
    ("first", "second", "one"),
    [
        ({"arxiv_id": "2001.00001"}, {"arxiv_id": "2001.00001", "title": "Renamed"}, True),
        ({"doi": "10.1234/a"}, {"doi": "10.1234/a", "year": 1999}, True),
        ({}, {"title": "GATED units: revisited!", "authors": ("F. Author",)}, True),
        ({"doi": "10.1234/a"}, {"doi": "10.1234/b"}, False),
        ({"arxiv_id": "2001.00001"}, {"doi": "10.1234/a"}, False),
        ({}, {"year": 2021}, False),
    ],
)
def test_when_two_records_are_one_paper(viewer, first, second, one):
    usual = {"title": TITLE, "authors": ("First Author",), "year": 2020}
    papers = [add_records(viewer=viewer, records=[Record(**usual | given)])[0].paper for given in (first, second)]
    assert (papers[0] == papers[1]) is one


def test_likely_duplicates_are_offered_until_they_are_told_apart(twins, owner, as_owner, library):
    make_paper(owner, TITLE, ["Someone Else"])
    make_paper(owner, f"{TITLE} 2")
    assert duplicates_in(library.pk) == [twins]
    assert "may be the same paper" in as_owner.get(reverse("desk:paper_sections", args=[twins[0].pk])).text
    as_owner.post(reverse("duplicates:keep_apart", args=[twins[0].pk]), {"other": twins[1].pk})
    assert duplicates_in(library.pk) == duplicates_of(twins[1]) == []


def test_a_merge_keeps_every_reading_link_and_file(twins, owner, teammate, viewer, as_owner):
    kept, merged = twins
    file = give_pdf(merged)
    shallow, deep = (make_reading(owner, paper, sentence="Words.") for paper in twins)
    decide(reading=deep, number=1, decision="enough")
    theirs = make_reading(teammate, merged, sentence="Private.")
    checklist = name_exhibit(reading=theirs, kind="table", label="1")
    create_note(viewer=viewer, title="Topic", body="[[2001.00001]]")

    as_owner.post(reverse("duplicates:merge", args=[kept.pk]), {"other": merged.pk})
    kept.refresh_from_db()
    checklist.refresh_from_db()
    assert (kept.arxiv_id, kept.doi, kept.file, checklist.exhibit.paper) == ("2001.00001", "10.1234/a", file, kept)
    readings = Reading.objects.filter(paper=kept).values_list("pk", "active")
    assert dict(readings) == {shallow.pk: False, deep.pk: True, theirs.pk: True}
    assert Link.objects.get().paper == kept
    assert as_owner.get(merged.get_absolute_url()).url == kept.get_absolute_url()
