"""The Markdown files of a tree as notes.

A file that changed comes in as a new note beside the old one, so that nothing is ever overwritten.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Count, Q

from notes.exchange.imports.folder.finding import NOTE_SUFFIXES, Finder
from notes.exchange.imports.folder.linking import Draft, Linker, checked_attachment
from notes.exchange.imports.folder.own_export import unchanged_since_export
from notes.exchange.imports.folder.pages import Page, read_page
from notes.exchange.imports.folder.trees import Tree
from notes.exchange.imports.tally import Progress, Tally
from notes.writing import markup
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts import links
from notes.writing.texts.actions import save_text
from notes.writing.texts.models import NOTE_BODY, Attachment, Link, Text
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope


@dataclass(frozen=True)
class Known:
    """A note that a file became before. It `is_mendable` if its import may have misread it, and nobody edited it."""

    title: str
    is_trashed: bool
    is_mendable: bool


class Vault:
    """A preview and an import go through the same steps, and so say the same. Only the import writes."""

    def __init__(self, viewer: Viewer, tree: Tree, tally: Tally, *, writes: bool) -> None:
        self.viewer, self.tree, self.tally, self.writes = viewer, tree, tally, writes
        self.members = [member for member in tree.in_order() if member.suffix in NOTE_SUFFIXES]
        self._known: dict[UUID, Known] = {}
        self._stored: set[str] = set()

    def take(self, progress: Progress, *, coming: Collection[str], alone: bool) -> Linker:
        """The linker knows which other files the notes took, or could not take."""
        finder = Finder(self.tree)
        read = list(self._pages(finder))
        unchanged = unchanged_since_export(self.viewer, read)
        pages = {page.member: page for page in self._recognised([p for p in read if p.member not in unchanged])}
        own = {page.member: replace(page, id=note_id) for page in read if (note_id := unchanged.get(page.member))}
        for page in (page for page in read if page.member in unchanged):
            self.tally.count(page.title, new=False)
        for page in (pages | own).values():
            finder.add_aliases(page.member, page.aliases)
        linker, seen = Linker(self.viewer, finder, pages | own, coming, alone=alone), set()
        for page in pages.values():
            try:
                draft = linker.draft(page)
                self.tally.count(page.title, new=page.id not in seen and self._settle(draft))
                self._account(draft)
            except (Refused, markup.TextTooLong) as refusal:
                self.tally.complain(f"{page.member}: {refusal}")
            seen.add(page.id)
            progress(self.tally)
        for member in linker.disarmed:
            self.tally.leave_out(f"{member}: The image comes in without its scripts and its links to the outside.")
        return linker

    def _pages(self, finder: Finder) -> Iterator[Page]:
        for member in self.members:
            try:
                under_its_name = finder.has_first_claim_to_its_name(member)
                yield read_page(self.viewer, self.tree, member, under_its_name=under_its_name)
            except Refused as refusal:
                self.tally.complain(f"{member}: {refusal}")

    def _recognised(self, pages: list[Page]) -> Iterator[Page]:
        """Each page under the identity that its note has, if it has one."""
        ids = (pk for page in pages for pk in (page.id, *page.other_ids))
        while batch := list(islice(ids, links.BATCH)):
            # An import that wrote a blank note first and its text second did not know every kind of link and name.
            as_imported = Q(texts__version=2, texts__revisions__isnull=False)
            notes = Scope.objects.filter(pk__in=batch).annotate(saves=Count("texts__revisions", filter=as_imported))
            for pk, title, trashed_at, saves in notes.values_list("pk", "title", "trashed_at", "saves"):
                self._known[pk] = Known(title, bool(trashed_at), saves == 1 and not trashed_at)
        taken = {page.id for page in pages}
        for page in pages:
            earlier = (pk for pk in page.other_ids if pk in self._known and pk not in taken)
            taken.add(pk := page.id if page.id in self._known else next(earlier, page.id))
            yield replace(page, id=pk)

    def _settle(self, draft: Draft) -> bool:
        """Says whether it is new."""
        markup.check_limits(draft.body)
        known = self._known.get(draft.page.id)
        if known is None:
            return not self.writes or self._create(draft)
        if known.is_trashed:
            draft.remarks.append(f"{draft.page.member}: Its note is in the trash, where you can restore it.")
        elif not (known.is_mendable and draft.body.strip() and self._mend(draft)):
            draft.remarks += _outdated(draft)
        if known.title in draft.page.misread:
            draft.remarks.append(f"“{known.title}”: This note is here already, and gets its file’s name for a title.")
            if self.writes:
                rename_note(note=Scope.objects.get(pk=draft.page.id), title=draft.page.title)
        return False

    def _create(self, draft: Draft) -> bool:
        page = draft.page
        rendered = self._prepare(draft)
        try:
            with transaction.atomic():
                note = create_note(
                    viewer=self.viewer, title=page.title, body=draft.body, note_id=page.id, rendered=rendered
                )
                _complete(note, draft)
        except IntegrityError:
            if not Scope.objects.filter(pk=page.id).exists():
                raise
            return False  # Another import of the same files was quicker.
        return True

    def _mend(self, draft: Draft) -> bool:
        """False if the note would lose a link or an image, because fewer files have come with it this time."""
        text = Text.objects.select_related("scope").get(scope_id=draft.page.id, slot=NOTE_BODY)
        note, offered = text.scope, {each.sha256: each for each in draft.attached.values()}
        present = list(note.attachments.all())
        linked = text.links.exclude(note=None).values("note").distinct().count()
        if linked > len(draft.linked) or any(each.sha256 not in offered for each in present):
            return False
        for each in present:
            draft.body = draft.body.replace(offered[each.sha256].get_absolute_url(), each.get_absolute_url())
            del offered[each.sha256]
        draft.attached = {member: each for member, each in draft.attached.items() if each.sha256 in offered}
        if draft.body != text.body:
            draft.remarks.append(f"{draft.page.member}: Its note is here already, unedited, and is brought up to date.")
        if self.writes:
            rendered, user = self._prepare(draft), self.viewer.user
            with transaction.atomic():
                _complete(note, draft)
                save_text(scope=note, slot=NOTE_BODY, body=draft.body, by=user, seen_version=2, rendered=rendered)
        return True

    def _prepare(self, draft: Draft) -> markup.Rendered:
        """All that takes time, so that the transaction is short."""
        for member, attachment in draft.attached.items():
            if attachment.sha256 not in self._stored:
                checked_attachment(member).store(attachment)
                self._stored.add(attachment.sha256)
        return markup.render_within_deadline(draft.body)

    def _account(self, draft: Draft) -> None:
        for remark in dict.fromkeys([*(f"{draft.page.member}: {each}" for each in draft.page.remarks), *draft.remarks]):
            self.tally.remark(remark)
        for line in dict.fromkeys(draft.left_out):
            self.tally.leave_out(line)


def _complete(note: Scope, draft: Draft) -> None:
    Attachment.objects.bulk_create(draft.attached.values(), ignore_conflicts=True)
    links.add_aliases(note, draft.page.aliases)


def _outdated(draft: Draft) -> Iterator[str]:
    """A note that is here stays as it is, even where a file that it shows or links to has changed."""
    note_id, source = draft.page.id, draft.page.member
    if draft.attached:
        present = set(Attachment.objects.filter(scope_id=note_id).values_list("sha256", flat=True))
        for member in (member for member, each in draft.attached.items() if each.sha256 not in present):
            yield f"{member} in {source}: The note is here already and stays as it is, without this file."
    if draft.linked:
        stored = Link.objects.filter(text__scope_id=note_id, note__isnull=False).exclude(note_id__in=draft.linked)
        others = set(stored.values_list("note__title", flat=True))
        for page in (page for page in draft.linked.values() if page.title in others):
            yield f"“{page.title}” in {source}: The note is here already, and still links to the earlier version."
