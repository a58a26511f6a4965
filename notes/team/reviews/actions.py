"""Asking for a review, and giving one."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from notes.team.inbox.actions import announce
from notes.team.reviews import snapshots
from notes.team.reviews.models import Review, Turn, Verdict
from notes.team.reviews.parts import open_folio, parts_of
from notes.team.reviews.queries import may_review, possible_reviewers
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.sharing import set_shared

VERBS = {Verdict.APPROVED.value: "approved", Verdict.CHANGES.value: "asked for changes to"}


@transaction.atomic
def request_review(*, viewer: Viewer, scope: Scope, reviewer_ids: Iterable[int]) -> None:
    """Asking shares the work, since the reviewers must read it."""
    viewer.check(scope, to_edit=True)
    wanted = set(reviewer_ids)
    if not wanted or not wanted <= {user.pk for user in possible_reviewers(scope)}:
        raise Refused("Choose one or more members of this library who did not write it.")
    if not scope.shared:
        set_shared(scope=scope, shared=True, viewer=viewer)
    asked = {"turn": Turn.REVIEWER, "asker": viewer.user, "changed_at": timezone.now()}
    for reviewer_id in wanted:
        Review.objects.update_or_create(scope=scope, reviewer_id=reviewer_id, defaults=asked)
    _announce(viewer, scope, "asked for a review of", dict.fromkeys(wanted, "asked you to review"))


@transaction.atomic
def give_review(*, viewer: Viewer, scope: Scope, verdict: str, seen: str | None = None) -> Review:
    """`seen` is the digest of what the reviewer's page showed, so that nobody approves what they have not read."""
    if not may_review(viewer, scope):
        raise PermissionDenied("A review comes from a member who did not write the work.")
    if verdict not in VERBS:
        raise Refused("Either approve it or ask for changes.")
    folio = open_folio(viewer, scope)
    snapshot = snapshots.take(folio, parts_of(folio))
    if seen is not None and seen != snapshots.digest(snapshot):
        raise Refused("It was edited while you were reading. This is how it stands now; look again, then decide.")
    now = timezone.now()
    turn = Turn.ASKER if verdict == Verdict.CHANGES else ""
    given = {"verdict": verdict, "turn": turn, "snapshot": snapshot, "decided_at": now, "changed_at": now}
    review, _ = Review.objects.update_or_create(
        scope=scope, reviewer=viewer.user, defaults=given, create_defaults=given | {"asker": scope.author}
    )
    _announce(viewer, scope, VERBS[verdict], dict.fromkeys([scope.author_id, review.asker_id], VERBS[verdict]))
    return review


@transaction.atomic
def drop_request(*, viewer: Viewer, review: Review) -> None:
    """The asker stops waiting, or the reviewer declines."""
    if review.reviewer_id != viewer.user.pk:
        viewer.check(review.scope, to_edit=True)
    elif review.turn == Turn.REVIEWER:
        _announce(viewer, review.scope, "declined to review", {review.asker_id: "declined to review"})
    stop_waiting(reviews=Review.objects.filter(pk=review.pk))


@transaction.atomic
def stop_waiting(*, reviews: QuerySet[Review]) -> None:
    """A verdict once given stays on record."""
    reviews.filter(verdict="").delete()
    reviews.update(turn="")


def _announce(viewer: Viewer, scope: Scope, verb: str, tell: dict[int, str]) -> None:
    url = reverse("reviews:review", args=[scope.pk])
    announce(actor=viewer.user, verb=verb, url=url, library_id=scope.library_id, scope=scope, tell=tell)
