"""What is stored of a PDF's maths, and where its LaTeX source stands. `intake/maths_reading.py` writes it."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.defaultfilters import pluralize
from django.utils import timezone

from readings.papers import states
from readings.papers.models import FileMaths, LatexSource, Paper, PaperFile
from readings.papers.queries import with_source


def maths_of(file: PaperFile) -> dict[str, Any]:
    """The stored `Maths.to_json()`, or an empty dict until the maths has been read."""
    found: dict[str, Any] | None = FileMaths.objects.filter(file=file).values_list("found", flat=True).first()
    return found or {}


@dataclass(frozen=True)
class Standing:
    """Where a PDF's source and maths stand. Making one takes a query, unless the file is from `queries.with_source`."""

    paper: Paper
    file: PaperFile
    source: LatexSource | None
    maths: FileMaths | None

    @classmethod
    def of(cls, paper: Paper, file: PaperFile) -> "Standing":
        loaded = file
        if not (PaperFile.source.is_cached(file) and PaperFile.maths.is_cached(file)):
            loaded = with_source().defer("extraction").filter(pk=file.pk).first() or file
        return cls(paper, file, getattr(loaded, "source", None), getattr(loaded, "maths", None))

    @property
    def sha256(self) -> str:
        """Of the stored source; empty if there is none."""
        return self.source.sha256 if self.source else ""

    @property
    def is_wanted(self) -> bool:
        return bool(self.source and self.source.state == LatexSource.State.WANTED)

    @property
    def is_fetching(self) -> bool:
        return self.is_wanted and states.may_fetch_source(self.paper) and not self.paper.trashed_at

    @property
    def is_being_read(self) -> bool:
        return bool(self.maths and self.maths.pending)

    @property
    def is_pending(self) -> bool:
        return self.is_fetching or self.is_being_read

    @property
    def lacks_fetchable_source(self) -> bool:
        """Whether to ask unbidden. Only a PDF that is one of arXiv's versions is sure to fit a source from there."""
        if not self.source:
            return bool(self.file.arxiv_version) and states.may_fetch_source(self.paper)
        return self.may_ask_arxiv and bool(self.source.due_at and self.source.due_at <= timezone.now())

    @property
    def is_unread(self) -> bool:
        """Its maths has been neither read nor asked for with the source that it now has."""
        return not self.maths or self.maths.source_sha256 != self.sha256

    @property
    def may_ask_arxiv(self) -> bool:
        """Whether asking could bring a source that is not here."""
        is_final = self.source and self.source.state == LatexSource.State.ABSENT
        return states.may_fetch_source(self.paper) and not (self.sha256 or self.is_wanted or is_final)

    @property
    def edition(self) -> str:
        """Changes whenever the maths has been read again."""
        return f"{self.maths.read_at:%Y%m%d%H%M%S%f}" if self.maths and self.maths.read_at else ""

    @property
    def sentence(self) -> str:
        if self.source and self.source.sha256:
            return self._of_stored(self.source)
        sentence = self._of_missing()
        if self.is_being_read and not self.is_fetching:
            return f"{sentence} Reading the maths in the PDF…"
        return f"{sentence} {self.maths.problem}" if self.maths and self.maths.problem else sentence

    def _of_stored(self, source: LatexSource) -> str:
        which = f"“{source.uploaded_as}”" if source.uploaded_as else "arXiv’s LaTeX source"
        maths = self.maths
        if self.is_being_read:
            return f"Reading {which}…"
        if not maths or self.is_unread:
            return f"The maths in {which} will be read when this PDF is next opened."
        if maths.problem and not maths.matched:
            return f"No TeX could be taken from {which}. {maths.problem}"
        if not maths.equations:
            return f"This PDF has no numbered equations to match with {which}."
        if not maths.matched:
            return f"None of this PDF’s equations matches {which}, which may be of another version or paper."
        verb = pluralize(maths.matched, "has its,have their")
        share = f"{maths.matched} of {maths.equations} equation{pluralize(maths.equations)}"
        return f"{share} {verb} TeX, from {which}. {maths.problem}".strip()

    def _of_missing(self) -> str:
        source = self.source
        if self.is_fetching:
            trouble = source and source.problem
            return f"Waiting for the LaTeX source. {trouble}" if trouble else "Fetching the LaTeX source from arXiv…"
        if source and source.state == LatexSource.State.REMOVED:
            return "This PDF’s LaTeX source was removed."
        if source and source.state == LatexSource.State.FAILED:
            return f"The LaTeX source could not be fetched. {source.problem}"
        if source and not self.is_wanted:
            return source.problem
        if self.paper.arxiv_id and settings.OFFLINE:
            return "This server works offline, so it has not fetched the LaTeX source."
        if self.paper.arxiv_id and not settings.FETCH_PDFS:
            return "This server is set to fetch no LaTeX sources from arXiv."
        return "This PDF has no LaTeX source here, which would give its equations as TeX."
