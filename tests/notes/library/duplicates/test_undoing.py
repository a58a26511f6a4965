"""What a merge keeps, and what its undo gives back, case by case."""

import io
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from notes.exchange.adding.actions import add_upload
from notes.exchange.exports import bibtex
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.files import open_importable
from notes.library.duplicates.finding import are_apart, keep_apart
from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from notes.library.references.follow import follow
from notes.library.references.models import Lookup
from notes.library.search.queries import inside_pdfs, matching_papers, read_query
from notes.passes.checklists.actions import name_exhibit
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from notes.passes.reading.actions import decide, make_active, set_reading_trashed, spend_time
from notes.passes.reading.models import Reading
from notes.passes.reading.reading_list import Intent
from notes.team.meetings.queries import readings_of
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Link
from readings.index.models import Entry
from readings.papers.actions import choose_file
from readings.papers.corrections import correct_details
from readings.papers.intake.new_papers import add_records
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from readings.sources.record import Record
from readings.teams.access import Viewer
from tests.notes.exchange.backups.everything import everything
from tests.support.citing import cite, cited_papers, entry
from tests.support.making import give_pdf, make_paper, make_reading, work_off, write
from tests.support.pdfs import AUTHORS, paper_pdf

TITLE = "Gates Help Small Networks Learn"

pytestmark = pytest.mark.usefixtures("quick_extraction")


@pytest.fixture
def article(owner):
    return make_paper(owner, TITLE, AUTHORS, doi="10.1234/article", cite_key="article", venue="A Journal")


@pytest.fixture
def preprint(owner):
    identifiers = {"doi": "10.1101/preprint", "arxiv_id": "2001.00001"}
    return make_paper(owner, "Notes on Gating Tiny Models", AUTHORS, cite_key="preprint", **identifiers)


@pytest.fixture
def merge(owner, article, preprint):
    def merged_now():
        merge_papers(kept=article, merged=preprint, by=owner)
        run_until_idle()
        article.refresh_from_db()

    return merged_now


def undo(*papers):
    undo_merge(merge=Merge.objects.filter(undone=False).latest("at"))
    run_until_idle()
    for paper in papers:
        paper.refresh_from_db()


def test_highlights_and_the_other_pdf_stay_in_the_search(owner, viewer, article, preprint, merge):
    give_pdf(article)
    file = give_pdf(preprint, paper_pdf(body="quince"))
    add_highlight(reading=make_reading(owner, preprint), kind="doubt", place=Place(quote="A rowan appears."))
    merge()
    assert matching_papers(viewer, "rowan") == matching_papers(viewer, "quince") == [article]
    [hit] = inside_pdfs(viewer, read_query("quince"), slice(5)).hits[0].pages
    assert hit.url.startswith(f"{reverse('papers:pdf', args=[file.pk])}#page=1")
    undo()
    assert matching_papers(viewer, "rowan") == matching_papers(viewer, "quince") == [preprint]


@pytest.mark.parametrize("blank_is_kept", [True, False])
def test_a_written_reading_wins_over_a_blank_one(owner, article, preprint, merge, blank_is_kept):
    blank = make_reading(owner, article if blank_is_kept else preprint)
    spend_time(reading=blank, number=1, seconds=30)
    decide(reading=blank, number=1, decision="enough")
    written = make_reading(owner, preprint if blank_is_kept else article, sentence="Words.")
    merge()
    assert dict(Reading.objects.values_list("pk", "active")) == {written.pk: True, blank.pk: False}


def test_keys_titles_and_identifiers_of_both_lead_to_the_kept_paper(owner, viewer, as_owner, article, merge):
    merge()
    assert (article.cite_keys, article.arxiv_id, article.doi) == (
        ["article", "preprint"],
        "2001.00001",
        "10.1234/article",
    )
    assert add_records(viewer=viewer, records=[Record(doi="10.1101/preprint")])[0].paper == article
    by_doi, by_title = make_paper(owner, "One"), make_paper(owner, "Another")
    cite(by_doi, entry("Misread", AUTHORS, doi="10.1101/preprint"))
    cite(by_title, entry("Notes on Gating Tiny Models", AUTHORS))
    assert cited_papers(by_doi) == cited_papers(by_title) == {article}
    create_note(viewer=viewer, title="Topic", body="[[@preprint]] [[10.1101/preprint]] [[Notes on Gating Tiny Models]]")
    assert [link.paper for link in Link.objects.all()] == [article] * 3
    Merge.objects.update(at=timezone.now() - timedelta(days=30))
    page = as_owner.get(reverse("desk:paper_sections", args=[article.pk])).text
    assert "doi.org/10.1101/preprint" in page
    assert "Undo the merge" in page
    assert "preprint" in as_owner.get(reverse("exports:bibtex")).getvalue().decode()

    undo(article)
    preprint = Paper.objects.get(cite_key="preprint", merged_into=None)
    assert (article.cite_keys, article.arxiv_id) == (["article"], "")
    assert cited_papers(by_doi) == cited_papers(by_title) == {link.paper for link in Link.objects.all()} == {preprint}


