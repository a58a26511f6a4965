"""A PDF and its LaTeX source in; its tables, and the questions that its numbers raise, out.

The reading is done in a child process, within the limits for PDFs. Importing this package loads no PDF library.
"""

from pathlib import Path
from typing import cast

from notes.evidence.audit.model import Audit
from readings.pdf import FilePath
from readings.pdf.child import run_in_child

__all__ = ["Audit", "audit_paper"]


def audit_paper(pdf: FilePath, source: FilePath | None = None) -> Audit:
    """Raises `UnreadablePdf`."""
    return cast(Audit, run_in_child("notes.evidence.audit.reading:audit", pdf, source and Path(source).absolute()))
