import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django_tasks_db.models import DBTaskResult

from notes.exchange.imports.bibliography.importer import BibliographyFile
from notes.exchange.imports.models import Upload
from notes.passes.reading.models import Reading
from notes.writing.texts.models import Link
from readings.papers import actions
from readings.papers.corrections import correct_details
from readings.papers.models import Paper
from readings.papers.tags import untag_papers
from readings.site.worker import WorkersKeptDyingError, run_until_idle
from tests.notes.exchange.backups.everything import everything
from tests.support.making import make_paper, make_paper_with_pdf, work_off
from tests.support.pdfs import paper_pdf

LIBRARY = r"""
@article{holder19, title = {On H\"older gates}, author = {Lukasz, A.}, year = 2019, keywords = {gates, theory},
  note = {Lemma 2 looks wrong.}}
@misc{here, title = {Known work}, author = {Author, First}, year = 2020, eprint = {2001.00001}, archiveprefix = {arXiv}}
@article{broken, title = {No end
@misc{fresh, title = {Fresh work}, author = {B. Writer}, year = 2021, url = {https://arxiv.org/abs/2101.00002}}
"""


@pytest.fixture
def bring_in(viewer, tmp_path):
    def run(text, **options):
        (path := tmp_path / "library.bib").write_text(text)
        return BibliographyFile(path, **options).bring_in(viewer, lambda tally: None)

    return run


def test_the_preview_changes_nothing_and_the_import_does_what_it_said(as_owner, owner):
    make_paper(owner, "Known work", arxiv_id="2001.00001")
    url = as_owner.post("/add/", {"files": SimpleUploadedFile("zotero.bib", LIBRARY.encode("utf-16"))}).url
    assert "Reading the file" in as_owner.get(url).text
    run_until_idle()
    preview = as_owner.get(url).text
    assert "2 are new and 1 here already" in preview
    assert all(line in preview for line in ("Line 2: On Hölder gates", "Line 4: Known work", "Line 5: "))
    assert Paper.objects.count() == 1

    as_owner.post(f"{url}confirm/")
    run_until_idle()
    assert "2 were new and 1 here already" in as_owner.get(url).text
    assert not Reading.objects.exists()
    assert [row.paper.cite_key for row in as_owner.get("/?shelf=imported&sort=title").context["rows"]] == [
        "fresh",
        "holder19",
    ]


def test_a_file_that_is_no_bibliography_says_so(as_owner):
    as_owner.post("/import/", {"file": SimpleUploadedFile("list.txt", b"milk\neggs")})
    run_until_idle()
    assert "no BibTeX, RIS or CSL-JSON" in Upload.objects.get(state="failed").problem


def test_an_import_whose_job_was_given_up_says_so(as_owner):
    url = as_owner.post("/import/", {"file": SimpleUploadedFile("zotero.bib", LIBRARY.encode())}).url
    DBTaskResult.objects.ready().get().set_failed(WorkersKeptDyingError())
    assert "interrupted too often" in as_owner.get(url).text


def test_an_entrys_note_links_to_its_paper(bring_in):
    bring_in(LIBRARY)
    link = Link.objects.get()
    assert link.paper.title == "On Hölder gates"
    assert link.text.body.endswith("Lemma 2 looks wrong.")


def test_importing_again_changes_nothing_even_after_edits(bring_in):
    bring_in(LIBRARY)
    paper = correct_details(paper=Paper.objects.get(cite_key="holder19"), changes={"title": "Mine", "year": 1999})
    untag_papers(papers=[paper], names=["theory"])
    actions.set_trashed(paper=Paper.objects.get(cite_key="fresh"), trashed=True)
    before = everything()
    assert bring_in(LIBRARY).new == 0
    assert everything() == before


def test_a_pdf_is_fetched_only_when_its_paper_is_opened(bring_in, services, as_owner):
    services.add_arxiv("2101.00002", "Fresh work", pdf=paper_pdf())
    bring_in(LIBRARY)
    work_off()
    assert services.requests == []
    as_owner.get(f"/papers/{Paper.objects.get(cite_key='fresh').pk}/read/", follow=True)
    work_off()
    assert services.requests == ["/pdf/2101.00002", "/src/2101.00002"]


def test_named_pdfs_come_only_from_the_files_own_folder(bring_in, tmp_path):
    (folder := tmp_path / "export" / "files").mkdir(parents=True)
    for path in (folder / "in.pdf", tmp_path / "out.pdf"):
        path.write_bytes(paper_pdf())
    names = {"inside": "files/in.pdf", "above": "../out.pdf", "absolute": tmp_path / "out.pdf"}
    bring_in(
        "".join(f"@misc{{{key}, title={{{key}}}, file={{{name}}}}}\n" for key, name in names.items()),
        pdfs_within=folder.parent,
    )
    assert list(Paper.objects.exclude(file=None).values_list("cite_key", flat=True)) == ["inside"]


def test_entries_are_written_in_bulk(bring_in):
    entries = "".join(
        f"@article{{k{n}, title={{Study {n}}}, author={{A. Writer}}, year=2020, keywords={{a, b}}}}\n"
        for n in range(150)
    )
    with CaptureQueriesContext(connection) as queries:
        assert bring_in(entries).new == 150
    assert len(queries) < 60


def test_a_pdf_that_a_paper_does_not_take_is_named(bring_in, owner, tmp_path):
    make_paper_with_pdf(owner, "Gates", pdf=(own := paper_pdf("Gates")), arxiv_id="2001.00001")
    (tmp_path / "own.pdf").write_bytes(own)
    (tmp_path / "marked.pdf").write_bytes(own + b"% marked")
    named = [
        bring_in(f"@misc{{k, eprint={{2001.00001}}, file={{{name}}}}}", pdfs_within=tmp_path).left_out
        for name in ("own.pdf", "marked.pdf", "gone.pdf")
    ]
    assert [[line[:22] for line in lines] for lines in named] == [
        [],
        ["Line 1: a further PDF."],
        ["PDFs that are named at"],
    ]
