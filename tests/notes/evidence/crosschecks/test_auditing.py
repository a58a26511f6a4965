import io
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from notes.evidence.audit import audit_paper
from notes.evidence.audit.model import Audit, Unchecked
from notes.evidence.crosschecks import auditing, stored
from notes.evidence.crosschecks.models import FileAudit
from notes.evidence.crosschecks.queries import audit_of, tables_of
from notes.evidence.crosschecks.signals import audit_stored
from readings.papers.latex_sources import remove_source, upload_source
from readings.papers.merging.belongings import is_used
from readings.papers.merging.merge import merge_papers
from readings.papers.models import LatexSource
from readings.papers.stored_files import on_disk
from readings.pdf.child import run_job
from readings.site.worker import run_until_idle
from tests.support.audits import audit_now
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.pdfs import paper_pdf, typeset

SOURCE = rb"\documentclass{article}\begin{document}Gates help.\end{document}"


@pytest.fixture
def paper(owner):
    return make_paper_with_pdf(owner)


def methods(paper):
    return [row.method for printed in tables_of(paper.file_id) for row in printed.table.rows]


def test_an_extracted_paper_is_audited_by_a_job_and_comes_back_as_it_was(paper, monkeypatch):
    monkeypatch.setattr("readings.pdf.child.run_job", run_job)
    heard = []

    def hear(file, audit, **kwargs):
        heard.append((file, audit))

    audit_stored.connect(hear)
    assert audit_of(paper.file_id, "findings") is None
    run_until_idle()
    audit_stored.disconnect(hear)
    [(file, audit)] = heard
    assert file == paper.file
    assert methods(paper) == ["Baseline", "Gated (ours)"]
    assert audit_of(file.pk, "findings", "matches", "unchecked", "quotes") == replace(audit, tables=())
    assert tables_of(file.pk, "1") == audit.tables
    assert tables_of(file.pk, "2") == ()
    with on_disk(file) as pdf:
        assert audit == audit_paper(pdf)


def test_what_no_database_holds_is_left_out():
    audit = Audit(unchecked=(Unchecked("", "a\0b\ud800c"),))
    assert stored.load(stored.dump(audit)).unchecked == (Unchecked("", "abc"),)


def test_a_pdf_with_no_table_needs_no_job(owner):
    paper = make_paper_with_pdf(owner, pdf=typeset("= Words\n#lorem(300)"))
    assert audit_of(paper.file_id, "findings") == Audit()
    assert not DBTaskResult.objects.filter(task_path=auditing.audit_pending_file.module_path).exists()


def test_it_is_read_again_when_a_source_comes_or_goes(paper, monkeypatch):
    sources = []
    monkeypatch.setattr(auditing, "audit_paper", lambda pdf, source: sources.append(bool(source)) or Audit())
    audit_now(paper)
    upload_source(file=paper.file, content=io.BytesIO(SOURCE), name="main.tex")
    audit_now(paper)
    remove_source(file=paper.file, sha256=LatexSource.objects.get().sha256)
    audit_now(audit_now(paper))
    assert sources == [False, True, False]


@pytest.mark.parametrize("stale", ["absent", "outdated"])
def test_opening_a_paper_brings_its_audit_up_to_date(client, owner, paper, stale):
    audit_now(paper)
    if stale == "absent":
        FileAudit.objects.all().delete()
    else:
        FileAudit.objects.update(edition="older", findings=[{"of": "another shape"}])
    assert (audit_of(paper.file_id, "findings"), methods(paper)) == (None, [])
    client.force_login(owner)
    client.get(make_reading(owner, paper).desk_url())
    assert methods(audit_now(paper)) == ["Baseline", "Gated (ours)"]


def test_rebuild_audits_again(paper):
    FileAudit.objects.update(pending=False, edition=stored.edition())
    call_command("rebuild", stdout=io.StringIO())
    assert methods(paper) == ["Baseline", "Gated (ours)"]


def test_a_lost_pdf_is_named_as_the_problem(paper):
    default_storage.delete(paper.file.storage_name)
    audit_now(paper)
    assert "cannot be opened" in FileAudit.objects.get(pending=False).problem


def test_an_audit_that_cannot_be_stored_is_not_left_pending(paper, monkeypatch):
    monkeypatch.setattr(auditing, "audit_paper", lambda pdf, source: Audit(unchecked=(Unchecked(None, None),)))
    audit_now(paper)
    assert "Storing the tables failed" in FileAudit.objects.get(pending=False, unchecked=[]).problem


def test_two_rows_of_one_pdf_merge_and_the_audit_follows_their_source(owner, paper):
    twin = audit_now(make_paper_with_pdf(owner, "A Twin", pdf=paper_pdf()))
    audit_now(paper)
    assert not is_used(twin.file)
    upload_source(file=twin.file, content=io.BytesIO(SOURCE), name="main.tex")
    merge_papers(kept=paper, merged=twin, by=owner)
    assert list(FileAudit.objects.values_list("file", "source_sha256", "pending")) == [
        (paper.file_id, LatexSource.objects.get().sha256, True)
    ]
