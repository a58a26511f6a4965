"""What the jobs share that read a PDF a second time, with its LaTeX source, and keep a `CloseReading` of it."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar

from django.core.files.storage import default_storage
from django.db.models import Q
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from readings.papers.models import CloseReading, LatexSource, PaperFile
from readings.papers.stored_files import on_disk
from readings.pdf import UnreadablePdf
from readings.site.failures import StorageAwayError

logger = logging.getLogger(__name__)

# Of the job for a paper that someone has opened. It goes before other papers' extractions, and after their lookups.
AWAITED = -5

Found = TypeVar("Found")
Job = Task[[str], None]


def start(job: Job, kind: type[CloseReading], file: PaperFile, source_sha256: str, *, awaited: bool) -> None:
    """The caller has the library's turn."""
    rows = kind._default_manager
    if not rows.filter(pk=file.pk).update(source_sha256=source_sha256, pending=True):
        row = kind(source_sha256=source_sha256)
        row.pk = file.pk
        row.save(force_insert=True)
    (job.using(priority=AWAITED) if awaited else job).enqueue(str(file.pk))


def hasten(job: Job, file: PaperFile) -> None:
    """It may stand behind those of a whole import, or have been given up while the storage was away."""
    jobs = DBTaskResult.objects.filter(task_path=job.module_path, args_kwargs__args__0=str(file.pk))
    if not jobs.filter(
        Q(status=TaskResultStatus.RUNNING) | Q(status=TaskResultStatus.READY, priority=AWAITED)
    ).exists():
        job.using(priority=AWAITED).enqueue(str(file.pk))


def is_lost(source_sha256: str) -> bool:
    return bool(source_sha256) and not default_storage.exists(LatexSource(sha256=source_sha256).storage_name)


def read(reader: Callable[[Path, Path | None], Found], file: PaperFile, source_sha256: str, what: str) -> Found | str:
    """What `reader` finds, or else why it failed. It gets the PDF alone if the source is lost."""
    try:
        has_source = source_sha256 and not is_lost(source_sha256)
        source = on_disk(LatexSource(sha256=source_sha256)) if has_source else nullcontext()
        with on_disk(file) as pdf, source as archive:
            return reader(pdf, archive)
    except StorageAwayError:
        raise  # The worker repeats the job.
    except (UnreadablePdf, OSError) as error:
        return str(error)
    except Exception:
        logger.exception("Reading %s of %s failed", what, file.storage_name)
        return f"Reading {what} failed unexpectedly. The server’s log has the cause."
