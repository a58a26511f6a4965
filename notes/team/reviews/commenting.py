"""Writing in threads. Whoever may see a reading or note may comment on it, a guest too."""

import re

from django.core.exceptions import PermissionDenied
from django.db import transaction

from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.models import Kind
from notes.passes.highlights.places import Place
from notes.team.inbox.actions import announce, reword
from notes.team.reviews.models import Comment, Thread
from notes.team.reviews.parts import find_cell, open_folio, parts_of
from notes.team.reviews.passages import CONTEXT, LONGEST_QUOTE, squeezed
from notes.writing import markup
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Membership, Scope, User

LONGEST_COMMENT = 20_000
MENTION = re.compile(r"(?<![\w@])@([\w.+@-]*\w)")
MENTIONED = "mentioned you on"
ANCHOR = re.compile(r"[\w.-]{0,150}")


def start_thread(
    *,
    viewer: Viewer,
    scope: Scope,
    body: str,
    anchor: str = "",
    quote: str = "",
    prefix: str = "",
    suffix: str = "",
    place: Place | None = None,
) -> Thread:
    """A part that went while the comment was being written is no reason to refuse it: the thread is outdated."""
    if not ANCHOR.fullmatch(anchor) or (place and scope.kind != Scope.Kind.READING):
        raise Refused("The comment does not say which part it is about. Reload the page.")
    if len(quote) > LONGEST_QUOTE:
        raise Refused(f"A comment can quote up to {LONGEST_QUOTE:,} characters. Select less.")
    thread = Thread(scope=scope, anchor=anchor, quote=squeezed(quote).strip())
    thread.prefix, thread.suffix = squeezed(prefix)[-CONTEXT:], squeezed(suffix)[:CONTEXT]
    comment, rendered = _written(Comment(thread=thread, author=viewer.user), body)
    parts = {part.key: part for part in parts_of(open_folio(viewer, scope))} if anchor else {}
    if cell := find_cell(parts, anchor):
        thread.label, thread.quote = cell.label, cell.text
    elif anchor in parts:
        thread.label = parts[anchor].label
    with transaction.atomic():
        if place:
            thread.place = add_highlight(reading=scope.reading, kind=Kind.QUOTE, place=place)
            thread.label = f"Page {place.page} of the paper" if place.page else "The paper"
            thread.quote = thread.place.words[:LONGEST_QUOTE]
        if begun := _begun_already(thread, comment):
            return begun
        thread.save()
        _post(comment, rendered, "commented on")
    return thread


def reply(*, thread: Thread, body: str, by: User) -> Comment:
    """A reply opens a resolved thread again. One that repeats the last comment was sent twice."""
    comment, rendered = _written(Comment(thread=thread, author=by), body)
    with transaction.atomic():
        _resolve(thread, None)
        last = thread.comments.order_by("created_at").last()
        if last and (last.author_id, last.body, last.withdrawn) == (by.pk, comment.body, False):
            return last
        _post(comment, rendered, "replied on")
    return comment


def edit_comment(*, comment: Comment, body: str, by: User) -> None:
    _require_writer_of(comment, by)
    scope = comment.thread.scope
    mentioned_before = _mentioned(scope, _rendered(comment).plain)
    comment, rendered = _written(comment, body)
    comment.edited, comment.withdrawn = True, False
    with transaction.atomic():
        comment.save(update_fields=["body", "html", "edited", "withdrawn"])
        reword(scope=scope, url=comment.get_absolute_url(), excerpt=rendered.line)
        if newly := _mentioned(scope, rendered.plain) - mentioned_before:
            _announce(comment, rendered.line, "edited a comment on", dict.fromkeys(newly, MENTIONED))


def set_withdrawn(*, comment: Comment, withdrawn: bool, by: User) -> None:
    """Its words stay, for its writer to bring back. A thread with nothing left in it counts as resolved."""
    _require_writer_of(comment, by)
    comment.withdrawn = withdrawn
    thread, excerpt = comment.thread, "" if withdrawn else _rendered(comment).line
    with transaction.atomic():
        comment.save(update_fields=["withdrawn"])
        reword(scope=thread.scope, url=comment.get_absolute_url(), excerpt=excerpt)
        if not thread.comments.filter(withdrawn=False).exclude(pk=comment.pk).exists():
            _resolve(thread, by if withdrawn else None)


def set_resolved(*, viewer: Viewer, thread: Thread, resolved: bool) -> None:
    if not viewer.writes_in(thread.scope.library_id) and not thread.comments.filter(author=viewer.user).exists():
        raise PermissionDenied("A guest can resolve only the threads that they took part in.")
    _resolve(thread, viewer.user if resolved else None)


def render_comments_again() -> None:
    for comment in Comment.objects.only("body").iterator():
        Comment.objects.filter(pk=comment.pk, body=comment.body).update(
            html=markup.render_within_deadline(comment.body).html
        )


def _begun_already(thread: Thread, comment: Comment) -> Thread | None:
    """An open thread in which this writer says the same about the same passage."""
    about = {name: getattr(thread, name) for name in ("anchor", "quote", "prefix", "suffix", "place")}
    said = {"comments__author": comment.author, "comments__body": comment.body, "comments__withdrawn": False}
    return thread.scope.threads.filter(resolved_by=None, **about, **said).first()


def _resolve(thread: Thread, by: User | None) -> None:
    thread.resolved_by = by
    thread.save(update_fields=["resolved_by"])


def _require_writer_of(comment: Comment, user: User) -> None:
    if comment.author_id != user.pk:
        raise PermissionDenied("Only its writer can change a comment.")


def _written(comment: Comment, body: str) -> tuple[Comment, markup.Rendered]:
    """Rendering may take a moment, so it happens before any transaction."""
    comment.body = body.replace("\0", "").strip()
    if not comment.body:
        raise Refused("Write something first.")
    if len(comment.body) > LONGEST_COMMENT:
        raise Refused(f"A comment holds up to {LONGEST_COMMENT:,} characters. A note can hold more.")
    rendered = markup.render_within_deadline(comment.body)
    comment.html = rendered.html
    return comment, rendered


def _rendered(comment: Comment) -> markup.Rendered:
    return markup.render_within_deadline(comment.body)


def _post(comment: Comment, rendered: markup.Rendered, verb: str) -> None:
    comment.save()
    thread, scope = comment.thread, comment.thread.scope
    tell = dict.fromkeys([scope.author_id, *thread.comments.values_list("author_id", flat=True)], verb)
    _announce(comment, rendered.line, verb, tell | dict.fromkeys(_mentioned(scope, rendered.plain), MENTIONED))


def _mentioned(scope: Scope, plain: str) -> set[int]:
    if not (named := {name.casefold() for name in MENTION.findall(plain)}):
        return set()
    members = Membership.objects.filter(library_id=scope.library_id).values_list("user_id", "user__username")
    return {user_id for user_id, username in members if username.casefold() in named}


def _announce(comment: Comment, line: str, verb: str, tell: dict[int, str]) -> None:
    scope, url = comment.thread.scope, comment.get_absolute_url()
    announce(
        actor=comment.author, verb=verb, url=url, library_id=scope.library_id, scope=scope, excerpt=line, tell=tell
    )
