"""A PDF and its LaTeX source in; its tables, and the questions that its numbers raise, out.

The reading is done in a child process, within the limits for PDFs. Importing this package loads no PDF library.
"""

from dataclasses import replace
from pathlib import Path
from typing import cast

from notes.evidence.audit.model import Audit, without_source
from readings.pdf import FilePath, UnreadablePdf
from readings.pdf.child import run_in_child

__all__ = ["Audit", "audit_paper"]


def audit_paper(pdf: FilePath, source: FilePath | None = None) -> Audit:
    """A source that cannot be read leaves what the PDF alone gives. Raises `UnreadablePdf`."""
    try:
        return cast(Audit, run_in_child("notes.evidence.audit.reading:audit", pdf, source and Path(source).absolute()))
    except UnreadablePdf:
        if not source:
            raise
    audit = audit_paper(pdf)
    reason = "Reading it failed, or passed the limit of time or memory."
    return replace(audit, unchecked=(without_source(reason), *audit.unchecked))
