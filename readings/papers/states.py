"""Writes on a paper what is due for it. Nothing is queued here (`intake.jobs` does that), and the caller saves it."""

from django.conf import settings

from readings.papers.models import Paper, PaperFile
from readings.papers.services import offline_problem


def to_lookup(paper: Paper) -> None:
    if settings.OFFLINE:
        problem = offline_problem("arXiv" if paper.arxiv_id else "Crossref")
        paper.become(*((Paper.State.READY,) if paper.identified else (Paper.State.FAILED, problem)))
        return
    paper.become(Paper.State.FINDING)


def may_download(paper: Paper) -> bool:
    """A withdrawal is a version of its own, with no PDF; the earlier versions keep theirs."""
    withdrawn = paper.withdrawn and paper.arxiv_version in (None, paper.latest_version)
    return bool(paper.arxiv_id) and fetches_from_arxiv() and not withdrawn


def may_fetch_source(paper: Paper) -> bool:
    return bool(paper.arxiv_id) and fetches_from_arxiv()


def fetches_from_arxiv() -> bool:
    """arXiv's terms are the same for a PDF and for its source, so one setting covers both."""
    return bool(settings.FETCH_PDFS and not settings.OFFLINE)


def to_extraction(paper: Paper, file: PaperFile) -> None:
    """Make this the file that is read."""
    if file.doubt:
        file.doubt = ""
        file.save(update_fields=["doubt"])
    paper.file = file
    paper.arxiv_version = file.arxiv_version or paper.latest_version
    paper.become(Paper.State.EXTRACTING)
