"""The papers of an exported file. One that the library has already only gains what it lacks."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from notes.exchange.exports import schema
from notes.exchange.imports.json_export.identities import Identities
from notes.exchange.imports.json_export.latex_sources import add_sources, store_sources
from notes.exchange.imports.json_export.recognising import Finder, Record, paper_in, tags_in
from notes.exchange.imports.json_export.shapes import build
from notes.exchange.imports.json_export.streaming import decoded
from notes.writing.texts.merging import keep_names
from readings.papers.catalogue import Catalogue
from readings.papers.cite_keys import assign_keys
from readings.papers.intake import jobs
from readings.papers.intake.storage import store_pdf
from readings.papers.merging.belongings import Gallery, join_corrections
from readings.papers.merging.merge import fill_in
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import record_of, save_paper, take_turn
from readings.papers.tags import attach_tags
from readings.pdf.child import MAX_BYTES
from readings.site.refusals import Refused


class Shelver:
    """`files_are_here` says that the records come from this server, whose storage has their files."""

    def __init__(self, finder: Finder, identities: Identities, *, files_are_here: bool) -> None:
        self.finder, self.viewer = finder, finder.viewer
        self.identities = identities
        self.files_are_here = files_are_here

    def bring_in(self, record: Record, complain: Callable[[str], None]) -> bool:
        """Says whether the paper is new."""
        if self.finder.is_parted(record) and self._recognise_parts(record):
            return False
        files = self._store_files(record, complain)
        sources = store_sources(record, complain, files_are_here=self.files_are_here)
        with transaction.atomic():
            take_turn(self.viewer.library.pk)
            found = self.finder.paper(record)
            paper = self._gain(found.merged_into or found, record) if found else self._create(record)
            attach_tags(paper.library_id, {paper: tags_in(record)})
            self._add_files(paper, files)
            add_sources(paper, sources, self.identities)
            if not paper.file_id and (file_id := self.identities.here(PaperFile, record.get("file"))):
                paper.file = paper.files.get(pk=file_id)
                paper.become(Paper.State.READY if paper.identified else Paper.State.EXTRACTING)
                jobs.extract_file.enqueue(str(file_id))
            self._add_exhibits(paper, record)
            for former in record.get(schema.MERGED, ()):
                self._add_merged(paper, former)
            save_paper(paper)
        self.finder.claim(record, paper)
        self.identities.note(Paper, record["id"], paper.pk)
        return found is None

    def _recognise_parts(self, record: Record) -> bool:
        """The papers gain nothing, since the file does not say what was whose. Its readings still find their rows."""
        parts = [(each, self.finder.paper_by_id(each)) for each in (record, *record[schema.MERGED])]
        if parts[0][1] is None:
            return False
        family = [paper.pk for _, paper in parts if paper]
        for each, paper in parts:
            if paper:
                self.identities.note(Paper, each["id"], paper.pk)
            for model, name in ((PaperFile, "files"), (Exhibit, "exhibits")):
                self.identities.recognise(model._base_manager.filter(paper__in=family), each.get(name, []), family)
        return True

    def _create(self, record: Record) -> Paper:
        paper = self._new(record)
        keys, paper.cite_key, paper.other_keys = paper.cite_keys, "", ""
        # Its first key stays its first, with a letter added if it is taken.
        for wishes in (keys[:1], keys[1:]):
            assign_keys(paper.library_id, [(paper, key) for key in wishes])
        if not paper.identified and (paper.arxiv_id or paper.doi):
            jobs.start_lookup(paper)
        paper.save(force_insert=True)
        return paper

    def _new(self, record: Record) -> Paper:
        paper, (given, derived) = paper_in(record), self.finder.paper_ids(record)
        paper.pk = derived if Paper.objects.filter(pk=given).exists() else given
        paper.library, paper.added_by = self.viewer.library, self.viewer.user
        return paper

    def _gain(self, paper: Paper, record: Record) -> Paper:
        theirs = paper_in(record)
        details = record_of(theirs)
        free = Catalogue(paper.library_id, [details]).without_others_identifiers(details, paper)
        theirs.arxiv_id, theirs.doi = free.arxiv_id, free.doi
        fill_in(paper, theirs)
        assign_keys(paper.library_id, [(paper, key) for key in theirs.cite_keys])
        return paper

    def _add_merged(self, kept: Paper, record: Record) -> None:
        """So that its address, title and identifiers lead to the kept paper here as well."""
        if not (merged := self.finder.paper_by_id(record)):
            merged = self._new(record)
            merged.merged_into, merged.trashed_at = kept, merged.trashed_at or timezone.now()
            merged.file_id = self.identities.here(PaperFile, record.get("file"))
            keys = [key for key in merged.cite_keys if key in kept.cite_keys]
            merged.cite_key, merged.other_keys = "".join(keys[:1]), " ".join(keys[1:])
            merged.save(force_insert=True)
            keep_names(merged)
        self._add_exhibits(merged, record)
        self.identities.note(Paper, record["id"], merged.pk)

    def _store_files(self, record: Record, complain: Callable[[str], None]) -> list[tuple[Record, PaperFile]]:
        """Outside the transaction, since it takes long. A PDF that is damaged does not cost the paper's readings."""
        files = []
        found = self.finder.paper(record)
        present = {file.sha256 for file in (found.merged_into or found).files.only("sha256", "paper")} if found else ()
        for row in record.get("files", ()):
            file = build(PaperFile, schema.FILES.fields, row)
            if not (file.sha256 in present or self.files_are_here):
                if "content" not in row:
                    continue
                try:
                    with decoded(row["content"], most_bytes=MAX_BYTES) as content:
                        stored = store_pdf(content)
                except Refused as refusal:
                    complain(f"One of its PDFs is left out. {refusal}")
                    continue
                file.sha256, file.size, file.pages = stored.sha256, stored.size, stored.pages
            files.append((row, file))
        return files

    def _add_files(self, paper: Paper, files: list[tuple[Record, PaperFile]]) -> None:
        for row, file in files:
            if same := paper.files.filter(sha256=file.sha256).first():
                join_corrections(same, file)
                self.identities.note(PaperFile, row.get("id"), same.pk)
            else:
                file.pk, file.paper = self._allotted(PaperFile, row, paper), paper
                file.save(force_insert=True)

    def _add_exhibits(self, paper: Paper, record: Record) -> None:
        if not (rows := record.get("exhibits")):
            return
        kept_id = paper.merged_into_id or paper.pk
        # A merge since the export may have moved them, or left them behind.
        family = [kept_id, *Paper.objects.filter(merged_into=kept_id).values_list("pk", flat=True)]
        missing = self.identities.recognise(Exhibit.objects.filter(paper__in=family), rows, family)
        exhibits = [build(Exhibit, schema.EXHIBITS.fields, row) for row in missing]
        files = PaperFile.objects.filter(paper=kept_id).only("sha256").in_bulk()
        gallery = Gallery(paper, arriving=exhibits)
        is_its_own = paper.file_id in (None, self.identities.here(PaperFile, record.get("file")))
        for row, exhibit in zip(missing, exhibits, strict=True):
            file_id = self.identities.here(PaperFile, row.get("file"))
            exhibit.file = files.get(file_id) if file_id else None
            if same := gallery.same_as(exhibit):
                self.identities.note(Exhibit, row["id"], same.pk)
                continue
            as_exported = exhibit.hidden, exhibit.corrected
            gallery.admit(exhibit, used=not exhibit.hidden)
            if is_its_own:
                exhibit.hidden, exhibit.corrected = as_exported
            exhibit.pk = self._allotted(Exhibit, row, paper)
            exhibit.save(force_insert=True)

    def _allotted(self, model: type[PaperFile | Exhibit], row: Record, paper: Paper) -> UUID | None:
        self.identities.allot(model, [row], paper.pk)
        return self.identities.here(model, row["id"])
