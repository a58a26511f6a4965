"""Asking for a review, and giving one."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from notes.inbox.actions import announce
from notes.reviews import snapshots
from notes.reviews.models import Review
from notes.reviews.parts import open_folio, parts_of
from notes.reviews.queries import may_review, possible_reviewers
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.sharing import set_shared

VERBS = {Review.State.APPROVED.value: "approved", Review.State.CHANGES.value: "asked for changes to"}


@transaction.atomic
def request_review(*, viewer: Viewer, scope: Scope, reviewer_ids: Iterable[int]) -> None:
    """Asking shares the work, since the reviewers must read it."""
    viewer.check(scope, to_edit=True)
    wanted = set(reviewer_ids)
    if not wanted or not wanted <= {user.pk for user in possible_reviewers(scope)}:
        raise Refused("Choose one or more members of this library who did not write it.")
    if not scope.shared:
        set_shared(scope=scope, shared=True, viewer=viewer)
    asked = {"state": Review.State.REQUESTED, "requested_by": viewer.user, "changed_at": timezone.now()}
    for reviewer_id in wanted:
        Review.objects.update_or_create(scope=scope, reviewer_id=reviewer_id, defaults=asked)
    _announce(viewer, scope, "asked for a review of", dict.fromkeys(wanted, "asked you to review"))


@transaction.atomic
def give_review(*, viewer: Viewer, scope: Scope, state: str, seen: str | None = None) -> Review:
    """`seen` is the digest of what the reviewer's page showed, so that nobody approves what they have not read."""
    if not may_review(viewer, scope):
        raise PermissionDenied("A review comes from a member who did not write the work.")
    if state not in VERBS:
        raise Refused("Either approve it or ask for changes.")
    folio = open_folio(viewer, scope)
    snapshot = snapshots.take(folio, parts_of(folio))
    if seen is not None and seen != snapshots.digest(snapshot):
        raise Refused("It was edited while you were reading. This is how it stands now; look again, then decide.")
    now = timezone.now()
    verdict = {"state": state, "snapshot": snapshot, "decided_at": now, "changed_at": now}
    review, _ = Review.objects.update_or_create(scope=scope, reviewer=viewer.user, defaults=verdict)
    concerned = [scope.author_id, review.requested_by_id or scope.author_id]
    _announce(viewer, scope, VERBS[state], dict.fromkeys(concerned, VERBS[state]))
    return review


def drop_request(*, viewer: Viewer, review: Review) -> None:
    """The asker takes a request back, or the reviewer declines it. A verdict once given stays."""
    if review.reviewer_id != viewer.user.pk:
        viewer.check(review.scope, to_edit=True)
    if review.decided_at:
        raise Refused("This reviewer has given a verdict before, and that stays on record.")
    review.delete()


def _announce(viewer: Viewer, scope: Scope, verb: str, tell: dict[int, str]) -> None:
    url = reverse("reviews:review", args=[scope.pk])
    announce(actor=viewer.user, verb=verb, url=url, library_id=scope.library_id, scope=scope, tell=tell)
