"""The caller has checked that its viewer may see the file."""

from typing import Literal
from uuid import UUID

from notes.evidence.audit.model import Audit, PrintedTable
from notes.evidence.crosschecks import stored
from notes.evidence.crosschecks.models import AuditedTable, FileAudit

Part = Literal["findings", "matches", "unchecked", "quotes"]


def audit_of(file_id: UUID | None, part: Part, *more: Part) -> Audit | None:
    """With only these parts filled in. None until the PDF has been audited."""
    parts = FileAudit.objects.filter(pk=file_id, edition=stored.edition()).values(part, *more).first()
    return stored.load(dict(parts)) if parts else None


def tables_of(file_id: UUID | None, *labels: str) -> tuple[PrintedTable, ...]:
    """All of them, or those with these labels. There are none until the PDF has been audited."""
    tables = AuditedTable.objects.filter(audit=file_id, audit__edition=stored.edition())
    if labels:
        tables = tables.filter(label__in=labels)
    return stored.load({"tables": list(tables.values_list("content", flat=True))}).tables
