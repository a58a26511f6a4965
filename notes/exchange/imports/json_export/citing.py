"""The reference lists of an exported file, and the works that its ticks and picks are about."""

from django.db import transaction

from notes.exchange.exports import schema
from notes.exchange.imports.json_export.identities import Identities
from notes.exchange.imports.json_export.recognising import Record
from notes.exchange.imports.json_export.shapes import build
from notes.library.duplicates.finding import keep_apart
from readings.citations.actions import work_of
from readings.citations.merging import UNLISTED
from readings.citations.models import DETAILS, Reference, Work
from readings.citations.resolving import changing_references, resolve
from readings.papers.models import Paper
from readings.papers.saving import fresh
from readings.teams.models import Library


class Citer:
    """It needs all of the file's papers to be here."""

    def __init__(self, library: Library, identities: Identities) -> None:
        self.library, self.identities = library, identities

    @transaction.atomic
    def bring_in(self, record: Record) -> None:
        if not (record.get("references") or record.get("apart_from")) or not (paper := self._paper(record["id"])):
            return
        self._add_references(paper, record.get("references", ()))
        for given in record.get("apart_from", ()):
            if (other := self._paper(given)) and other != paper:
                keep_apart(one=paper, other=other)

    def work(self, details: Record) -> Work:
        if paper := self._paper(details.get("paper")):
            return work_of(paper)
        described = build(Reference, list(DETAILS), details)
        if details.get("apart_from"):
            other = self.work(details["apart_from"])
            work = Work.objects.filter(apart_from=other, title=described.title).first()
            if work is None:
                work = Work(library=self.library, apart_from=other)
                work.describe(described, overwrite=True)
                work.save()
            return work
        resolve(self.library.pk, [described])
        assert described.work is not None
        return described.work

    def _paper(self, given: object) -> Paper | None:
        pk = self.identities.here(Paper, given)
        return fresh(Paper(pk=pk, library=self.library)) if pk else None

    def _add_references(self, paper: Paper, rows: list[Record]) -> None:
        """A paper that has a list gains the entries that are not in it, and what readers decided about the others."""
        ours = list(paper.references.all())
        has_list, rows = any(reference.position for reference in ours), lacking(ours, rows)
        if not rows:
            return
        pairs = [(build(Reference, schema.REFERENCES.fields, row), row) for row in rows]
        with changing_references(paper.pk):
            # The extraction of an imported PDF may have been quicker than this.
            arriving = {reference.raw for reference, _ in pairs} - {""}
            replaced = {each.raw: each for each in ours if each.raw in arriving and not (each.edited or each.pinned)}
            Reference.objects.filter(pk__in=[each.pk for each in replaced.values()]).delete()
            resolve(paper.library_id, [each for each, row in pairs if not (row.get("removed") or row.get("work"))])
            for reference, row in pairs:
                reference.paper = paper
                if row.get("work"):
                    reference.work = self.work(row["work"])
                work = reference.work if reference.edited and not reference.pinned else None
                if work and work.paper_id is None and work.describe(reference, overwrite=True):
                    work.save()  # as when a reader corrects it here
                if earlier := replaced.get(reference.raw):
                    reference.position, reference.key = earlier.position, earlier.key
                elif has_list:
                    for name, value in UNLISTED.items():
                        setattr(reference, name, value)
            cited = {each.work_id for each in ours if each.raw not in replaced} - {None}
            Reference.objects.bulk_create(
                each for each, _ in pairs if each.raw in replaced or each.work_id not in cited
            )


def lacking(ours: list[Reference], rows: list[Record]) -> list[Record]:
    known = {reference.raw or reference.title for reference in ours}
    decided = {reference.raw or reference.title for reference in ours if reference.edited or reference.pinned}
    return [
        row
        for row in rows
        if (row.get("raw") or row.get("title", ""))
        not in (decided if row.get("edited") or row.get("pinned") else known)
    ]
