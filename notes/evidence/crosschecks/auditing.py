"""Keeps a PDF's audit up to date, in the background."""

import logging
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django_tasks import task

from notes.evidence.audit import audit_paper
from notes.evidence.audit.model import Audit
from notes.evidence.crosschecks import stored
from notes.evidence.crosschecks.models import AuditedTable, FileAudit
from notes.evidence.crosschecks.signals import audit_stored
from readings.papers.intake import close_reading
from readings.papers.models import LatexSource, Paper, PaperFile
from readings.papers.saving import take_turn

logger = logging.getLogger(__name__)


def start_audit(file: PaperFile, *, awaited: bool = False) -> None:
    """With the source that the file now has. The caller has the library's turn."""
    if not (file.extraction or file.problem):
        return  # Its extraction, which is still to come, starts it.
    source_sha256 = LatexSource.objects.filter(file=file).values_list("sha256", flat=True).first() or ""
    if any(exhibit["kind"] == "table" for exhibit in file.extraction.get("exhibits", ())):
        close_reading.start(audit_pending_file, FileAudit, file, source_sha256, awaited=awaited)
    else:
        FileAudit.objects.update_or_create(file_id=file.pk, defaults={"source_sha256": source_sha256})
        _store(file, source_sha256, Audit(), problem=file.problem)


def catch_up(paper: Paper, *, awaited: bool = True) -> None:
    """Sees to it that the paper's audit is current, or on its way. As a rule that takes one query."""
    if not paper.file_id or paper.state == Paper.State.EXTRACTING:
        return
    rows = FileAudit.objects.filter(pk=paper.file_id)
    row = rows.values_list("pending", "edition", "source_sha256", "file__source__sha256", named=True).first()
    if row and row.source_sha256 == (row.file__source__sha256 or ""):
        if row.pending and awaited:
            close_reading.hasten(audit_pending_file, PaperFile(pk=paper.file_id))
        if row.pending or row.edition == stored.edition():
            return
    with transaction.atomic():
        take_turn(paper.library_id)
        if file := PaperFile.objects.filter(pk=paper.file_id).first():
            start_audit(file, awaited=awaited)


@task(priority=-40)
def audit_pending_file(file_id: str) -> None:
    pending = PaperFile.objects.filter(pk=UUID(file_id), audit__pending=True)
    if not (file := pending.select_related("paper").first()):
        return
    source_sha256 = FileAudit.objects.filter(pk=file.pk).values_list("source_sha256", flat=True).first() or ""
    found = close_reading.read(audit_paper, file, source_sha256, "the tables")
    audit, problem = (Audit(), found) if isinstance(found, str) else (found, "")
    with transaction.atomic():
        take_turn(file.paper.library_id)
        # A merge may have given it to another paper.
        if not (file := pending.select_related("paper").first()):
            return
        try:
            with transaction.atomic():
                _store(file, source_sha256, audit, problem=problem)
        except (OperationalError, InterfaceError):
            raise  # The worker repeats the job.
        except Exception:
            # Left pending, it would be read again for as long as a page waits for it.
            logger.exception("Storing the audit of %s failed", file.storage_name)
            _store(file, source_sha256, Audit(), problem="Storing the tables failed. The server’s log has the cause.")


def _store(file: PaperFile, source_sha256: str, audit: Audit, *, problem: str) -> None:
    """If the file has been given another source meanwhile, the job for that one has the last word."""
    parts = stored.dump(audit)
    tables = [AuditedTable(audit_id=file.pk, label=table["label"], content=table) for table in parts.pop("tables")]
    counts = {"table_count": len(tables), "match_count": len(audit.matches)}
    row = FileAudit.objects.filter(pk=file.pk, source_sha256=source_sha256)
    if row.update(**parts, **counts, edition=stored.edition(), pending=False, read_at=timezone.now(), problem=problem):
        AuditedTable.objects.filter(audit=file.pk).delete()
        AuditedTable.objects.bulk_create(tables)
        audit_stored.send(PaperFile, file=file, audit=stored.load(parts | {"tables": [one.content for one in tables]}))
