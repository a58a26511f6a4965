"""Reading a PDF's maths, with its LaTeX source if it has one."""

import logging
from contextlib import nullcontext
from dataclasses import replace
from uuid import UUID

from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from readings import maths
from readings.papers.intake.extraction import printable_throughout
from readings.papers.models import FileMaths, LatexSource, PaperFile
from readings.papers.stored_files import on_disk
from readings.pdf import UnreadablePdf
from readings.site.failures import StorageAwayError

logger = logging.getLogger(__name__)

# Of the job for a paper that someone has opened. It goes before other papers' extractions, and after their lookups.
AWAITED = -5


def start_reading_maths(file: PaperFile, source_sha256: str, *, awaited: bool) -> None:
    """The caller has the library's turn."""
    if not FileMaths.objects.filter(file=file).update(source_sha256=source_sha256, pending=True):
        FileMaths.objects.create(file_id=file.pk, source_sha256=source_sha256)
    (read_pending_maths.using(priority=AWAITED) if awaited else read_pending_maths).enqueue(str(file.pk))


def hasten_reading(file: PaperFile) -> None:
    """Its job may stand behind those of a whole import, or have been given up while the storage was away."""
    jobs = DBTaskResult.objects.filter(task_path=read_pending_maths.module_path, args_kwargs__args__0=str(file.pk))
    if not jobs.filter(
        Q(status=TaskResultStatus.RUNNING) | Q(status=TaskResultStatus.READY, priority=AWAITED)
    ).exists():
        read_pending_maths.using(priority=AWAITED).enqueue(str(file.pk))


@task(priority=-30)
def read_pending_maths(file_id: str) -> None:
    if row := FileMaths.objects.filter(file=UUID(file_id), pending=True).defer("found").first():
        read_and_store(row.file, row.source_sha256)


def read_and_store(file: PaperFile, source_sha256: str) -> None:
    """If the file has been given another source meanwhile, the job for that one has the last word."""
    try:
        found = _read(file, LatexSource(sha256=source_sha256))
    except StorageAwayError:
        raise  # The worker repeats the job.
    except (UnreadablePdf, OSError) as error:
        found = maths.Maths(problem=str(error))
    except Exception:
        logger.exception("Reading the maths of %s failed", file.storage_name)
        found = maths.Maths(problem="Reading the maths failed unexpectedly. The server’s log has the cause.")
    stored = printable_throughout(found.to_json())
    FileMaths.objects.filter(file=file, source_sha256=source_sha256).update(
        found=stored,
        pending=False,
        read_at=timezone.now(),
        equations=len(found.equations),
        matched=sum(equation.tex is not None for equation in found.equations),
        problem=stored["problem"] or "",
    )


def _read(file: PaperFile, source: LatexSource) -> maths.Maths:
    is_lost = source.sha256 and not default_storage.exists(source.storage_name)
    with on_disk(file) as pdf, on_disk(source) if source.sha256 and not is_lost else nullcontext() as archive:
        found = maths.read_maths(pdf, archive)
    return replace(found, problem="It is missing from the server’s storage.") if is_lost else found
