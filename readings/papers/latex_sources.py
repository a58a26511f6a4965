"""What a member does about a PDF's LaTeX source, and what opening a paper sets off."""

from contextlib import suppress
from pathlib import PurePath
from typing import IO

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q

from readings.papers import states
from readings.papers.intake.maths_reading import hasten_reading, read_and_store, start_reading_maths
from readings.papers.intake.source_fetching import queue_next_source, want_source
from readings.papers.intake.storage import store_source
from readings.papers.maths import Standing
from readings.papers.models import FileMaths, LatexSource, Paper, PaperFile
from readings.papers.queries import with_source
from readings.papers.saving import take_turn
from readings.papers.signals import source_changed
from readings.site.refusals import Refused
from readings.sources import arxiv
from readings.sources.identifiers import ArxivId
from readings.sources.record import one_line
from readings.teams.access import Viewer


def prepare_maths(*, paper: Paper, viewer: Viewer) -> None:
    """Someone has opened the paper. It loads `paper.file` for the page, and as a rule that is its only query."""
    if not paper.file_id or paper.state == Paper.State.EXTRACTING:
        return  # Until the PDF has been read, its version is not known.
    file = paper.file = with_source().get(pk=paper.file_id)
    standing, may_fetch = Standing.of(paper, file), viewer.writes_in(paper.library_id)
    if standing.is_unread or (may_fetch and standing.lacks_fetchable_source):
        _catch_up(file, may_fetch=may_fetch)
        paper.file = with_source().get(pk=file.pk)
    elif standing.is_being_read:
        hasten_reading(file)
    if standing.is_fetching:
        queue_next_source()  # Its job has lapsed if the server was offline, or the paper in the trash.


def upload_source(*, file: PaperFile, content: IO[bytes], name: str) -> None:
    """It replaces the source that the file has."""
    sha256, size = store_source(content, checked=True)
    with transaction.atomic():
        standing = _fresh_standing(file)
        is_new = standing.sha256 != sha256
        if is_new:
            source = standing.source or LatexSource(file_id=file.pk)
            source.take(sha256, size, one_line(PurePath(name).name)[:200] or "source")
            source.save()
        # The same bytes again mend a source that was lost from the storage.
        if is_new or standing.is_unread or (standing.maths and standing.maths.problem and not standing.is_being_read):
            source_changed.send(PaperFile, file=file, sha256=sha256, awaited=True)


@transaction.atomic
def remove_source(*, file: PaperFile, sha256: str) -> None:
    """`sha256` names the source that the member saw."""
    source = _fresh_standing(file).source
    if not (source and source.sha256):
        return
    if source.sha256 != sha256:
        raise Refused("This source has been replaced meanwhile, so nothing was removed. Reload the page to see it.")
    source.become(LatexSource.State.REMOVED)
    source.save()
    source_changed.send(PaperFile, file=file, sha256="", awaited=True)


@transaction.atomic
def ask_arxiv(*, file: PaperFile) -> None:
    """For a PDF of no known version, that is for the latest source."""
    standing = _fresh_standing(file)
    if not states.may_fetch_source(standing.paper):
        raise Refused("This paper has no arXiv ID, or this server is set to fetch nothing from arXiv.")
    if standing.may_ask_arxiv:
        _ask_afresh(file)


def file_name(source: LatexSource) -> str:
    """For a download. What arXiv sent is named by its first bytes, so that the reader's system can unpack it."""
    if source.uploaded_as:
        return one_line(source.uploaded_as)
    try:
        with default_storage.open(source.storage_name) as stored:
            ending = arxiv.suffix_of_source(stored)
    except FileNotFoundError:
        ending = ""
    name = ArxivId(source.file.paper.arxiv_id or "source", source.file.arxiv_version)
    return str(name).replace("/", "-") + ending


def read_all_maths_again() -> None:
    """Of the files that have a source, or have been opened."""
    files = PaperFile.objects.filter(Q(maths__isnull=False) | Q(source__state=LatexSource.State.STORED))
    for file in list(files.select_related("paper").only("sha256", "paper__library")):
        with suppress(Refused):  # This takes long, and the server may be running.
            read_and_store(file, _note_present_source(file))


@transaction.atomic
def _note_present_source(file: PaperFile) -> str:
    sha256 = _fresh_standing(file).sha256
    FileMaths.objects.update_or_create(file_id=file.pk, defaults={"source_sha256": sha256})
    return sha256


@transaction.atomic
def _catch_up(file: PaperFile, *, may_fetch: bool) -> None:
    standing = _fresh_standing(file)
    if standing.is_unread:
        start_reading_maths(file, standing.sha256, awaited=True)
    if may_fetch and standing.lacks_fetchable_source:
        _ask_afresh(file)


def _ask_afresh(file: PaperFile) -> None:
    LatexSource.objects.filter(file=file).delete()
    want_source(file)


def _fresh_standing(file: PaperFile) -> Standing:
    """It takes the library's turn."""
    take_turn(file.paper.library_id)
    if not (current := with_source().select_related("paper").defer("extraction").filter(pk=file.pk).first()):
        raise Refused("This PDF has meanwhile been merged with another, or dropped. Reload the page.")
    return Standing.of(current.paper, current)
