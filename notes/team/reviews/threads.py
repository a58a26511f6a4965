"""Threads as a page shows them. There may be hundreds, so they are plain rows, loaded in two queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from html import escape
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from notes.team.reviews.models import Comment, Thread
from notes.team.reviews.parts import Part, find_cell, part_key
from notes.team.reviews.passages import Passage, formulas_of, locate, words_of
from notes.writing.markup.lines import from_selection, literal
from notes.writing.texts.filling import show_html
from notes.writing.texts.folio import Folio
from readings.teams.access import Viewer
from readings.teams.models import Scope

_EDITABLE = '<button data-act="edit" data-body="{}">Edit</button><button data-act="withdraw">Withdraw</button>'
_WITHDRAWN = '<button data-act="restore">Bring back</button>'


@dataclass
class ShownComment:
    id: str
    author: str
    when: str
    html: SafeString
    # "edited" or "withdrawn".
    note: str
    withdrawn: bool
    # What was typed; only its writer gets it.
    own_body: str

    @property
    def markup(self) -> SafeString:
        """A format string and no template, since a page may have hundreds."""
        tools = _WITHDRAWN if self.withdrawn else _EDITABLE
        return mark_safe(
            f'<div class="comment" id="comment-{self.id}"><p class="comment-by">'
            f"<b>{escape(self.author)}</b> {self.when}"
            f"{f' · {self.note}' if self.note else ''}{tools.format(escape(self.own_body)) if self.own_body else ''}"
            f'</p><div class="prose">{self.html}</div></div>'
        )


@dataclass
class ShownThread:
    id: str
    scope_id: UUID
    anchor: str
    label: str
    quote: str
    prefix: str
    suffix: str
    place_id: UUID | None
    resolved_by: str
    comments: list[ShownComment] = field(default_factory=list)
    # The key of the part that it stands beside; empty for the discussion at the end.
    beside: str = ""
    passage: Passage | None = None
    # What the quoted words have become, where they have changed.
    now: str = ""
    outdated: bool = False
    # Those of the part that it stands beside, as TeX.
    formulas: Sequence[str] = ()

    @property
    def quote_line(self) -> str:
        return literal(self.quote) if self.place_id else from_selection(self.quote, self.formulas)

    @property
    def now_line(self) -> str:
        return from_selection(self.now, self.formulas)

    @property
    def is_on_a_cell(self) -> bool:
        return self.anchor.startswith("cell.")


@dataclass
class ShownPart:
    part: Part
    html: SafeString
    threads: list[ShownThread] = field(default_factory=list)


def load_threads(viewer: Viewer, scope: Scope, threads: QuerySet[Thread]) -> list[ShownThread]:
    """For threads that the viewer is known to see, oldest first. Their links mean what they would in `scope`."""
    rows = threads.order_by("created_at").values_list(
        *("pk", "scope_id", "anchor", "label", "quote", "prefix", "suffix", "place_id"),
        *("resolved_by__full_name", "resolved_by__username"),
    )
    shown = {
        pk: ShownThread(str(pk), scope_id, anchor, label, quote, prefix, suffix, place_id, full_name or username or "")
        for pk, scope_id, anchor, label, quote, prefix, suffix, place_id, full_name, username in rows
    }
    if not shown:
        return []
    comments = list(
        Comment.objects.filter(thread__in=threads)
        .order_by("created_at")
        .values_list(
            *("pk", "thread_id", "author_id", "author__full_name", "author__username"),
            *("created_at", "body", "html", "edited", "withdrawn"),
            named=True,
        )
    )
    zone, year, me = timezone.get_current_timezone(), timezone.localdate().year, viewer.user.pk
    filled = show_html(viewer, scope, ["" if row.withdrawn else row.html for row in comments])
    for row, html in zip(comments, filled, strict=True):
        if row.thread_id in shown:  # Else it began between the two queries.
            author, when = row.author__full_name or row.author__username, _when(row.created_at, zone, year)
            own_body = row.body if row.author_id == me else ""
            note = "withdrawn" if row.withdrawn else "edited" if row.edited else ""
            comment = ShownComment(str(row.pk), author, when, html, note, row.withdrawn, own_body)
            shown[row.thread_id].comments.append(comment)
    return [thread for thread in shown.values() if any(not c.withdrawn or c.own_body for c in thread.comments)]


def lay_out(folio: Folio, parts: list[Part], threads: Iterable[ShownThread]) -> list[ShownPart]:
    """Each part with its threads, in the order of their passages. What a thread is about may have moved or gone."""
    shown = {part.key: ShownPart(part, part.html(folio)) for part in parts}
    by_key = {part.key: part for part in parts}
    words: dict[str, str] = {}
    formulas: dict[str, list[str]] = {}
    for thread in threads:
        if (key := part_key(thread.anchor)) not in shown:
            thread.outdated = bool(key)
            continue
        thread.beside = key
        shown[key].threads.append(thread)
        if thread.is_on_a_cell:
            cell = find_cell(by_key, thread.anchor)
            thread.outdated = cell is None
            thread.anchor = cell.anchor if cell else thread.anchor
            thread.now = (cell.text or "empty") if cell and cell.text != thread.quote else ""
        elif thread.quote:
            if key not in words:
                words[key], formulas[key] = words_of(shown[key].html), formulas_of(shown[key].html)
            thread.formulas = formulas[key]
            thread.passage = locate(words[key], quote=thread.quote, prefix=thread.prefix, suffix=thread.suffix)
            thread.outdated = thread.passage is None
            thread.now = thread.passage.words if thread.passage and thread.passage.words != thread.quote else ""
    for each in shown.values():
        each.threads.sort(key=lambda thread: thread.passage.start if thread.passage else -1)
    return list(shown.values())


def _when(moment: datetime, zone: tzinfo, this_year: int) -> str:
    local = moment.astimezone(zone)
    return f"{local.day} {local:%b, %H:%M}" if local.year == this_year else f"{local.day} {local:%b %Y}"
