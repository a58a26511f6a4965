from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.passes.reading.worksheet import Worksheet
from notes.team.inbox.tabs import add_tab
from notes.team.reviews import queries, snapshots
from notes.team.reviews.actions import stop_waiting
from notes.team.reviews.commenting import render_comments_again
from notes.team.reviews.models import Review
from notes.team.reviews.parts import parts_of
from notes.writing.texts.folio import Folio
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest
from readings.teams.models import Library, Membership, Role, Scope, User
from readings.teams.signals import member_left

SHOWN_ON_THE_DASHBOARD = 5

add_tab("Reviews", "reviews:overview", order=20)


@panel("dashboard.aside", order=10)
def waiting_reviews(request: ReaderRequest) -> str | None:
    for_me, for_others = queries.waiting(request.viewer)
    if not for_me and not for_others:
        return None
    context = {
        "for_me": for_me[:SHOWN_ON_THE_DASHBOARD],
        "for_others": for_others[:SHOWN_ON_THE_DASHBOARD],
        "more": max(len(for_me), len(for_others)) > SHOWN_ON_THE_DASHBOARD,
    }
    return render_to_string("notes/team/reviews/_waiting.html", context, request)


@panel("paper.aside", order=5)
def review_of_a_reading(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    return _state_of_review(request, worksheet, "notes/team/reviews/_reading_state.html") if worksheet else None


@panel("note.head")
def review_of_a_note(request: ReaderRequest, note: Scope, folio: Folio) -> str | None:
    return _state_of_review(request, folio, "notes/team/reviews/_state.html")


def _state_of_review(request: ReaderRequest, folio: Folio, template: str) -> str | None:
    scope = folio.scope
    if not scope.shared and Membership.objects.filter(library_id=scope.library_id).count() == 1:
        return None
    reviews = queries.reviews_of(scope)
    now = snapshots.take(folio, parts_of(folio)) if any(review.verdict for review in reviews) else []
    standings, open_threads = queries.standings(reviews, now), queries.open_thread_count(scope)
    return render_to_string(template, {"folio": folio, "standings": standings, "open_threads": open_threads}, request)


@panel("viewer.selection")
def comment_on_a_place(request: ReaderRequest, worksheet: Worksheet) -> str | None:
    return render_to_string("notes/team/reviews/_place_button.html") if worksheet.scope.shared else None


@panel("desk.tools")
def way_to_the_threads(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    return (
        render_to_string("notes/team/reviews/_desk.html", {"scope": worksheet.scope})
        if worksheet.scope.shared
        else None
    )


@receiver(member_left)
def stop_waiting_for_a_member(library: Library, user: User, **kwargs: Any) -> None:
    stop_waiting(reviews=Review.objects.filter(Q(reviewer=user) | Q(asker=user), scope__library=library))


@receiver(post_save, sender=Membership)
def stop_waiting_for_a_guest(instance: Membership, created: bool, raw: bool, **kwargs: Any) -> None:
    if instance.role == Role.GUEST and not created and not raw:
        stop_waiting_for_a_member(instance.library, instance.user)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    render_comments_again()
