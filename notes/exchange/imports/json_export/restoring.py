"""The readings and notes of an exported file. One that is here already is left as it is."""

from collections import defaultdict
from collections.abc import Callable
from uuid import UUID

from django.db import models, transaction

from notes.evidence.plans.models import Reproduction
from notes.evidence.plans.runs import read_runs
from notes.evidence.results.actions import settle_imported
from notes.evidence.summaries.actions import set_template
from notes.evidence.summaries.queries import own_template
from notes.exchange.exports import schema
from notes.exchange.exports.schema import Rows
from notes.exchange.imports.json_export.citing import Citer
from notes.exchange.imports.json_export.recognising import Finder, Record
from notes.exchange.imports.json_export.shapes import build
from notes.exchange.imports.json_export.streaming import decoded
from notes.library.references import scores
from notes.library.references.models import Tick
from notes.library.scores.indexing import index_table
from notes.passes.highlights.indexing import index_highlight
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.method.stages import Arrive
from notes.passes.reading.merging import is_blank, worth
from notes.passes.reading.models import Reading
from notes.passes.reading.moves import make_move
from notes.passes.reading.signals import reading_changed
from notes.team.reviews.models import Comment, Thread
from notes.writing import markup
from notes.writing.markup.rendering import storable
from notes.writing.texts import targets
from notes.writing.texts.attachments import MOST_BYTES, store_image
from notes.writing.texts.derived import derive_again
from notes.writing.texts.models import Attachment, Link, Revision, Text
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.papers.saving import fresh, take_turn
from readings.site.refusals import Refused
from readings.teams.models import Role, Scope
from readings.teams.signals import scope_changed

NAME_IDS = ("slot", "body", "anchor", "name")


