"""Reading a stored PDF, and what is kept of the findings."""

from typing import Any

from django.db import transaction

from readings import pdf
from readings.papers import states
from readings.papers.intake.identity import follow_new_extraction, identify_from_file
from readings.papers.intake.upload_check import check_upload
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import save_paper, take_turn
from readings.papers.search_index import index_pages
from readings.papers.signals import file_extracted
from readings.papers.stored_files import on_disk
from readings.pdf.model import DAMAGED
from readings.sources.record import UNPRINTABLE

PLACE = frozenset({"file", "page", "box"})
STILL_READABLE = "If it opens, you can still read it, without its outline and figures."


def read_file(file: PaperFile, *, uploaded: bool = False) -> None:
    """`uploaded` says that a member offers the file for its paper, which has yet to take it."""
    try:
        with on_disk(file) as path:
            extraction = pdf.extract(path)
    except (pdf.UnreadablePdf, OSError) as error:
        _store_problem(file, str(error), uploaded=uploaded)
    else:
        store_extraction(file=file, extraction=extraction, uploaded=uploaded)


@transaction.atomic
def store_extraction(*, file: PaperFile, extraction: pdf.Extraction, uploaded: bool = False) -> None:
    """Keep what was found. Only the paper's current file gives it exhibits, search hits and references."""
    found = printable_throughout(extraction.to_json())
    del found["page_texts"]
    changes = {"extraction": found, "pages": extraction.pages, "problem": extraction.problem or ""}
    earlier = file.extraction
    take_turn(file.paper.library_id)
    if not PaperFile.objects.filter(pk=file.pk).update(**changes):
        return
    # The version in another paper's stamp says nothing of this one's.
    unnumbered = PaperFile.objects.filter(pk=file.pk, arxiv_version=None, paper__arxiv_id__in=["", found["arxiv_id"]])
    unnumbered.update(arxiv_version=extraction.arxiv_version)
    file.refresh_from_db()
    paper = Paper.objects.get(pk=file.paper_id)
    if uploaded and (not earlier or paper.file_id != file.pk):
        check_upload(paper, file, extraction)
    if paper.file_id == file.pk and paper.state == Paper.State.EXTRACTING:
        paper = identify_from_file(paper, file, extraction)
    elif paper.file_id == file.pk and earlier:
        follow_new_extraction(paper, earlier, file.extraction)
    if paper.file_id != file.pk:
        return
    paper.file = file
    _put_exhibits(paper, file, found["exhibits"])
    index_pages(paper, extraction.page_texts)
    file_extracted.send(Paper, paper=paper, file=file, extraction=extraction)


@transaction.atomic
def _store_problem(file: PaperFile, problem: str, *, uploaded: bool) -> None:
    take_turn(file.paper.library_id)
    PaperFile.objects.filter(pk=file.pk).update(problem=problem)
    reading = Paper.objects.filter(file=file, state=Paper.State.EXTRACTING)
    for paper in Paper.objects.filter(files=file) if uploaded else reading:
        states.to_extraction(paper, file)  # Nothing speaks against an upload that cannot be taken apart.
        paper.become(Paper.State.FAILED, problem if problem.startswith(DAMAGED) else f"{problem} {STILL_READABLE}")
        save_paper(paper)


def _put_exhibits(paper: Paper, file: PaperFile, found: list[dict[str, Any]]) -> None:
    """An exhibit keeps its identity by its label, so that checklists and links outlast a new extraction."""
    known = {(exhibit.kind, exhibit.label): exhibit for exhibit in paper.exhibits.all()}
    by_label = {(one["kind"], one["label"][:40]): one for one in reversed(found)}
    new = []
    for (kind, label), one in by_label.items():
        values = {"file": file, "hidden": False} | {name: one[name] for name in ("caption", "page", "box", "mentions")}
        if exhibit := known.get((kind, label)):
            kept = {*exhibit.corrected, *(PLACE if PLACE & {*exhibit.corrected} else ())}
            Exhibit.objects.filter(pk=exhibit.pk).update(**{name: values[name] for name in values.keys() - kept})
        else:
            new.append(Exhibit(paper=paper, kind=kind, label=label, **values))
    Exhibit.objects.bulk_create(new)
    gone = [old.pk for key, old in known.items() if key not in by_label and old.file_id and not old.corrected]
    Exhibit.objects.filter(pk__in=gone).update(hidden=True)


def printable_throughout(value: Any) -> Any:
    """PostgreSQL stores no NUL or lone surrogate, and PDFs hold both."""
    if isinstance(value, str):
        return UNPRINTABLE.sub("", value)
    if isinstance(value, list):
        return [printable_throughout(item) for item in value]
    if isinstance(value, dict):
        return {key: printable_throughout(item) for key, item in value.items()}
    return value
