"""Which paper a PDF or a looked-up record belongs to."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from notes.evidence.summaries.models import Summary
from notes.exchange.api.tokens import issue_token
from readings.index.models import Entry
from readings.papers import actions
from readings.papers.corrections import correct_details
from readings.papers.intake import extraction
from readings.papers.intake.new_papers import add_identifiers, add_pdf
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.pdf.paper import read_paper
from readings.sources.identifiers import ArxivId
from tests.support.citing import cite, cited_papers
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, work_off
from tests.support.pdfs import AUTHORS, paper_pdf, typeset

TITLE = "Gates Help Small Networks Learn"
ID = "2101.00001"
BOOK = "10.1000/book"


@pytest.fixture(autouse=True)
def without_child_processes(monkeypatch):
    monkeypatch.setattr(extraction.pdf, "extract", read_paper)


@pytest.fixture
def paper(owner):
    return make_paper_with_pdf(owner, authors=AUTHORS, arxiv_id=ID, latest_version=1)


@pytest.fixture
def upload(as_owner):
    def post(paper, content):
        as_owner.post(reverse("papers:upload", args=[paper.pk]), {"pdf": SimpleUploadedFile("new.pdf", content)})

    return post


@pytest.fixture
def drop_in(viewer):
    def add(*arguments, **options):
        add_pdf(viewer=viewer, content=io.BytesIO(paper_pdf(*arguments, **options)), name="paper.pdf")
        work_off()

    return add


def foreign_pdf():
    references = ["P. Poe. Valves in practice. In Proceedings of Pumps, 2019."]
    return paper_pdf("Valves for Pumps", ["Pat Poe"], "2202.00002v7", references, abstract="On pumps.", body="Zebras.")


def all_of(paper):
    paper.refresh_from_db()
    return (
        (paper.title, paper.abstract, paper.file_id, paper.arxiv_version, paper.state),
        list(paper.exhibits.values_list("pk", "file_id")),
        list(paper.references.values_list("raw")),
        sorted(Entry.objects.filter(paper_id=paper.pk).values_list("body")),
    )


@pytest.fixture
def answer(as_owner, paper, upload):
    upload(paper, foreign_pdf())
    work_off()
    url, file = reverse("papers:answer", args=[paper.pk]), paper.files.exclude(doubt="").get()

    def post(word):
        response = as_owner.post(url, {"file": file.pk, "answer": word}, follow=True)
        work_off()
        return response.text

    return post


def shelved():
    return sorted(Paper.objects.filter(trashed_at=None).values_list("title", "doi"))


@pytest.mark.parametrize("with_pdf", [True, False])
def test_another_papers_pdf_changes_nothing_and_is_asked_about(owner, as_owner, upload, with_pdf):
    paper = (make_paper_with_pdf if with_pdf else make_paper)(owner, TITLE)
    reading, before = make_reading(owner, paper), all_of(paper)
    for _ in range(2):
        upload(paper, foreign_pdf())
    work_off()
    upload(paper, foreign_pdf())
    work_off()
    assert all_of(paper) == before
    pages = ["/", paper.get_absolute_url(), reverse("papers:versions", args=[paper.pk])]
    for url in pages if with_pdf else [*pages, reading.desk_url()]:
        assert as_owner.get(url).text.count("“Valves for Pumps” by Pat Poe (arXiv:2202.00002)") == 1


def test_it_can_be_used_all_the_same(answer, paper):
    answer("here")
    paper.refresh_from_db()
    assert (paper.title, paper.arxiv_id, paper.problem, paper.lacks_version) == (TITLE, ID, "", False)
    assert (paper.references.get().title, paper.files.count()) == ("Valves in practice", 2)
    assert "answered already" in answer("drop")
    assert paper.files.count() == 2


def test_it_can_become_a_paper_of_its_own(answer, paper):
    before = all_of(paper)
    answer("own")
    answer("own")
    own = Paper.objects.exclude(pk=paper.pk).get()
    assert (own.title, own.arxiv_id, own.arxiv_version, own.exhibits.count()) == (
        "Valves for Pumps",
        "2202.00002",
        7,
        2,
    )
    assert (all_of(paper), paper.problem, paper.files.count()) == (before, "", 1)


def test_as_its_own_paper_it_finds_the_one_that_waits_for_it(answer, owner):
    waiting = make_paper(owner, "Valves for Pumps", arxiv_id="2202.00002")
    answer("own")
    assert (waiting.files.count(), len(shelved())) == (1, 2)


def test_a_merge_with_the_paper_that_it_looks_like_answers_the_question(answer, paper, owner):
    merge_papers(kept=paper, merged=make_paper_with_pdf(owner, "Valves for Pumps", pdf=foreign_pdf()), by=owner)
    assert "answered already" in answer("drop")
    assert paper.files.count() == 2


def test_it_is_not_taken_for_here_already_when_it_is_added(answer, viewer):
    assert add_pdf(viewer=viewer, content=io.BytesIO(foreign_pdf()), name="valves.pdf").new


def test_it_can_be_dropped(answer, paper):
    assert "Say whether" in answer("perhaps")
    assert "looks like another" not in answer("drop")
    assert (paper.files.get(), len(shelved())) == (paper.file, 1)


@pytest.mark.parametrize(
    "content",
    [
        lambda: paper_pdf(body="Revised."),
        lambda: paper_pdf("Valves", ["Pat Poe"], f"{ID}v2"),
        lambda: paper_pdf("Why Small Networks Need a Gate"),
        lambda: typeset("#rect(fill: gray, width: 100%, height: 100%)"),
    ],
)
def test_a_new_version_or_a_scan_goes_through(paper, upload, content):
    old = paper.file_id
    upload(paper, content())
    work_off()
    paper.refresh_from_db()
    assert (paper.file_id != old, paper.title, paper.state, paper.problem) == (True, TITLE, "ready", "")


def test_a_paper_that_still_waits_for_its_details_gets_them_despite_a_wrong_upload(services, viewer, upload, settings):
    settings.FETCH_PDFS = False
    services.add_arxiv(ID, TITLE)
    [added] = add_identifiers(viewer=viewer, identifiers=[ArxivId(ID)])
    upload(added.paper, foreign_pdf())
    work_off()
    assert Paper.objects.values_list("title", "file").get() == (TITLE, None)


@pytest.mark.parametrize("titles", [("Programming in C#", "Programming in C++"), ("Gated Units", "Gated Networks")])
def test_chapters_that_print_their_books_doi_stay_apart_and_keep_their_details(services, drop_in, titles):
    services.add_crossref(BOOK, "Programming", authors=AUTHORS, type="edited-book", publisher="Doe Press")
    drop_in(titles[0], doi=BOOK, body="A first printing.")
    for title in titles:
        drop_in(title, doi=BOOK, body="A chapter of Programming.")
    assert shelved() == [(title, BOOK) for title in sorted(titles)]
    assert Paper.objects.get(title=titles[0], trashed_at=None).files.count() == 2
    assert set(Paper.objects.values_list("kind", "publisher", "state")) == {("misc", "", "ready")}


@pytest.mark.parametrize("kind", ["book", "book-chapter"])
def test_an_imported_chapter_gets_neither_its_books_nor_its_siblings_details(services, owner, kind):
    services.add_crossref(BOOK, "Gated Units", type=kind, publisher="Doe Press")
    make_paper(owner, "Gated Units", doi=BOOK, imported=True)
    actions.try_again(paper=(chapter := make_paper(owner, "Gated Networks", doi=BOOK, imported=True)))
    work_off()
    chapter.refresh_from_db()
    assert (shelved(), chapter.publisher) == ([("Gated Networks", BOOK), ("Gated Units", BOOK)], "")
    assert "Its DOI is that of “Gated Units”" in chapter.problem


def test_the_doi_of_an_authors_earlier_article_is_not_taken(services, drop_in):
    services.add_crossref("10.1000/earlier", "Gates Help Large Networks Learn", authors=AUTHORS)
    drop_in(doi="10.1000/earlier")
    assert shelved() == [(TITLE, "")]


def test_a_pdf_gets_the_details_of_its_own_doi_and_joins_the_paper_that_has_it(services, drop_in):
    services.add_crossref("10.1000/own", TITLE, authors=AUTHORS, subtitle=["A study"], publisher="Doe Press")
    drop_in(doi="10.1000/own")
    drop_in(doi="10.1000/own", body="Revised.")
    assert shelved() == [(f"{TITLE}: A study", "10.1000/own")]


def test_a_doi_that_a_reader_gives_puts_the_details_right(services, owner):
    services.add_crossref("10.1000/own", TITLE, authors=AUTHORS)
    correct_details(paper=make_paper(owner, "Microsoft Word - final"), changes={"doi": "10.1000/own"})
    work_off()
    assert shelved() == [(TITLE, "10.1000/own")]


@pytest.mark.parametrize("corrected", [False, True])
def test_a_new_versions_title_is_shown(services, viewer, owner, as_owner, settings, corrected):
    settings.FETCH_PDFS = False
    services.add_arxiv(ID, TITLE)
    add_identifiers(viewer=viewer, identifiers=[ArxivId(ID)])
    work_off()
    paper = Paper.objects.get()
    cite(citing := make_paper(owner), paper)
    if corrected:
        correct_details(paper=paper, changes={"title": "My title"})
    services.add_arxiv(ID, "Valves Suffice", version=2)
    for _ in range(2):
        actions.check_for_newer_version(paper=paper)
        work_off()
    paper.refresh_from_db()
    assert paper.authors == ["First Author", "Second Author"]
    assert (paper.title, paper.cite_key) == ("My title" if corrected else "Valves Suffice", "author2021gates")
    told = "arXiv has the title “Valves Suffice”" if corrected else f"earlier version had the title “{TITLE}”"
    assert corrected or cited_papers(citing) == {paper}
    assert told in as_owner.get(paper.get_absolute_url()).text


def test_an_id_that_lacks_a_digit_is_asked_about_in_the_box_and_the_api(owner, as_owner, client, library):
    bearer = {"Authorization": f"Bearer {issue_token(user=owner, name='script', library_id=library.pk)}"}
    answers = (
        as_owner.post("/add/", {"items": "1810.0480"}),
        client.post("/api/papers", {"items": ["1810.0480"]}, "application/json", headers=bearer),
    )
    assert all("Did you mean 1810.04800" in answer.text for answer in answers)
    assert not Paper.objects.exists()


def test_the_pdf_of_an_old_version_is_told_its_new_title(services, drop_in):
    services.add_arxiv(ID, "Valves Suffice", authors=AUTHORS, version=3)
    drop_in(arxiv_id=f"{ID}v1")
    assert Paper.objects.values_list("title", "former_title").get() == ("Valves Suffice", TITLE)


def test_an_imported_paper_turns_out_withdrawn_and_is_marked_wherever_it_is_read(services, owner, as_owner):
    services.add_arxiv(ID, TITLE, version=2, comment="This paper has been withdrawn by the authors")
    reading = make_reading(owner, make_paper(owner, TITLE, arxiv_id=ID, imported=True))
    Summary.objects.create(reading=reading)
    pages = [reading.desk_url(), *(reverse(name, args=[reading.pk]) for name in ("summaries:read", "desk:summary"))]
    assert not any("withdrawn" in as_owner.get(url).text.lower() for url in pages)
    work_off()
    assert all("withdrawn" in as_owner.get(url).text.lower() for url in pages)
