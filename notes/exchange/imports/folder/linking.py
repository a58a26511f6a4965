"""A note's links and attachments, written so that they lead to what its files became, and to nothing else."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from uuid import UUID, uuid5

from django.db.models import Q
from django.urls import reverse

from notes.exchange.imports.folder.finding import Finder
from notes.exchange.imports.folder.mentions import Mention, rewritten
from notes.exchange.imports.folder.pages import Page
from notes.exchange.imports.folder.trees import Member
from notes.writing.texts import attachments, targets
from notes.writing.texts.links import BATCH, MOST_LINKS
from notes.writing.texts.models import LONGEST_NAME, Attachment, NoteName
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope

ATTACHED = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".svg", ".pdf")
LONGEST_HEADING = 200


@dataclass
class Draft:
    """A note as it is to be stored. `linked` are the pages that it links to."""

    page: Page
    body: str = ""
    attached: dict[Member, Attachment] = field(default_factory=dict)
    linked: dict[UUID, Page] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Vetted:
    """What is remembered of an attachment between the notes that share it."""

    sha256: str
    size: int
    extension: str


class Linker:
    """`coming` are the keys of the papers that arrive with the notes. A file `alone` links as a typed note would."""

    def __init__(
        self, viewer: Viewer, finder: Finder, pages: Mapping[Member, Page], coming: Collection[str], *, alone: bool
    ) -> None:
        self._finder, self._pages, self._coming, self._alone = finder, pages, coming, alone
        self._writer = Scope(library_id=viewer.library.pk, author_id=viewer.user.pk, kind=Scope.Kind.NOTE)
        self._names = {targets.folded(name) for page in pages.values() for name in (page.title, *page.aliases)}
        self._known_by_title = self._unmistakable()
        self._in_the_library = cache(lambda name: targets.find(self._writer, [name]).get(name))
        self._vetted: dict[Member, Vetted] = {}
        self.refused: dict[Member, str] = {}
        self.disarmed: list[Member] = []

    @property
    def attached(self) -> Collection[Member]:
        return self._vetted.keys()

    def draft(self, page: Page) -> Draft:
        draft = Draft(page)
        draft.body = rewritten(page.body(), lambda mention: self._written(draft, mention))
        if len(draft.linked) > MOST_LINKS:
            draft.left_out.append(f"{page.member}: Its links past the limit of {MOST_LINKS:,} give no backlinks.")
        return draft

    def _unmistakable(self) -> set[UUID]:
        """The pages that their title alone leads to, whichever of them exist yet, and whatever leaves the trash."""
        pages = {page.id: page for page in self._pages.values()}
        claims = Counter(
            name for page in pages.values() for name in {*map(targets.folded, (page.title, *page.aliases))}
        )
        unique = (page for page in pages.values() if claims[targets.folded(page.title)] == 1 and "#" not in page.title)
        in_reach = Q(note__shared=True) | Q(note__author_id=self._writer.author_id)
        named = NoteName.objects.filter(in_reach, note__library_id=self._writer.library_id)
        found = set()
        while batch := list(islice(unique, BATCH)):
            meant, bearers = targets.find(self._writer, [page.title for page in batch]), defaultdict(set)
            rows = named.filter(folded__in=[targets.folded(page.title) for page in batch])
            for name, note_id in rows.values_list("folded", "note_id"):
                bearers[name].add(note_id)
            for page in batch:
                rivals = bearers[targets.folded(page.title)] | {getattr(meant.get(page.title), "pk", page.id)}
                if rivals == {page.id} and not targets.split_id(page.title):
                    found.add(page.id)
        return found

    def _written(self, draft: Draft, mention: Mention) -> str | None:
        source, is_wikilink = draft.page.member, mention.form == "wikilink"
        name, place = mention.target, ""
        member = self._finder.find(name, source, is_wikilink=is_wikilink)
        for mark in islice(re.finditer("#", "" if member else mention.target), 8):
            name, place = mention.target[: mark.start()], mention.target[mark.end() :]
            if member := self._finder.find(name, source, is_wikilink=is_wikilink) if name else source:
                break
        if member and member in self._pages:
            return self._to_a_note(draft, mention, self._pages[member], name, place)
        if member and (attachment := self._attachment(draft, member)):
            return _to_an_attachment(draft, mention, attachment, member, place)
        return self._to_nowhere(draft, mention, exists=member is not None)

    def _to_a_note(self, draft: Draft, mention: Mention, page: Page, name: str, place: str) -> str:
        if mention.form == "definition":
            return reverse("desk:note", args=[page.id])
        where = f"“{mention.target}” in {draft.page.member}"
        if mention.is_embed:
            draft.remarks.append(f"{where}: An embedded note comes in as a link to it.")
        if place.startswith("^"):
            draft.remarks.append(f"{where}: A link to a block leads to the top of its note.")
        if mention.title:
            draft.left_out.append(f"{where}: A link to a note has no title of its own.")
        heading = "" if place.startswith("^") else _plain(place.rpartition("#")[2])[:LONGEST_HEADING]
        target = page.title if page.id in self._known_by_title else f"note:{page.id}"
        if len(target) + len(heading) >= LONGEST_NAME:
            target = f"note:{page.id}"
        shown = name if mention.form == "wikilink" else page.title
        if heading and not name:
            target = ""
        elif targets.folded(shown) == targets.folded(target):
            target = _plain(shown)
        draft.linked[page.id] = page
        picture, label = (f"{mention.label} ", "") if "](" in mention.label else ("", _plain(mention.label))
        words = label or _shown(_plain(shown) if target else "", heading)
        return picture + _wikilink(target, words or page.title, heading)

    def _to_nowhere(self, draft: Draft, mention: Mention, *, exists: bool) -> str | None:
        name, written = mention.target, None
        if mention.form == "wikilink":
            meant = self._in_the_library(name)
            is_a_note = isinstance(meant, Scope) or targets.folded(targets.split_heading(name)[0]) in self._names
            if targets.split_id(name) or (meant and self._alone):
                return None
            if is_a_note:  # As typed, it would lead to a note that only looks like the one that is meant.
                written = _wikilink(f"note:{uuid5(draft.page.id, ascii(name))}", _plain(mention.label or name))
            elif meant or targets.key_of(name) in self._coming:
                return None
        why = "The link leads nowhere, since its file is not attached or imported."
        why = why if exists else "The link leads nowhere, since no file here has that name."
        draft.left_out.append(f"“{name}” in {draft.page.member}: {why}")
        return written

    def _attachment(self, draft: Draft, member: Member) -> Attachment | None:
        if member.suffix not in ATTACHED or member in self.refused:
            return None
        if member not in self._vetted:
            try:
                checked = checked_attachment(member)
            except Refused as refusal:
                self.refused[member] = str(refusal)
                return None
            checked.describe(described := Attachment())
            self._vetted[member] = Vetted(described.sha256, described.size, described.extension)
            self.disarmed += [member] if checked.disarmed else []
        vetted, note_id = self._vetted[member], draft.page.id
        attachment = Attachment(pk=uuid5(note_id, vetted.sha256), scope_id=note_id, **vars(vetted))
        return draft.attached.setdefault(member, attachment)


def checked_attachment(member: Member) -> attachments.Checked:
    return attachments.check(member.read(most_bytes=attachments.MOST_BYTES))


def _to_an_attachment(draft: Draft, mention: Mention, attachment: Attachment, member: Member, place: str) -> str:
    if mention.form == "definition":
        return attachment.get_absolute_url()
    words = mention.label
    if attachment.extension == "pdf":
        page = re.match(r"page=(\d+)", place)
        words = (words or _plain(member.path.name)) + (f", page {page[1]}" if page else "")
    elif mention.is_sized and mention.width:
        # The escaped bar also does in a table's cell.
        words += f"\\|{mention.width}"
    elif mention.is_sized:
        draft.left_out.append(
            f"{draft.page.member}: Of the sizes that it gives to its images, only widths in pixels are kept."
        )
    return attachment.markdown(words, " ".join(re.sub(r'\\?"', "”", mention.title).split()))


def _wikilink(target: str, words: str, heading: str = "") -> str:
    name = f"{target}#{heading}" if heading else target
    return f"[[{name}]]" if words == _shown(target, heading) else f"[[{name}|{words[:LONGEST_NAME]}]]"


def _shown(name: str, heading: str) -> str:
    return " › ".join(filter(None, [name, heading]))


def _plain(words: str) -> str:
    """What may stand between double brackets."""
    return " ".join(re.sub(r"\\?[\[\]|]", " ", words).split())
