"""An import in the browser: the file is kept, a job previews it, and after the reader's word another brings it in."""

import logging
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from notes.exchange.imports.files import Importable, is_archive, open_importable, refuse_latex_source
from notes.exchange.imports.folder.trees import HEAD_BYTES
from notes.exchange.imports.json_export.importer import is_export
from notes.exchange.imports.models import Upload
from notes.exchange.imports.tally import Tally
from readings.site.failures import StorageAwayError
from readings.site.refusals import Refused
from readings.sources.bibliography import check_size
from readings.sources.errors import FinalError
from readings.sources.record import one_line
from readings.teams.access import Viewer

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
PROGRESS_SECONDS = 0.5


def receive(*, viewer: Viewer, file: "File[bytes]") -> Upload:
    viewer.require_writer(viewer.library.pk)
    refuse_latex_source(file.name or "")
    head = file.read(HEAD_BYTES)
    if not (is_export(head) or is_archive(file.name or "", head)):
        try:
            check_size(file.size)
        except FinalError as error:
            raise Refused(str(error)) from error
    upload = Upload(library=viewer.library, user=viewer.user, name=one_line(file.name or "")[-200:])
    file.seek(0)
    default_storage.save(upload.storage_name, file)
    with transaction.atomic():
        upload.job_id = preview.enqueue(str(upload.pk)).id
        upload.save()
        discard.using(run_after=timezone.now() + KEPT_FOR).enqueue(str(upload.pk))
    return upload


@transaction.atomic
def confirm(*, upload: Upload) -> None:
    if Upload.objects.filter(pk=upload.pk, state=Upload.State.PREVIEW).update(state=Upload.State.RUNNING, tally={}):
        Upload.objects.filter(pk=upload.pk).update(job_id=bring_in.enqueue(str(upload.pk)).id)


def notice_if_given_up(upload: Upload) -> None:
    """A job is given up after ten starts, and cannot then say so itself."""
    if upload.busy and DBTaskResult.objects.failed().filter(pk__in=[upload.job_id]).exists():
        upload.state = Upload.State.FAILED
        upload.problem = "The import was interrupted too often. Import the file again: nothing will come in twice."
        upload.save(update_fields=["state", "problem"])


@task(priority=15)
def preview(upload_id: str) -> None:
    for upload in Upload.objects.filter(pk=upload_id, state=Upload.State.READING):
        with _failing_plainly(upload), _opened(upload) as source:
            _report(upload, source.preview(_viewer(upload)), Upload.State.PREVIEW)


@task(priority=5)
def bring_in(upload_id: str) -> None:
    for upload in Upload.objects.filter(pk=upload_id, state=Upload.State.RUNNING):
        with _failing_plainly(upload), _opened(upload) as source:
            _report(upload, source.bring_in(_viewer(upload), _Reporter(upload)), Upload.State.DONE)
        default_storage.delete(upload.storage_name)


@task()
def discard(upload_id: str) -> None:
    for upload in Upload.objects.filter(pk=upload_id):
        notice_if_given_up(upload)
        if upload.busy:
            discard.using(run_after=timezone.now() + KEPT_FOR).enqueue(upload_id)
        else:
            default_storage.delete(upload.storage_name)
            upload.delete()


class _Reporter:
    def __init__(self, upload: Upload) -> None:
        self.upload, self.due = upload, 0.0

    def __call__(self, tally: Tally) -> None:
        if time.monotonic() >= self.due:
            _report(self.upload, Tally(tally.things, tally.total, tally.new, tally.known), Upload.State.RUNNING)
            self.due = time.monotonic() + PROGRESS_SECONDS


def _report(upload: Upload, tally: Tally, state: str) -> None:
    Upload.objects.filter(pk=upload.pk).update(tally=asdict(tally), state=state)


def _viewer(upload: Upload) -> Viewer:
    viewer = Viewer.of(upload.user, upload.library_id)
    viewer.require_writer(upload.library_id)
    return viewer


@contextmanager
def _opened(upload: Upload) -> Iterator[Importable]:
    with tempfile.TemporaryDirectory(prefix="threepass-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "upload")
        with default_storage.open(upload.storage_name) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        yield open_importable(path, upload.name)


@contextmanager
def _failing_plainly(upload: Upload) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError, StorageAwayError):
        raise  # The worker runs the job again, and an import can be repeated.
    except Exception as error:
        is_worded = isinstance(error, Refused | PermissionDenied | OSError)
        if not is_worded:
            logger.exception("Importing %s failed", upload.name)
        problem = str(error) if is_worded else "The import failed unexpectedly. The server’s log has the cause."
        Upload.objects.filter(pk=upload.pk).update(state=Upload.State.FAILED, problem=problem)
