"""Sends a paper on its way: details, then the PDF, then its extraction. The caller saves the paper."""

from django.conf import settings

from readings.papers import jobs
from readings.papers.models import Paper, PaperFile
from readings.papers.services import offline_problem
from readings.papers.storing import Stored


def to_lookup(paper: Paper, *, queue: bool = True) -> None:
    """A caller with many papers passes `queue=False`, and queues `fetch_next` once."""
    if settings.OFFLINE:
        problem = offline_problem("arXiv" if paper.arxiv_id else "Crossref")
        paper.become(*((Paper.State.READY,) if paper.identified else (Paper.State.FAILED, problem)))
        return
    paper.become(Paper.State.FINDING)
    if queue:
        jobs.fetch_next.enqueue()


def may_download(paper: Paper) -> bool:
    """A withdrawal is a version of its own, with no PDF; the earlier versions keep theirs."""
    withdrawn = paper.withdrawn and paper.arxiv_version in (None, paper.latest_version)
    return bool(paper.arxiv_id and settings.FETCH_PDFS and not settings.OFFLINE and not withdrawn)


def to_extraction(paper: Paper, file: PaperFile) -> None:
    make_current(paper, file)
    jobs.extract_file.enqueue(str(file.pk))


def to_check(paper: Paper, file: PaperFile) -> None:
    """The file is read from now on only if its extraction does not show it to be another paper's."""
    paper.file_id = paper.file_id or file.pk  # Where it replaces nothing, it can be opened meanwhile.
    paper.become(Paper.State.EXTRACTING)
    jobs.extract_file.enqueue(str(file.pk), uploaded=True)


def make_current(paper: Paper, file: PaperFile) -> None:
    """Make this the file that is read."""
    if file.doubt:
        file.doubt = ""
        file.save(update_fields=["doubt"])
    paper.file = file
    paper.arxiv_version = file.arxiv_version or paper.latest_version
    paper.become(Paper.State.EXTRACTING)


def file_for(paper: Paper, stored: Stored, version: int | None = None) -> PaperFile:
    file, _ = paper.files.get_or_create(sha256=stored.sha256, defaults={"size": stored.size, "pages": stored.pages})
    if version and not file.arxiv_version:
        file.arxiv_version = version
        file.save(update_fields=["arxiv_version"])
    return file
