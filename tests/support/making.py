"""Shorthand for what most tests need."""

import hashlib
import io
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.core.cache import caches
from django.core.files.storage import default_storage
from django.utils import timezone

from notes.passes.reading.actions import start_reading
from notes.writing.texts.actions import save_text
from readings.papers.intake.extraction import store_extraction
from readings.papers.intake.jobs import fetch_next
from readings.papers.models import Paper, PaperFile
from readings.papers.services import SERVICES, last_pause
from readings.papers.signals import papers_saved
from readings.pdf.paper import read_paper
from readings.site.worker import run_until_idle
from readings.sources.names import title_key
from readings.teams.access import Viewer
from readings.teams.models import Membership, User
from readings.teams.sharing import set_shared
from tests.support.pdfs import paper_pdf

PASSWORD = "three passes a paper"


def make_user(username, library=None, role="member"):
    user = User.objects.create_user(username, password=PASSWORD)
    if library:
        Membership.objects.create(user=user, library=library, role=role)
        user.current_library = library
        user.save()
    return user


def make_paper(user, title="Gated Units Revisited", authors=("First Author", "Second Author"), **fields):
    """A paper with no PDF in the user's current library."""
    paper = Paper.objects.create(
        library=Viewer.of(user).library,
        title=title,
        authors=list(authors),
        title_key=title_key(title),
        added_by=user,
        **{"year": 2020} | fields,
    )
    papers_saved.send(Paper, papers=[paper])
    return paper


def make_paper_with_pdf(user, title="Gates Help Small Networks Learn", *, pdf=None, **fields):
    """A paper whose PDF is stored and extracted: `pdf` (bytes), or else `paper_pdf(title)`."""
    paper = make_paper(user, title, **fields)
    give_pdf(paper, pdf or paper_pdf(title))
    return paper


def give_pdf(paper, pdf=None):
    """Do what the jobs would, without their child process. Returns the PaperFile."""
    pdf = pdf or paper_pdf()
    paper.file = PaperFile.objects.create(paper=paper, sha256=hashlib.sha256(pdf).hexdigest(), size=len(pdf))
    default_storage.save(paper.file.storage_name, io.BytesIO(pdf))
    paper.save(update_fields=["file"])
    store_extraction(file=paper.file, extraction=_extraction_of(pdf))
    paper.refresh_from_db()
    return paper.file


@cache
def _extraction_of(pdf):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paper.pdf")
        path.write_bytes(pdf)
        return read_paper(path)


def make_reading(user, paper=None, *, shared=False, goal="know", **answers):
    """`answers` are texts by prompt, as in sentence="It gates."."""
    viewer = Viewer.of(user)
    reading = start_reading(viewer=viewer, paper=paper or make_paper(user), goal=goal)
    if shared:
        set_shared(scope=reading.scope, shared=True, viewer=viewer)
    for prompt, body in answers.items():
        write(reading.scope, f"answer.{prompt}", body)
    reading.refresh_from_db()
    return reading


def write(scope, slot, body):
    return save_text(scope=scope, slot=slot, body=body, by=scope.author).text


def work_off():
    """Run the queued jobs in this thread, without the pauses of a back-off, until no paper waits for a service."""
    run_until_idle()
    while Paper.objects.filter(due_at__isnull=False, trashed_at=None).update(due_at=timezone.now()):
        let_pauses_pass()
        fetch_next.enqueue()
        run_until_idle()


def let_pauses_pass():
    """The services may be asked again. Their failures so far still count."""
    for name in SERVICES:
        if pause := last_pause(name):
            caches["default"].set(f"pause:{name}", replace(pause, closed_until=0, until=0))
