"""The papers of an exported file. One that the library has already only gains what it lacks."""

import io
from base64 import b64decode
from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid5

from django.db import transaction

from notes.exports import schema
from notes.imports.identities import Identities, read_id
from notes.imports.shapes import build
from readings.citations.models import DETAILS, Reference, Work
from readings.citations.resolving import changing_references, resolve
from readings.papers import jobs, stages
from readings.papers.catalogue import Catalogue
from readings.papers.cite_keys import assign_keys
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import record_of, save_paper, set_detail, take_turn
from readings.papers.storing import store_pdf
from readings.papers.tags import attach_tags
from readings.teams.access import Viewer

Record = Mapping[str, Any]


class Shelver:
    """`files_are_here` says that the records come from this server, whose storage has their files."""

    def __init__(self, viewer: Viewer, identities: Identities, *, files_are_here: bool) -> None:
        self.viewer = viewer
        self.identities = identities
        self.files_are_here = files_are_here
        self._created: set[UUID] = set()

    def find(self, record: Record) -> Paper | None:
        papers = Paper.objects.filter(library=self.viewer.library)
        if same := papers.filter(pk__in=self._ids(record)).first():
            return same.merged_into or same
        details = record_of(self._paper(record))
        found = Catalogue(self.viewer.library.pk, [details]).find(details)
        # Two papers that the file keeps apart stay apart.
        return None if found and found.pk in self._created and not (found.arxiv_id or found.doi) else found

    def bring_in(self, record: Record) -> bool:
        """Says whether the paper is new."""
        here = self.find(record)
        present = set(here.files.values_list("sha256", flat=True)) if here else set()
        files = [(row, file) for row in record.get("files", ()) if (file := self._stored(row, present))]
        with transaction.atomic():
            take_turn(self.viewer.library.pk)
            paper = (here := self.find(record)) or self._create(record)
            for row, file in files:
                self._add(paper, row, file, PaperFile.objects.filter(paper=paper, sha256=file.sha256).first())
            self._add_exhibits(paper, record)
            if not paper.file_id and (file_id := self.identities.here(PaperFile, record.get("file"))):
                paper.file = paper.files.get(pk=file_id)
                paper.become(Paper.State.READY if paper.identified else Paper.State.EXTRACTING)
                jobs.extract_file.enqueue(str(file_id))
            save_paper(paper)
            if not paper.references.exists():
                self._add_references(paper, record.get("references", ()))
        self.identities.note(Paper, record["id"], paper.pk)
        return here is None

    def work(self, details: Record) -> Work:
        described = build(Reference, list(DETAILS), details)
        resolve(self.viewer.library.pk, [described])
        assert described.work is not None
        return described.work

    def _ids(self, record: Record) -> tuple[UUID, UUID]:
        return (given := read_id(record.get("id"))), uuid5(self.viewer.library.pk, str(given))

    def _paper(self, record: Record) -> Paper:
        paper = build(Paper, schema.PAPER.fields, record)
        if record.get("identified", True):
            set_detail(paper, "title", paper.title)
        return paper

    def _create(self, record: Record) -> Paper:
        paper, (given, derived) = self._paper(record), self._ids(record)
        paper.pk = derived if Paper.objects.filter(pk=given).exists() else given
        paper.library, paper.added_by = self.viewer.library, self.viewer.user
        if paper.cite_key:
            assign_keys(paper.library_id, [(paper, paper.cite_key)])
        if not paper.identified and (paper.arxiv_id or paper.doi):
            stages.to_lookup(paper)
        paper.save(force_insert=True)
        attach_tags(paper.library_id, {paper: build(Paper, ["authors"], {"authors": record.get("tags", [])}).authors})
        self._created.add(paper.pk)
        return paper

    def _stored(self, row: Record, present: set[str]) -> PaperFile | None:
        file = build(PaperFile, schema.FILES.fields, row)
        if file.sha256 in present or self.files_are_here:
            return file
        if "content" not in row:
            return None
        stored = store_pdf(io.BytesIO(b64decode(row["content"])))
        file.sha256, file.size, file.pages = stored.sha256, stored.size, stored.pages
        return file

    def _add(self, paper: Paper, row: Record, new: PaperFile | Exhibit, same: PaperFile | Exhibit | None) -> None:
        if same:
            self.identities.note(type(new), row.get("id"), same.pk)
            return
        self.identities.allot(type(new), [row], paper.pk)
        new.pk, new.paper = self.identities.here(type(new), row["id"]), paper
        new.save(force_insert=True)

    def _add_exhibits(self, paper: Paper, record: Record) -> None:
        known = {(exhibit.kind, exhibit.label): exhibit for exhibit in paper.exhibits.all()}
        for row in record.get("exhibits", ()):
            exhibit = build(Exhibit, schema.EXHIBITS.fields, row)
            exhibit.file_id = self.identities.here(PaperFile, row.get("file"))
            self._add(paper, row, exhibit, known.get((exhibit.kind, exhibit.label)))

    def _add_references(self, paper: Paper, rows: list[Record]) -> None:
        if not rows:
            return
        references = [build(Reference, schema.REFERENCES.fields, row) for row in rows]
        pairs = list(zip(references, rows, strict=True))
        with changing_references(paper.pk):
            resolve(paper.library_id, [each for each, row in pairs if not (row.get("removed") or row.get("work"))])
            for reference, row in pairs:
                reference.paper = paper
                if row.get("work"):
                    reference.work = self.work(row["work"])
            Reference.objects.bulk_create(references)
