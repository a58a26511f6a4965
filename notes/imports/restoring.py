"""The readings and notes of an exported file. One that is here already is left as it is."""

from base64 import b64decode
from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid5

from django.db import models, transaction

from notes import markup
from notes.exports import schema
from notes.exports.schema import Rows
from notes.following import scores
from notes.following.models import Tick
from notes.highlights.indexing import index_highlight
from notes.highlights.models import Highlight
from notes.highlights.places import as_plain_markdown
from notes.imports.identities import read_id
from notes.imports.shapes import build
from notes.imports.shelving import Record, Shelver
from notes.markup.rendering import storable
from notes.passes.models import Reading, Week
from notes.passes.signals import reading_changed
from notes.plans.models import Reproduction
from notes.plans.runs import read_runs
from notes.reviews.models import Comment, Thread
from notes.summaries.actions import set_template
from notes.summaries.queries import own_template
from notes.texts import targets
from notes.texts.attachments import store_image
from notes.texts.derived import derive_again
from notes.texts.models import Attachment, Link, Revision, Text
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.models import Role, Scope
from readings.teams.signals import scope_changed

NAME_IDS = ("slot", "body", "anchor", "name")


class Restorer:
    """Texts name rows of other records, so all are given to `announce` before `bring_in`. `finish` comes last."""

    def __init__(self, shelver: Shelver) -> None:
        self.shelver = shelver
        self.viewer, self.identities = shelver.viewer, shelver.identities
        # Work becomes shared again only where nobody else is there to see it.
        self._alone = self.viewer.library.memberships.count() == 1
        self._scope_ids: list[UUID] = []
        self._links: list[Record] = []

    def find(self, record: Record) -> UUID | None:
        here = Scope.objects.filter(pk__in=self._ids(record), library=self.viewer.library)
        mine = here.filter(models.Q(author=self.viewer.user) | models.Q(team_editable=True))
        return mine.values_list("pk", flat=True).first()

    def announce(self, record: Record) -> None:
        given, derived = self._ids(record)
        pk = (present := self.find(record)) or (derived if Scope.objects.filter(pk=given).exists() else given)
        self.identities.note(Scope, given, pk)
        for rows in schema.OF_A_SCOPE:
            if "id" in rows.fields and record.get(rows.name) and not present:
                self.identities.allot(rows.model, record[rows.name], pk)

    def bring_in(self, record: Record) -> bool:
        """Says whether it is new."""
        if present := self.find(record):
            self._scope_ids.append(present)
            return False
        with transaction.atomic():
            scope = self._scope(record)
            reading = self._reading(scope, record) if scope.paper_id else None
            for rows in schema.OF_A_SCOPE:
                if rows is not schema.LINKS and record.get(rows.name):
                    if "reading" in rows.owner and reading is None:
                        raise Refused(f"A note cannot have {rows.name}.")
                    self._insert(rows, record, scope)
            if reading:
                for highlight in Highlight.objects.filter(reading=reading).select_related("reading"):
                    index_highlight(highlight)
                reading_changed.send(Reading, reading=reading)
            else:
                scope_changed.send(Scope, scope=scope)
        self._scope_ids.append(scope.pk)
        self._links += record.get(schema.LINKS.name, ())
        return True

    def bring_in_reader(self, record: Record) -> None:
        user, library = self.viewer.user, self.viewer.library
        with transaction.atomic():
            for row in record.get("ticks", ()):
                tick = build(Tick, schema.TICKS.fields, row)
                tick.reader, tick.work = user, self.shelver.work(row["work"])
                Tick.objects.bulk_create([tick], ignore_conflicts=True)
            for row in record.get("weeks", ()):
                week = build(Week, schema.WEEKS.fields, row)
                week.reader, week.library = user, library
                Week.objects.bulk_create([week], ignore_conflicts=True)
        if self.viewer.membership.role == Role.OWNER and not own_template(library.pk):
            set_template(library_id=library.pk, body=str(record.get("summary_template", "")))

    def finish(self) -> None:
        """Now that all targets exist, links get theirs, and the texts are rendered and indexed."""
        for row in self._links:
            self._link(row)
        for scope_id in self._scope_ids:
            for text in Text.objects.filter(scope_id=scope_id, rendered=False).select_related("scope"):
                derive_again(text)
        marked = models.Q(ticks__reader=self.viewer.user) | models.Q(picks__reading__reader=self.viewer.user)
        with transaction.atomic():
            works = Work.objects.filter(marked, library=self.viewer.library)
            scores.recompute(self.viewer.library.pk, set(works.values_list("pk", flat=True)))

    def _ids(self, record: Record) -> tuple[UUID, UUID]:
        given = read_id(record.get("id"))
        return given, uuid5(self.viewer.library.pk, f"{self.viewer.user.pk} {given}")

    def _scope(self, record: Record) -> Scope:
        scope = build(Scope, schema.SCOPE.fields, record)
        scope.pk, scope.kind = self.identities.here(Scope, record["id"]), record["type"]
        scope.library, scope.author = self.viewer.library, self.viewer.user
        scope.shared &= self._alone
        scope.team_editable &= scope.shared and scope.kind == Scope.Kind.NOTE
        if scope.kind == Scope.Kind.READING:
            scope.paper_id = self.identities.here(Paper, record.get("paper"))
            if scope.paper_id is None:
                raise Refused("Its paper is not in the file, or could not be read.")
            scope.title = Paper.objects.get(pk=scope.paper_id).name
        scope.save(force_insert=True)
        return scope

    def _reading(self, scope: Scope, record: Record) -> Reading:
        reading = build(Reading, schema.READING.fields, record)
        self._point(reading, schema.READING, record)
        reading.scope, reading.reader, reading.library = scope, scope.author, scope.library
        if reading.current_pass not in (1, 2, 3):
            raise Refused(f"There is no pass {reading.current_pass}.")
        reading.active &= not reading.paper.readings.filter(reader=scope.author, active=True).exists()
        reading.listed = reading.active and not reading.paper.trashed_at
        reading.save(force_insert=True)
        return reading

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
            if self._point(row, rows, given) and self._complete(row, given):
                made.append(row)
        rows.model._base_manager.bulk_create(made)

    def _point(self, row: models.Model, rows: Rows, given: Record) -> bool:
        """False if something that the row cannot do without is not in the file."""
        for name in rows.fields:
            field = rows.model._meta.get_field(name)
            if not isinstance(field, models.ForeignKey):
                continue
            if field.related_model is Work:
                target: object = self.shelver.work(given[name]).pk
            else:
                target = self.identities.here(field.target_field.model, given.get(name))
            if target is None and not field.null:
                return False
            setattr(row, field.attname, target)
        return True

    def _complete(self, row: models.Model, given: Record) -> bool:
        """Sets what the file does not say. False for an image whose bytes are not there."""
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
            case Attachment() if not self.shelver.files_are_here:
                if "content" not in given:
                    return False
                store_image(row, b64decode(given["content"]))
        return True

    def _link(self, given: Mapping[str, Any]) -> None:
        link = build(Link, ["name"], {"name": self.identities.rewrite(str(given.get("name", "")))})
        self._point(link, schema.LINKS, given)
        link.key, link.note_id = targets.key_of(link.name), None if link.paper_id else link.note_id
        reached = link.paper_id or (
            link.note_id and Scope.objects.filter(pk=link.note_id, kind=Scope.Kind.NOTE).exists()
        )
        if reached and Text.objects.filter(pk=link.text_id, rendered=False).exists():
            Link.objects.bulk_create([link], ignore_conflicts=True)
