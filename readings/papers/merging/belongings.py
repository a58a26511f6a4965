"""Files and exhibits that come from one paper to another, which may have their like already."""

from collections.abc import Iterable
from copy import copy
from itertools import count
from uuid import uuid4

from readings.papers.merging.journal import Table, is_derived, rows_pointing_at, watch
from readings.papers.models import Exhibit, LatexSource, Paper, PaperFile


class Gallery:
    """A paper's exhibits, and where among them another belongs."""

    def __init__(self, paper: Paper, *, arriving: Iterable[Exhibit] = ()) -> None:
        self.paper = paper
        self._ours = {(exhibit.kind, exhibit.label): exhibit for exhibit in paper.exhibits.select_related("file")}
        self._reserved = {(exhibit.kind, exhibit.label) for exhibit in arriving}

    def same_as(self, exhibit: Exhibit) -> Exhibit | None:
        """A preprint's Table 2 need not be the journal's, so what was said of one must not move to the other."""
        namesake = self._ours.get((exhibit.kind, exhibit.label))
        return namesake if namesake and not _differ(namesake.file, exhibit.file) else None

    def admit(self, exhibit: Exhibit, *, used: bool) -> None:
        """Makes it this paper's, under a label of its own. The caller saves it."""
        if (exhibit.kind, exhibit.label) in self._ours:
            labels = (f"{exhibit.label[:25]} (PDF {number})" for number in count(2))
            taken = self._ours.keys() | self._reserved
            exhibit.label = next(label for label in labels if (exhibit.kind, label) not in taken)
        if _differ(self.paper.file, exhibit.file):
            exhibit.hidden, exhibit.corrected = not used, sorted({*exhibit.corrected, "label"})
        exhibit.paper = self.paper
        self._ours[exhibit.kind, exhibit.label] = exhibit


def is_a_readers(model: Table) -> bool:
    """Of the rows that point at a file or an exhibit, these belong to a reading and not to the paper."""
    return model not in (Paper, Exhibit, LatexSource) and not is_derived(model)


def is_used(row: Exhibit | PaperFile) -> bool:
    """Whether a reader has put something on it."""
    return any(rows.exists() for rows, _ in rows_pointing_at(row) if is_a_readers(rows.model))


def join_corrections(ours: PaperFile, theirs: PaperFile) -> None:
    """Readers have mended the outline of one PDF in two places."""
    joined = theirs.corrections | ours.corrections
    if "sections" in joined:
        joined["sections"] = theirs.corrections.get("sections", {}) | joined["sections"]
    if headings := joined.get("headings"):
        joined["headings"] = headings + [one for one in theirs.corrections.get("headings", ()) if one not in headings]
    PaperFile.objects.filter(pk=ours.pk).update(corrections=joined)


def join_sources(ours: PaperFile, theirs: PaperFile) -> None:
    """Of two rows for one PDF, only one keeps a source: an upload before a fetched one, and that before none."""
    watch(ours, theirs)
    sources = LatexSource.objects.filter(file__in=[ours, theirs])
    ranked = sorted(sources, key=lambda one: (bool(one.uploaded_as), bool(one.sha256), one.file_id == ours.pk))
    for lesser in ranked[:-1]:
        lesser.delete()


def own_file(paper: Paper, file: PaperFile) -> PaperFile:
    """This paper's row for the same bytes, made if it has none."""
    if same := paper.files.filter(sha256=file.sha256).first():
        return same
    source = LatexSource.objects.filter(file=file).exclude(sha256="").first()
    file = copy(file)
    file.pk, file.paper = uuid4(), paper
    file.save(force_insert=True)
    if source:
        source.pk, source.file = uuid4(), file
        source.save(force_insert=True)
    return file


def own_exhibit(paper: Paper, exhibit: Exhibit) -> Exhibit:
    """This paper's row for the same figure or table, made if it has none."""
    gallery = Gallery(paper)
    if same := gallery.same_as(exhibit):
        return same
    exhibit = copy(exhibit)
    exhibit.pk, exhibit.file = uuid4(), exhibit.file and own_file(paper, exhibit.file)
    gallery.admit(exhibit, used=True)
    exhibit.save(force_insert=True)
    return exhibit


def _differ(one: PaperFile | None, other: PaperFile | None) -> bool:
    return bool(one and other and one.sha256 != other.sha256)