@pytest.mark.parametrize("route", ["graph:survey", "comparison:compare", "exports:choose", "exports:json"])
def test_an_address_that_names_the_merged_paper_shows_the_kept_one(owner, as_owner, preprint, merge, route):
    other = make_paper(owner, "Another")
    merge()
    content = as_owner.get(reverse(route), {"paper": [preprint.pk, other.pk]})
    if route == "graph:survey":
        assert {row.name for row in content.context["papers"]} == {TITLE, "Another"}
    elif route == "comparison:compare":
        assert [column.paper.title for column, _ in content.context["heads"]] == [TITLE, "Another"]
    elif route == "exports:choose":
        assert "2 papers" in content.text
    else:
        assert TITLE in content.getvalue().decode()


def test_what_a_reader_corrected_since_stays(article, preprint, merge):
    correct_details(paper=preprint, changes={"year": 2018, "pages": "1-9"})
    merge()
    correct_details(paper=article, changes={"year": 2021, "venue": "Another Journal", "cite_key": "preprint"})
    undo(article, preprint)
    assert (article.year, article.venue, article.pages, article.cite_key) == (2021, "Another Journal", "", "preprint")
    assert (preprint.year, preprint.pages, "pages" in article.corrected) == (2018, "1-9", False)
    assert preprint.cite_key not in ("", *article.cite_keys)


def test_a_reading_takes_along_what_it_said_of_the_other_pdf(owner, article, preprint, merge):
    ours = give_pdf(article)
    give_pdf(preprint, paper_pdf(body="quince"))
    reading = make_reading(owner, preprint, sentence="Words.")
    merge()
    reading.refresh_from_db()
    highlight = add_highlight(reading=reading, kind="doubt", place=Place(quote="Gates", file=ours.pk))
    checklist = name_exhibit(reading=reading, kind="table", label="1")
    undo(reading, highlight, checklist, preprint)
    assert reading.paper == highlight.file.paper == checklist.exhibit.paper == preprint
    assert highlight.file.sha256 == checklist.exhibit.file.sha256 == ours.sha256 != preprint.file.sha256


def test_each_paper_reads_its_own_pdf_again(article, preprint, merge):
    ours = give_pdf(article)
    theirs = give_pdf(preprint, paper_pdf(references=["Jane Doe. Gates of old. In Proceedings of ICML, 2015."] * 3))
    cited = {reference.title for reference in article.references.all()}
    merge()
    theirs.refresh_from_db()
    choose_file(file=theirs)
    run_until_idle()
    undo(article, preprint)
    assert (article.file, preprint.file) == (ours, theirs)
    assert set(article.exhibits.values_list("file", "hidden")) == {(ours.pk, False)}
    assert {reference.title for reference in article.references.all()} == cited
    assert {reference.title for reference in preprint.references.all()} == {"Gates of old"}


@pytest.mark.parametrize("since", ["turned to the other", "trashed the other", "began anew"])
def test_each_reader_has_one_reading_to_go_on_with(owner, article, preprint, since):
    lesser = make_reading(owner, article, **({} if since == "began anew" else {"sentence": "Words."}))
    better = make_reading(owner, preprint, sentence="Words.", doubts="More.")
    # A job's merge deletes the reading that was not begun.
    merge_papers(kept=article, merged=preprint, by=None if since == "began anew" else owner)
    better.refresh_from_db()
    if since == "turned to the other":
        make_active(reading=lesser)
    elif since == "trashed the other":
        set_reading_trashed(reading=lesser, trashed=True)
    else:
        set_reading_trashed(reading=better, trashed=True)
        lesser = make_reading(owner, article, sentence="Anew.")
    undo()
    listed = {"turned to the other": {lesser, better}, "trashed the other": {better}, "began anew": {lesser}}[since]
    assert set(Reading.objects.filter(listed=True)) == set(Reading.objects.filter(active=True)) == listed
    assert owner.scopes.count() == 2


