"""Runs one job on one file in a low-priority process of its own, within the limits."""

import contextlib
import logging
import os
import pickle
import pkgutil
import subprocess
import sys
from pathlib import Path

from readings.pdf.model import UnreadablePdf

MAX_BYTES = 200 * 2**20
MAX_PAGES = 2000
MAX_SECONDS = 60
MAX_MEMORY = 2 * 2**30
CPU_GRACE_SECONDS = 5  # so that a living parent's time-out comes first, and says why
NICENESS = 10
MARKER_REACH_BYTES = 1024  # viewers accept a header this far from the start, and an end marker this far from the end

log = logging.getLogger(__name__)


class Stopped(Exception):
    """The child gave no answer. The message says why, and follows the words "Reading this file"."""


def run_in_child(job: str, path: str | os.PathLike[str], *arguments: object) -> object:
    """Run a job on a PDF, which it gets as its first argument."""
    file = Path(path).absolute()
    refuse_unless_pdf(file)
    try:
        return run_job(job, file, *arguments, refusal=UnreadablePdf)
    except Stopped as stopped:
        raise UnreadablePdf(f"Reading this PDF {stopped}.") from None


def run_job(job: str, *arguments: object, refusal: type[Exception]) -> object:
    """Call the function named "module:function". If it raises a `refusal`, that is raised here."""
    start = "import sys; sys.path.insert(0, sys.argv[1]); from readings.pdf.child import serve; serve()"
    command = [sys.executable, "-P", "-c", start, str(Path(__file__).parents[2])]
    request = pickle.dumps((job, arguments, refusal, MAX_MEMORY))
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Stopped(f"took longer than the limit of {MAX_SECONDS} seconds") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace")
        log.warning("%s ended with status %d on %s\n%s", job, done.returncode, arguments[0], cause)
        raise Stopped("failed: it is damaged, or needs more than the limit of 2 GB of memory")
    answer = pickle.loads(done.stdout)
    if isinstance(answer, refusal | Stopped):
        raise answer
    return answer


def refuse_unless_pdf(path: Path) -> None:
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            head = file.read(MARKER_REACH_BYTES)
    except OSError as error:
        raise UnreadablePdf(f"This file cannot be opened: {error.strerror}.") from error
    if size > MAX_BYTES:
        raise UnreadablePdf(f"This file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not head:
        raise UnreadablePdf("This file is empty, so it is not a PDF.")
    if b"%PDF-" not in head:
        if b"<html" in head.lower() or b"<!doctype html" in head.lower():
            raise UnreadablePdf("This file is a web page, not a PDF. The site may have asked for a login.")
        raise UnreadablePdf("This file is not a PDF.")


def serve() -> None:
    """The child's side: one request from standard input, one answer to standard output."""
    job, arguments, refusal, memory = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # The CPU limit ends a child whose parent was killed. macOS refuses a limit on memory.
        for kind, most in (resource.RLIMIT_CPU, MAX_SECONDS + CPU_GRACE_SECONDS), (resource.RLIMIT_AS, memory):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
    try:
        answer = pkgutil.resolve_name(job)(*arguments)
    except refusal as refused:
        answer = refused
    except MemoryError:
        answer = Stopped("needs more than the limit of 2 GB of memory")
    pickle.dump(answer, sys.stdout.buffer)
