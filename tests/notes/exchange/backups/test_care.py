import io
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from PIL import Image

from notes.writing.texts.attachments import attach_image
from notes.writing.texts.models import Text
from readings.index.models import Entry
from tests.access.world import build_world
from tests.support import sample_jobs
from tests.support.making import make_paper_with_pdf, make_reading


def doctor():
    report = io.StringIO()
    with suppress(CommandError):
        call_command("doctor", stdout=report)
    return report.getvalue()


def test_doctor_names_missing_and_damaged_files(owner):
    paper = make_paper_with_pdf(owner, "Gated Units")
    Image.new("RGB", (2, 2)).save(picture := io.BytesIO(), "PNG")
    image = attach_image(scope=make_reading(owner, paper).scope, content=picture.getvalue())
    assert "Database: ok\nFiles: ok" in doctor()
    Path(default_storage.path(paper.file.storage_name)).write_bytes(b"%PDF-")
    default_storage.delete(image.storage_name)
    report = doctor()
    assert "The PDF of “Gated Units” is damaged" in report
    assert f"An attachment of owner is missing; copy files/{image.storage_name} back" in report


def test_doctor_notices_that_no_worker_takes_the_jobs(db):
    sample_jobs.record.enqueue("unused", "a")
    assert "Jobs: ok" in doctor()
    DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(hours=1))
    assert "no worker takes them" in doctor()


def test_rebuild_makes_the_html_and_the_index_again(owner, teammate):
    def derived():
        return dict(Text.objects.values_list("pk", "html")), dict(Entry.objects.values_list("key", "body"))

    build_world(owner, teammate, shared=False)
    call_command("rebuild", stdout=io.StringIO())
    before = derived()
    Text.objects.update(html="")
    Entry.objects.all().delete()
    call_command("rebuild", stdout=io.StringIO())
    assert derived() == before
