from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from notes.team.reviews import snapshots
from notes.team.reviews.models import Comment, Review, Thread, Turn
from notes.team.reviews.parts import Part
from notes.writing.texts.models import Revision
from readings.teams.access import Viewer
from readings.teams.models import Role, Scope, User

VERDICTS_SHOWN = 15


@dataclass(frozen=True)
class Standing:
    """A review, held against the work as it is now."""

    review: Review
    changes: list[snapshots.Change]


def get_thread(viewer: Viewer, thread_id: UUID) -> Thread:
    thread = get_object_or_404(Thread.objects.select_related("scope"), pk=thread_id)
    viewer.check(thread.scope)
    return thread


def get_comment(viewer: Viewer, comment_id: UUID) -> Comment:
    comment = get_object_or_404(Comment.objects.select_related("thread__scope"), pk=comment_id)
    viewer.check(comment.thread.scope)
    return comment


def get_review(viewer: Viewer, review_id: UUID) -> Review:
    review = get_object_or_404(Review.objects.select_related("scope", "reviewer"), pk=review_id)
    viewer.check(review.scope)
    return review


def reviews_of(scope: Scope) -> list[Review]:
    return list(scope.reviews.select_related("reviewer").order_by("changed_at"))


def standings(reviews: list[Review], now: snapshots.Snapshot, parts: list[Part]) -> list[Standing]:
    def since(review: Review) -> list[snapshots.Change]:
        if not review.decided_at:
            return []
        return snapshots.changes(review.snapshot, now, snapshots.unedited_tables(parts, review.decided_at))

    return [Standing(review, since(review)) for review in reviews]


def possible_reviewers(scope: Scope) -> QuerySet[User]:
    """The library's members, less its guests and whoever has written in the work."""
    roles = [Role.OWNER, Role.MEMBER]
    members = User.objects.filter(memberships__library_id=scope.library_id, memberships__role__in=roles)
    if scope.team_editable:
        members = members.exclude(pk__in=Revision.objects.filter(text__scope=scope).values("author_id"))
    return members.exclude(pk=scope.author_id).order_by("username")


def may_review(viewer: Viewer, scope: Scope) -> bool:
    return viewer.may_see(scope) and possible_reviewers(scope).filter(pk=viewer.user.pk).exists()


def waiting(viewer: Viewer) -> tuple[list[Review], list[Review]]:
    """The reviews in this library where the next move is the viewer's, and those where it is someone else's."""
    me = viewer.user.pk
    mine = Review.objects.filter(Q(reviewer_id=me) | Q(asker_id=me), turn__in=Turn.values)
    # Every dashboard asks, and mostly there is nothing, so the cheap question comes first.
    if not mine.exists():
        return [], []
    here = mine.filter(viewer.sees("scope"), scope__shared=True, scope__library_id=viewer.library.pk)
    for_me: list[Review] = []
    for_others: list[Review] = []
    people = [f"{who}__{name}" for who in ("reviewer", "asker") for name in ("full_name", "username")]
    shown = here.select_related("scope", "reviewer", "asker").only(
        "turn", "verdict", "changed_at", "scope__title", "scope__kind", *people
    )
    for review in shown.order_by("changed_at"):
        my_move = (review.reviewer_id == me) == (review.turn == Turn.REVIEWER)
        (for_me if my_move else for_others).append(review)
    return for_me, for_others


def latest_verdicts(viewer: Viewer) -> QuerySet[Review]:
    given = Review.objects.filter(viewer.sees("scope"), scope__library_id=viewer.library.pk).exclude(verdict="")
    return given.select_related("scope__author", "reviewer").defer("snapshot").order_by("-decided_at")[:VERDICTS_SHOWN]


def open_thread_count(scope: Scope) -> int:
    return scope.threads.filter(resolved_by=None).count()
