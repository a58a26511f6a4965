"""Writing in threads. Whoever may see a reading or note may comment on it, a guest too."""

import re

from django.core.exceptions import PermissionDenied
from django.db import transaction

from notes import markup
from notes.highlights.actions import add_highlight
from notes.highlights.models import Kind
from notes.highlights.places import Place
from notes.inbox.actions import announce
from notes.inbox.models import Event
from notes.reviews.models import Comment, Thread
from notes.reviews.passages import CONTEXT, LONGEST_QUOTE, squeezed
from readings.site.refusals import Refused
from readings.teams.models import Membership, Scope, User

LONGEST_COMMENT = 20_000
MENTION = re.compile(r"(?<![\w@])@([\w.+@-]*\w)")
ANCHOR = re.compile(r"[\w.-]{0,150}")


def start_thread(
    *,
    scope: Scope,
    body: str,
    by: User,
    anchor: str = "",
    quote: str = "",
    prefix: str = "",
    suffix: str = "",
    place: Place | None = None,
) -> Thread:
    if not ANCHOR.fullmatch(anchor) or (place and scope.kind != Scope.Kind.READING):
        raise Refused("The comment does not say which part it is about. Reload the page.")
    if len(quote) > LONGEST_QUOTE:
        raise Refused(f"A comment can quote up to {LONGEST_QUOTE:,} characters. Select less.")
    thread = Thread(scope=scope, anchor=anchor, quote=squeezed(quote).strip())
    thread.prefix, thread.suffix = squeezed(prefix)[-CONTEXT:], squeezed(suffix)[:CONTEXT]
    comment, plain = _written(Comment(thread=thread, author=by), body)
    with transaction.atomic():
        if place:
            thread.place = add_highlight(reading=scope.reading, kind=Kind.QUOTE, place=place)
            thread.quote = thread.place.words[:LONGEST_QUOTE]
        thread.save()
        _post(comment, plain, "commented on")
    return thread


def reply(*, thread: Thread, body: str, by: User) -> Comment:
    """A reply opens a resolved thread again."""
    comment, plain = _written(Comment(thread=thread, author=by), body)
    with transaction.atomic():
        set_resolved(thread=thread, by=None)
        _post(comment, plain, "replied on")
    return comment


def edit_comment(*, comment: Comment, body: str, by: User) -> None:
    _require_writer_of(comment, by)
    comment.edited = True
    _written(comment, body)[0].save(update_fields=["body", "html", "edited"])


@transaction.atomic
def set_withdrawn(*, comment: Comment, withdrawn: bool, by: User) -> None:
    _require_writer_of(comment, by)
    comment.withdrawn = withdrawn
    comment.save(update_fields=["withdrawn"])
    thread = comment.thread
    Event.objects.filter(scope_id=thread.scope_id, actor=by, url=thread.get_absolute_url()).update(excerpt="")


def set_resolved(*, thread: Thread, by: User | None) -> None:
    thread.resolved_by = by
    thread.save(update_fields=["resolved_by"])


def _require_writer_of(comment: Comment, user: User) -> None:
    if comment.author_id != user.pk:
        raise PermissionDenied("Only its writer can change a comment.")


def _written(comment: Comment, body: str) -> tuple[Comment, str]:
    """Rendering may take a moment, so it happens before any transaction."""
    comment.body = body.replace("\0", "").strip()
    if not comment.body:
        raise Refused("Write something first.")
    if len(comment.body) > LONGEST_COMMENT:
        raise Refused(f"A comment holds up to {LONGEST_COMMENT:,} characters. A note can hold more.")
    rendered = markup.render_within_deadline(comment.body)
    comment.html = rendered.html
    return comment, rendered.plain


def _post(comment: Comment, plain: str, verb: str) -> None:
    comment.save()
    thread, scope = comment.thread, comment.thread.scope
    tell = dict.fromkeys([scope.author_id, *thread.comments.values_list("author_id", flat=True)], verb)
    if named := {name.casefold() for name in MENTION.findall(plain)}:
        members = Membership.objects.filter(library_id=scope.library_id).values_list("user_id", "user__username")
        tell |= {user_id: "mentioned you on" for user_id, username in members if username.casefold() in named}
    announce(
        actor=comment.author,
        verb=verb,
        url=thread.get_absolute_url(),
        library_id=scope.library_id,
        scope=scope,
        excerpt=plain,
        tell=tell,
    )
