"""Audits for tests. Nearly every test's PDF has a table, and a child process for each would cost minutes."""

import threading

from notes.evidence.audit import audit_paper, reading
from notes.evidence.crosschecks import auditing

_known = {}


def audit_here(pdf, source=None):
    """Stored files are named by their bytes. PDFium must not be used by two threads, so a worker's gets its child."""
    key = (pdf.name, source and source.name)
    if key not in _known or not pdf.exists():
        is_safe = threading.current_thread() is threading.main_thread() and pdf.exists()
        _known[key] = (reading.audit if is_safe else audit_paper)(pdf, source)
    return _known[key]


def audit_now(paper):
    """Runs the job that the paper's extraction has queued, and no other."""
    auditing.audit_pending_file.call(str(paper.file_id))
    return paper
