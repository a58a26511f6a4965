from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from notes.evidence.summaries.queries import current_findings
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from notes.team.inbox.actions import mark_read
from notes.team.reviews import actions, queries, snapshots
from notes.team.reviews.models import Verdict
from notes.team.reviews.parts import open_folio, parts_of
from notes.team.reviews.threads import lay_out, load_threads
from readings.site.inputs import parse_count
from readings.site.refusals import back
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    viewer = request.viewer
    scope = viewer.get_scope(scope_id)
    if request.method == "POST":
        return _give_verdict(request, scope)
    mark_read(user=request.user, scope=scope, url=request.path)
    folio = open_folio(viewer, scope)
    parts = parts_of(folio)
    snapshot = snapshots.take(folio, parts)
    threads = load_threads(viewer, scope, scope.threads.all())
    standings = queries.standings(queries.reviews_of(scope), snapshot, parts)
    mine = next((each for each in standings if each.review.reviewer_id == request.user.pk), None)
    reviewers = list(queries.possible_reviewers(scope))
    context = {
        "scope": scope,
        "folio": folio,
        "parts": lay_out(folio, parts, threads),
        "discussion": [thread for thread in threads if not thread.beside],
        "standings": standings,
        "mine": mine,
        "changed": {change.key for change in mine.changes} if mine else set(),
        "reviewers": reviewers,
        "may_review": request.user in reviewers,
        "digest": snapshots.digest(snapshot),
    }
    return render(request, "notes/team/reviews/review.html", context)


def _give_verdict(request: ReaderRequest, scope: Scope) -> HttpResponse:
    verdict, seen = request.POST.get("verdict", ""), request.POST.get("seen", "")
    given = actions.give_review(viewer=request.viewer, scope=scope, verdict=verdict, seen=seen)
    messages.success(request, "You approved it." if verdict == Verdict.APPROVED else "You asked for changes.")
    return redirect(given)


@require_POST
def ask(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    reviewer_ids = [parse_count(value) for value in request.POST.getlist("reviewer")]
    actions.request_review(viewer=request.viewer, scope=scope, reviewer_ids=reviewer_ids)
    messages.success(request, "Your request is in their inbox.")
    return redirect("reviews:review", scope.pk)


@require_POST
def drop(request: ReaderRequest, review_id: UUID) -> HttpResponse:
    found = queries.get_review(request.viewer, review_id)
    actions.drop_request(viewer=request.viewer, review=found)
    return back(request, found.get_absolute_url())


@require_safe
def checks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    return render(request, "notes/team/reviews/_checks.html", {"checked": current_findings(worksheet)})


@require_safe
def overview(request: ReaderRequest) -> HttpResponse:
    for_me, for_others = queries.waiting(request.viewer)
    context = {"for_me": for_me, "for_others": for_others, "verdicts": queries.latest_verdicts(request.viewer)}
    return render(request, "notes/team/reviews/overview.html", context)