class Restorer:
    """Texts name rows of other records, so all are given to `announce` before `bring_in`. `finish` comes last."""

    def __init__(self, finder: Finder, citer: Citer, *, files_are_here: bool) -> None:
        self.finder, self.citer, self._files_are_here = finder, citer, files_are_here
        self.viewer, self.identities = finder.viewer, citer.identities
        # Work becomes shared again only where nobody else is there to see it.
        self._alone = self.viewer.library.memberships.count() == 1
        self._scope_ids: list[UUID] = []
        # By the file's ID of the note that they lead to, each with the version of its text.
        self._links_to: defaultdict[str, list[tuple[Record, int]]] = defaultdict(list)

    def announce(self, record: Record) -> None:
        given, derived = self.finder.scope_ids(record)
        pk = (present := self.finder.scope(record)) or (derived if Scope.objects.filter(pk=given).exists() else given)
        self.identities.note(Scope, given, pk)
        for rows in schema.OF_A_SCOPE:
            if "id" in rows.fields and record.get(rows.name):
                if present:
                    stored = rows.model._base_manager.filter(**{rows.owner: pk})
                    self.identities.recognise(stored, record[rows.name], [pk])
                else:
                    self.identities.allot(rows.model, record[rows.name], pk)
        for link in _links_in(record):
            if link[0].get("note"):
                self._links_to[str(link[0]["note"])].append(link)

    def bring_in(self, record: Record, complain: Callable[[str], None]) -> bool:
        """Says whether it is new. A link is stored with the later of its two ends, so no interruption loses it."""
        if present := self.finder.scope(record):
            self._scope_ids.append(present)
            return False
        record = {**record, schema.ATTACHMENTS.name: self._store_attachments(record, complain)}
        with transaction.atomic():
            take_turn(self.viewer.library.pk)
            if self.finder.scope(record):
                return False
            scope = self._scope(record)
            reading = self._reading(scope, record) if scope.paper_id else None
            for rows in schema.OF_A_SCOPE:
                if rows is not schema.LINKS and record.get(rows.name):
                    if "reading" in rows.owner and reading is None:
                        raise Refused(f"A note cannot have {rows.name}.")
                    self._insert(rows, record, scope)
            for link in (*_links_in(record), *self._links_to[str(record["id"])]):
                self._link(*link)
            if reading is None:
                scope_changed.send(Scope, scope=scope)
            else:
                if record.get("tables"):
                    settle_imported(reading=reading)
                self._settle(reading, active=record.get("active", True))
        self._scope_ids.append(scope.pk)
        return True

    def bring_in_reader(self, record: Record) -> None:
        user, library = self.viewer.user, self.viewer.library
        with transaction.atomic():
            take_turn(library.pk)
            for row in record.get("ticks", ()):
                tick = build(Tick, schema.TICKS.fields, row)
                said = {"known": tick.known, "dismissed": tick.dismissed}
                Tick.objects.get_or_create(reader=user, work=self.citer.work(row["work"]), defaults=said)
            for rows in (schema.WEEKS, schema.PAIRINGS):
                for row in record.get(rows.name, ()):
                    made = build(rows.model, rows.fields, row)
                    vars(made).update(reader_id=user.pk, library_id=library.pk)
                    rows.model._base_manager.bulk_create([made], ignore_conflicts=True)
        if self.viewer.membership.role == Role.OWNER and not own_template(library.pk):
            set_template(library_id=library.pk, body=str(record.get("summary_template", "")))

    def finish(self) -> None:
        """Now that all targets exist, the texts are rendered and indexed."""
        for scope_id in self._scope_ids:
            for text in Text.objects.filter(scope_id=scope_id, rendered=False).select_related("scope"):
                derive_again(text)
        marked = models.Q(ticks__reader=self.viewer.user) | models.Q(picks__reading__reader=self.viewer.user)
        with transaction.atomic():
            works = Work.objects.filter(marked, library=self.viewer.library)
            scores.recompute(self.viewer.library.pk, set(works.values_list("pk", flat=True)))

    def _store_attachments(self, record: Record, complain: Callable[[str], None]) -> list[Record]:
        """Those whose bytes are here afterwards."""
        rows = record.get(schema.ATTACHMENTS.name, [])
        if self._files_are_here:
            return list(rows)
        stored = []
        for row in (row for row in rows if "content" in row):
            try:
                with decoded(row["content"], most_bytes=MOST_BYTES) as content:
                    store_image(attachment := Attachment(), content.read())
            except Refused as refusal:
                complain(f"One of its attachments is left out. {refusal}")
            else:
                stored.append(row | {name: getattr(attachment, name) for name in ("sha256", "extension", "size")})
        return stored

    def _scope(self, record: Record) -> Scope:
        scope = build(Scope, schema.SCOPE.fields, record)
        scope.pk, scope.kind = self.identities.here(Scope, record["id"]), record["type"]
        scope.library, scope.author = self.viewer.library, self.viewer.user
        scope.shared &= self._alone
        scope.team_editable &= scope.shared and scope.kind == Scope.Kind.NOTE
        if scope.kind == Scope.Kind.READING:
            if (paper_id := self.identities.here(Paper, record.get("paper"))) is None:
                raise Refused("Its paper is not in the file, or could not be read.")
            paper = fresh(Paper(pk=paper_id, library=scope.library))
            scope.paper_id, scope.title = paper.pk, paper.name
        scope.save(force_insert=True)
        return scope

    def _reading(self, scope: Scope, record: Record) -> Reading:
        reading = build(Reading, schema.READING.fields, record)
        self._point(reading, schema.READING, record)
        reading.scope, reading.reader, reading.library = scope, scope.author, scope.library
        if reading.current_pass not in (1, 2, 3):
            raise Refused(f"There is no pass {reading.current_pass}.")
        reading.paper = fresh(reading.paper)
        reading.active = reading.listed = False
        reading.save(force_insert=True)
        return reading

    def _settle(self, reading: Reading, *, active: bool) -> None:
        if active and not reading.scope.trashed_at:
            rival = reading.paper.readings.filter(reader=reading.reader, active=True).first()
            # One that is here stays the one to work on, unless nothing is written in it.
            if rival is None or (is_blank(rival) and worth(rival) < worth(reading)):
                reading.paper.readings.filter(reader=reading.reader).update(active=False, listed=False)
                reading.active, reading.listed = True, not reading.paper.trashed_at
                reading.save(update_fields=["active", "listed"])
        for highlight in Highlight.objects.filter(reading=reading).select_related("reading"):
            index_highlight(highlight)
        for table in reading.results_tables.all():
            index_table(table)
        make_move(reading, Arrive(reading.passes_done))
        reading_changed.send(Reading, reading=reading)

    def _insert(self, rows: Rows, record: Record, scope: Scope) -> None:
        parent = rows.owner.partition("__")[0]
        made = []
        for given in record[rows.name]:
            rewritten = {name: self.identities.rewrite(storable(given[name])) for name in NAME_IDS if name in given}
            row = build(rows.model, rows.fields, {**given, **rewritten})
            if "id" in rows.fields:
                row.pk = self.identities.here(rows.model, given["id"])
            if parent == rows.owner:
                setattr(row, f"{parent}_id", scope.pk)
            if self._point(row, rows, given):
                self._complete(row, given)
                made.append(row)
        rows.model._base_manager.bulk_create(made)

    def _point(self, row: models.Model, rows: Rows, given: Record) -> bool:
        """False if something that the row cannot do without is not in the file."""
        for field in schema.pointers(rows):
            if field.related_model is Work:
                target: object = self.citer.work(given[field.name]).pk
            else:
                target = self.identities.here(field.target_field.model, given.get(field.name))
            if target is None and not field.null:
                return False
            setattr(row, field.attname, target)
        return True

    def _complete(self, row: models.Model, given: Record) -> None:
        """Sets what the file does not say."""
        user = self.viewer.user
        match row:
            case Text():
                markup.check_limits(row.body)
                row.rendered = False
            case Revision():
                row.author = user
            case Reproduction():
                read_runs(row.numbers)
            case Thread():
                row.resolved_by = user if given.get("resolved") else None
            case Comment():
                if given.get("by"):
                    row.body = f"**{as_plain_markdown(storable(given['by']))} wrote:**\n\n{row.body}"
                row.author, row.html = user, markup.render_within_deadline(row.body).html

    def _link(self, given: Record, version: int) -> None:
        link = build(Link, ["name"], {"name": self.identities.rewrite(str(given.get("name", "")))})
        self._point(link, schema.LINKS, given)
        note_id = None if link.paper_id else link.note_id
        reached = link.paper_id or (note_id and Scope.objects.filter(pk=note_id, kind=Scope.Kind.NOTE).exists())
        if reached and Text.objects.filter(pk=link.text_id, version=version).exists():
            aim = {"paper_id": link.paper_id, "note_id": note_id, "key": targets.waiting_key(link.name)}
            Link.objects.update_or_create(text_id=link.text_id, name=link.name, defaults=aim)


def _links_in(record: Record) -> list[tuple[Record, int]]:
    versions = {text.get("id"): text.get("version", 0) for text in record.get("texts", ())}
    return [(link, versions.get(link.get("text"), 0)) for link in record.get(schema.LINKS.name, ())]