def test_merging_and_undoing_can_each_be_sent_twice(as_owner, article, preprint):
    for _ in range(2):
        page = as_owner.post(reverse("duplicates:merge", args=[article.pk]), {"other": preprint.pk}, follow=True)
        assert "toast error" not in page.text
    first = reverse("duplicates:undo_merge", args=[article.pk, Merge.objects.get().pk])
    for _ in range(2):
        assert "a paper of its own again" in as_owner.post(first, follow=True).text
    as_owner.post(reverse("duplicates:merge", args=[article.pk]), {"other": preprint.pk})
    assert "undone already" in as_owner.post(first, follow=True).text
    assert Paper.objects.get(pk=preprint.pk).merged_into == article


def test_a_chain_is_undone_from_its_end(owner, article, preprint, merge):
    merge()
    merge_papers(kept=(book := make_paper(owner, "The Book", cite_key="book")), merged=article, by=owner)
    with pytest.raises(Refused, match="later merge first"):
        undo_merge(merge=Merge.objects.get(merged=preprint))
    undo(book, article, preprint)
    assert (book.cite_keys, article.cite_keys, preprint.merged_into) == (["book"], ["article", "preprint"], article)


def test_an_arxiv_id_that_another_paper_has_taken_stops_the_undo(owner, article, merge):
    merge()
    correct_details(paper=article, changes={"arxiv_id": ""})
    make_paper(owner, "Another", arxiv_id="2001.00001")
    with pytest.raises(Refused, match="has the arXiv ID"):
        undo()
    assert Paper.objects.get(pk=article.pk).cite_keys == ["article", "preprint"]


def test_an_upload_that_a_job_merged_becomes_a_paper_and_stays_one(owner, viewer, article):
    checklist = name_exhibit(reading=make_reading(owner, article), kind="table", label="1")
    pdf = io.BytesIO(paper_pdf(TITLE, arxiv_id="2001.00002", body="quince"))
    upload = add_upload(viewer=viewer, content=pdf, name="scan.pdf", intent=Intent()).paper
    run_until_idle()
    article.refresh_from_db()
    assert (article.arxiv_id, article.references.count()) == ("2001.00002", 3)
    undo(article, upload, checklist)
    assert (article.arxiv_id, article.abstract, article.file, article.references.count()) == ("", "", None, 0)
    assert list(article.exhibits.values_list("pk", "file")) == [(checklist.exhibit_id, None)]
    assert (upload.title, upload.arxiv_id, upload.merged_into, upload.references.count()) == (
        TITLE,
        "2001.00002",
        None,
        3,
    )
    assert (upload.readings.count(), upload.exhibits.count()) == (1, 2)
    assert matching_papers(viewer, "quince") == [upload]


def test_a_lookups_merge_gives_back_the_pdf_that_it_fetched(services, viewer, article):
    services.add_arxiv("2001.00002", TITLE, authors=AUTHORS, doi=article.doi, pdf=paper_pdf())
    [added] = add_records(viewer=viewer, records=[Record(arxiv_id="2001.00002")])
    work_off()
    assert Paper.objects.get(pk=article.pk).file
    undo(article, added.paper)
    assert (article.arxiv_id, article.files.count(), article.references.count()) == ("", 0, 0)
    assert (added.paper.files.get(), added.paper.references.count()) == (added.paper.file, 3)


