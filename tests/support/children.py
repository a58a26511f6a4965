"""Each reading of a file is done once in a test run, whichever test or worker asks for it.

Hundreds of tests need the same few PDFs read, and starting a child process costs more than the reading.
The child itself is tested in tests/readings/pdf/test_files.py, and by every test that runs a real command or server.
"""

import hashlib
import os
import pickle
import pkgutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from readings.pdf.child import run_job
from readings.pdf.model import UnreadablePdf


def run_once(job, *arguments, refusal=UnreadablePdf):
    """Stands in for `run_job`. Files count by their bytes, and a failure is never remembered."""
    contents = [each.read_bytes() if isinstance(each, Path) and each.is_file() else repr(each) for each in arguments]
    folder = os.environ["TESTS_READINGS"]
    kept = Path(folder, hashlib.sha256(pickle.dumps((job, contents))).hexdigest())
    if not kept.exists():
        answer = _answer(job, arguments, refusal)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
            pickle.dump(answer, draft)
        Path(draft.name).replace(kept)
    return pickle.loads(kept.read_bytes())


def _answer(job, arguments, refusal):
    """PDFium must not be used by two threads. What fails is left to the child too, which words the failure."""
    if threading.current_thread() is threading.main_thread():
        with suppress(Exception):
            return pkgutil.resolve_name(job)(*arguments)
    return run_job(job, *arguments, refusal=refusal)


def extraction_of(path):
    return run_once("readings.pdf.paper:read_paper", path)


def maths_of(pdf, source):
    return run_once("readings.maths.reading:read", pdf, source)
