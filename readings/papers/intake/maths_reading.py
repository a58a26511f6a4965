"""Reading a PDF's maths, with its LaTeX source if it has one."""

from dataclasses import replace
from uuid import UUID

from django.utils import timezone
from django_tasks import task

from readings import maths
from readings.papers.intake import close_reading
from readings.papers.intake.extraction import printable_throughout
from readings.papers.models import FileMaths, PaperFile


def start_reading_maths(file: PaperFile, source_sha256: str, *, awaited: bool) -> None:
    close_reading.start(read_pending_maths, FileMaths, file, source_sha256, awaited=awaited)


def hasten_reading(file: PaperFile) -> None:
    close_reading.hasten(read_pending_maths, file)


@task(priority=-30)
def read_pending_maths(file_id: str) -> None:
    if row := FileMaths.objects.filter(file=UUID(file_id), pending=True).defer("found").first():
        read_and_store(row.file, row.source_sha256)


def read_and_store(file: PaperFile, source_sha256: str) -> None:
    """If the file has been given another source meanwhile, the job for that one has the last word."""
    found = close_reading.read(maths.read_maths, file, source_sha256, "the maths")
    if isinstance(found, str):
        found = maths.Maths(problem=found)
    elif close_reading.is_lost(source_sha256):
        found = replace(found, problem="It is missing from the server’s storage.")
    stored = printable_throughout(found.to_json())
    FileMaths.objects.filter(file=file, source_sha256=source_sha256).update(
        found=stored,
        pending=False,
        read_at=timezone.now(),
        equations=len(found.equations),
        matched=sum(equation.tex is not None for equation in found.equations),
        problem=stored["problem"] or "",
    )
