"""Names all that an exported file holds and its import does not take. It writes nothing, so a preview can ask it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import models

from notes.evidence.summaries.queries import own_template
from notes.exchange.exports import schema
from notes.exchange.exports.schema import Rows
from notes.exchange.imports.json_export.identities import ANY_ID, Identities, read_id
from notes.exchange.imports.json_export.recognising import Finder, Record, paper_in, tags_in
from notes.exchange.imports.json_export.shapes import build
from notes.exchange.imports.tally import Tally
from notes.library.references.models import Tick
from notes.library.scores.queries import pairings_of
from notes.passes.reading.models import Reading, Week
from notes.team.reviews.models import Comment
from notes.writing.texts.models import Text
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.models import Role, Scope

COMPARED = "title authors year venue abstract arxiv_id doi kind volume issue pages publisher url code_url reviews_url"
CALLED = {"arxiv_id": "arXiv ID", "doi": "DOI", "url": "address", "code_url": "code at", "reviews_url": "reviews at"}
UNNOTICED = {Reading: ("active", "position", "sentence", "category"), Text: ("version",), Comment: ("body",)}


class Accountant:
    """Every record goes to `check`, which refuses one that does not fit. Those that do then go to `account`."""

    def __init__(self, finder: Finder, tally: Tally, *, files_are_here: bool) -> None:
        self.finder, self.viewer, self.tally = finder, finder.viewer, tally
        self._files_are_here = files_are_here
        self._alone = self.viewer.library.memberships.count() == 1
        self._ids: set[tuple[type[models.Model], UUID]] = set()
        self._unknown: Counter[tuple[str, str]] = Counter()
        self._made_private = 0

    def check(self, record: Record) -> None:
        ids = set()
        for rows, row in schema.rows_in(record):
            build(rows.model, rows.fields, row)
            if "id" in rows.fields:
                ids.add((rows.model, read_id(row.get("id"))))
        if record["type"] == "paper":
            tags_in(record)
            self.finder.paper_by_id(record)
        self._ids |= ids

    def account(self, record: Record, title: str) -> bool:
        """Says whether it is new."""
        self._unknown.update(schema.unknown_fields(record))
        if record["type"] == "paper":
            here = self.finder.paper(record)
            lines = self._of_paper(record, here)
            is_new = here is None
        elif record["type"] == "reader":
            is_new, lines = True, self._of_reader(record)
        elif present := self.finder.scope(record):
            is_new, lines = False, self._of_known_scope(record, present)
        else:
            is_new, lines = True, self._of_new_scope(record)
        for line in lines:
            self.tally.leave_out(f"{title[:100]}: {line}")
        return is_new

    def finish(self) -> None:
        for (place, name), count in self._unknown.items():
            self.tally.leave_out(f"The field “{name[:80]}” in {place} is not part of the format{_times(count)}.")
        if self._made_private:
            self.tally.remark(
                f"Shared readings and notes ({self._made_private}) come in as private, since others use this library."
            )

    def _of_paper(self, record: Record, here: Paper | None) -> Iterator[str]:
        if here and self.finder.is_parted(record):
            yield "its details, PDFs and references, since the file has it merged with a paper that is separate here."
            return
        theirs, kept = paper_in(record), here and (here.merged_into or here)
        present = set(kept.files.values_list("sha256", flat=True)) if kept else ()
        files = [row for row in record.get("files", ()) if row.get("sha256") not in present]
        yield from self._without_content(files, "PDFs")
        yield from self._of_sources(record, kept)
        yield from self._taken_keys(theirs, kept)
        if any(not self._has(Paper, given) for given in record.get("apart_from", ())):
            yield "a paper that it was told apart from is not in the file."
        if here and kept:
            yield from _own_details(here, theirs)
            yield from _own_corrections(kept, record)

    def _of_sources(self, record: Record, kept: Paper | None) -> Iterator[str]:
        if not (rows := record.get(schema.SOURCES.name)):
            return
        ours = dict(kept.files.values_list("sha256", "source__sha256")) if kept else {}
        pdfs = {str(row.get("id")): row for row in record.get("files", ())}
        for row in rows:
            pdf = pdfs.get(str(row.get("file")))
            if not pdf or not (pdf.get("sha256") in ours or "content" in pdf or self._files_are_here):
                yield "a LaTeX source is dropped, since its PDF is not in the file."
            elif not (here := ours.get(pdf.get("sha256"))):
                yield from self._without_content([row], "LaTeX sources")
            elif here != row.get("sha256"):
                yield "one of its PDFs has another LaTeX source here, and keeps it."

    def _taken_keys(self, theirs: Paper, kept: Paper | None) -> Iterator[str]:
        ours = {key.lower() for key in kept.cite_keys} if kept else ()
        for key in theirs.cite_keys:
            if key.lower() not in ours and (holder := self._key_holders.get(key.lower())):
                yield f"its cite key {key} belongs to “{holder}” here."

    @cached_property
    def _key_holders(self) -> dict[str, str]:
        papers = Paper.objects.filter(library=self.viewer.library).values_list("title", "cite_key", "other_keys")
        return {key.lower(): title for title, *keys in papers for key in " ".join(keys).split()}

    def _of_new_scope(self, record: Record) -> Iterator[str]:
        if record["type"] == "reading" and not self._has(Paper, record.get("paper")):
            raise Refused("Its paper is not in the file, or could not be read.")
        self._made_private += bool(record.get("shared")) and not self._alone
        yield from self._without_content(record.get("attachments", ()), "attachments")
        astray = Counter(
            (rows.name, str(field.verbose_name), field.null)
            for rows, row in schema.rows_in(record)
            for field in schema.pointers(rows)
            if field.related_model is not Work and (row.get(field.name) or not field.null)
            if not self._has(field.target_field.model, row.get(field.name))
        )
        for (name, target, survives), count in astray.items():
            place = name.replace("_", " ")
            if name == schema.LINKS.name and survives:
                yield f"the {target} of a link is not in the file, so the link is looked up by its name{_times(count)}."
            elif survives:
                yield f"in its {place}, a pointer to a {target} that is not in the file is cleared{_times(count)}."
            else:
                yield f"one of its {place} is dropped, since its {target} is not in the file{_times(count)}."

    def _of_known_scope(self, record: Record, present: UUID) -> Iterator[str]:
        identities = Identities()
        differing = [rows.name for rows in schema.OF_A_SCOPE if self._lacks(rows, record, present, identities)]
        if record["type"] == "reading" and _differs(schema.READING, record, Reading.objects.get(pk=present)):
            differing.insert(0, "progress")
        if record["type"] == "note" and record.get("title") != Scope.objects.get(pk=present).title:
            differing.insert(0, "title")
        if differing:
            names = _listed(name.replace("_", " ") for name in differing)
            yield f"it is here already and stays as it is, without the file’s other {names}."

    def _lacks(self, rows: Rows, record: Record, present: UUID, identities: Identities) -> bool:
        if not (given := record.get(rows.name)) or rows is schema.LINKS:
            return False
        stored = rows.model._base_manager.filter(**{rows.owner: present})
        if "id" not in rows.fields:
            here = list(stored)
            return any(all(_differs(rows, row, each) for each in here) for row in given)
        if identities.recognise(stored, given, [present]):
            return True
        by_id = stored.in_bulk()
        return any(_differs(rows, row, by_id[identities.here(rows.model, row["id"])]) for row in given)

    def _of_reader(self, record: Record) -> Iterator[str]:
        library = self.viewer.library
        ours = Week.objects.filter(reader=self.viewer.user, library=library)
        by_week = {(week.monday.isoformat(), week.number): week for week in ours}
        pairs = ((row, by_week.get((row.get("monday"), row.get("number")))) for row in record.get("weeks", ()))
        if any(week and _differs(schema.WEEKS, row, week) for row, week in pairs):
            yield "weeks for which you have a tally here keep theirs."
        ticks = Tick.objects.filter(reader=self.viewer.user, work__library=library).select_related("work")
        by_work = {(tick.work.title, tick.work.year): tick for tick in ticks}
        for row in record.get("ticks", ()):
            tick = by_work.get((row["work"].get("title"), row["work"].get("year")))
            if tick and _differs(schema.TICKS, row, tick):
                yield f"your tick on “{tick.work.name[:80]}” stays as it is here."
        answered = {(each.kind, each.one, each.other): each for each in pairings_of(self.viewer)}
        for row in record.get("pairings", ()):
            pairing = answered.get((row.get("kind"), row.get("one"), row.get("other")))
            if pairing and pairing.same != row.get("same"):
                yield f"your answer on “{pairing.one_name}” and “{pairing.other_name}” stays as it is here."
        template, here = record.get("summary_template"), own_template(library.pk)
        if template and template != here and (here or self.viewer.membership.role != Role.OWNER):
            yield "the summary template is left out: " + ("this library has one." if here else "only an owner sets it.")

    def _without_content(self, rows: Iterable[Record], things: str) -> Iterator[str]:
        if not self._files_are_here and (count := sum("content" not in row for row in rows)):
            yield f"the file lacks the content of one of its {things}{_times(count)}."

    def _has(self, model: type[models.Model], given: object) -> bool:
        return bool(given) and (model, read_id(given)) in self._ids


def _own_details(here: Paper, theirs: Paper) -> Iterator[str]:
    lost = []
    for name in COMPARED.split():
        ours, value = getattr(here, name), getattr(theirs, name)
        is_gained = ours in ("", None, [], "misc") and name not in here.corrected
        if name == "title":
            is_gained = not (here.identified and theirs.identified)
        if value not in ("", None, [], "misc", ours) and not is_gained:
            words = ", ".join(value) if isinstance(value, list) else str(value)
            lost.append(f"{CALLED.get(name, name)} “{words if len(words) <= 80 else words[:79] + '…'}”")
    lost += [name for name, value in theirs.bibtex_fields.items() if here.bibtex_fields.get(name, value) != value]
    if lost:
        yield f"it is here already and keeps its own details. The file has {_listed(lost)}."
    if (here.merged_into or here).trashed_at and not theirs.trashed_at:
        yield "it is in the trash here, and stays there."


def _own_corrections(kept: Paper, record: Record) -> Iterator[str]:
    """What readers mended in a figure or a reference that the paper here has too."""
    exhibits = {(each.kind, each.label): each for each in kept.exhibits.all()}
    for row in record.get("exhibits", ()):
        ours = exhibits.get((row.get("kind"), row.get("label")))
        corrected = {*row.get("corrected", ())} - {"file"}
        if ours and any(row.get(name) != getattr(ours, name, None) for name in corrected):
            yield f"{ours.name} stays as it is here, without the file’s corrections."
    references = {each.raw: each for each in kept.references.exclude(raw="").defer("mentions")}
    for row in record.get("references", ()):
        if (row.get("edited") or row.get("pinned")) and (here := references.get(row.get("raw"))):
            removed = bool(row.get("removed"))
            if removed != (here.work_id is None) or _differs(schema.CITED, row, here):
                yield f"its reference to “{here.name[:80]}” stays as it is here, without the file’s correction."


def _differs(rows: Rows, given: Record, here: models.Model) -> bool:
    """In what a reader would notice. IDs within texts may have been rewritten, and times move on."""
    theirs = build(rows.model, rows.fields, given)
    return any(
        _plain(getattr(theirs, field.name)) != _plain(getattr(here, field.name))
        for field in rows.model._meta.concrete_fields
        if field.name in rows.fields and field.name in given and field.name not in UNNOTICED.get(rows.model, ())
        if not (field.is_relation or field.primary_key or isinstance(field, models.DateTimeField))
    )


def _plain(value: Any) -> Any:
    return ANY_ID.sub("", value) if isinstance(value, str) else value


def _listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def _times(count: int) -> str:
    return f" ({count:,} times)" if count > 1 else ""