@pytest.mark.parametrize("is_here", [False, True])
def test_this_one_on_a_follow_candidate_can_be_undone(services, owner, viewer, as_owner, is_here):
    wrong = f"A Reply to {TITLE}, and to Its Critics"
    services.add_arxiv("2001.00003", wrong, authors=["Someone Else"], pdf=paper_pdf(wrong, ["Someone Else"]))
    citing, bystander = make_paper(owner, "Citing"), make_paper(owner, "Bystander")
    twin = make_paper(owner, wrong, ["Someone Else"], arxiv_id="2001.00003") if is_here else None
    [aside] = cite(bystander, entry(wrong, ["Someone Else"], arxiv_id="2001.00003"))
    bare = follow(viewer=viewer, work=cite(citing, TITLE)[0].work, source=citing)
    run_until_idle()
    for _ in range(2):
        as_owner.post(reverse("references:lookup", args=[bare.pk]), {"candidate": "2001.00003"})
    work_off()
    [chosen] = cited_papers(citing)
    assert (chosen.title, chosen.files.count(), cited_papers(bystander)) == (wrong, 1, {chosen})
    assert "Undo the choice" in as_owner.get(chosen.get_absolute_url()).text

    response = as_owner.post(reverse("duplicates:undo_merge", args=[chosen.pk, Merge.objects.get().pk]))
    work_off()
    bare.refresh_from_db()
    assert (response.url, bare.title, bare.arxiv_id, bare.state) == (bare.get_absolute_url(), TITLE, "", "ready")
    assert (bare.file, bare.references.count(), bare.exhibits.filter(hidden=False).count()) == (None, 0, 0)
    assert [file.doubt for file in bare.files.all()] == ([] if is_here else ["arXiv:2001.00003"])
    assert (cited_papers(citing), cited_papers(bystander)) == ({bare}, {twin} - {None})
    assert bystander.references.get().work_id == aside.work_id
    assert Lookup.objects.get().paper == bare == bare.readings.get().paper


def test_papers_that_the_first_release_merged_are_mended(owner, viewer, article, preprint, merge):
    other = make_paper(owner, "Another")
    add_highlight(reading=make_reading(owner, preprint), kind="doubt", place=Place(quote="A rowan appears."))
    merge()
    keep_apart(one=preprint, other=other)
    Paper.objects.update(other_keys="")
    Entry.objects.filter(kind="highlight").update(paper_id=preprint.pk)
    migration = import_module("notes.library.duplicates.migrations.0003_mend_merged_papers")
    migration.mend(apps, SimpleNamespace(connection=connection))
    assert Paper.objects.get(pk=article.pk).cite_keys == ["article", "preprint"]
    assert matching_papers(viewer, "rowan") == [article]
    assert are_apart(other, article)


def test_the_paper_that_a_reader_keeps_gives_the_details(article, preprint, merge):
    correct_details(paper=preprint, changes={"title": "Corrected once", "year": 1999, "pages": "1-9"})
    merge()
    assert (article.title, article.year, article.pages) == (TITLE, 2020, "1-9")


def test_a_reading_that_is_not_begun_can_still_be_written_in(owner, article, preprint, merge):
    make_reading(owner, article, sentence="Words.")
    waiting = make_reading(owner, preprint, goal="build")
    merge()
    waiting.refresh_from_db()
    assert (waiting.goal, write(waiting.scope, "answer.sentence", "Late.").body) == ("build", "Late.")


def test_the_reading_that_is_not_gone_on_with_stays_in_view(as_owner, owner, teammate, article, preprint, merge):
    make_reading(owner, article, sentence="Private.", doubts="First doubt.")
    shared = make_reading(owner, preprint, shared=True, doubts="Second doubt.")
    merge()
    assert all(doubt in as_owner.get("/open/").text for doubt in ("First doubt.", "Second doubt."))
    assert list(readings_of(Viewer.of(teammate), article)) == [shared]
    assert len(readings_of(Viewer.of(owner), article)) == 1


def test_a_withdrawn_preprint_does_not_withdraw_the_article(as_owner, article, preprint, merge):
    Paper.objects.filter(pk=preprint.pk).update(withdrawn=True)
    merge()
    assert "Preprint withdrawn" in as_owner.get(article.get_absolute_url()).text
    assert "note = {Preprint withdrawn}" in bibtex.entry(article)


def test_a_page_from_before_the_merge_does_not_trash_the_kept_paper(as_owner, article, preprint, merge):
    merge()
    answer = as_owner.post(f"/papers/{preprint.pk}/trash/", follow=True)
    assert "has meanwhile been merged" in answer.text
    assert Paper.objects.get(pk=article.pk).trashed_at is None


def test_an_export_from_before_an_undo_does_not_merge_again(viewer, article, preprint, merge, tmp_path):
    give_pdf(preprint)
    merge()
    (path := tmp_path / "data.json").write_bytes(b"".join(library_json(Selection(viewer))))
    undo_merge(merge=Merge.objects.get())
    run_until_idle()
    before = everything()["tables"]
    tally = open_importable(path, path.name).bring_in(viewer, lambda tally: None)
    assert everything()["tables"] == before
    assert any("separate here" in line for line in tally.left_out)
