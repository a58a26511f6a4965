from django import template
from django.template.loader import render_to_string

from notes.passes.reading.worksheet import Worksheet
from notes.team.reviews import queries, snapshots
from notes.team.reviews.parts import parts_of
from notes.writing.texts.folio import Folio
from readings.teams.access import ReaderRequest
from readings.teams.models import Membership

register = template.Library()

SHOWN_ON_THE_DASHBOARD = 5


@register.simple_tag
def waiting_reviews(request: ReaderRequest) -> str:
    for_me, for_others = queries.waiting(request.viewer)
    if not for_me and not for_others:
        return ""
    context = {
        "for_me": for_me[:SHOWN_ON_THE_DASHBOARD],
        "for_others": for_others[:SHOWN_ON_THE_DASHBOARD],
        "more": max(len(for_me), len(for_others)) > SHOWN_ON_THE_DASHBOARD,
    }
    return render_to_string("notes/team/reviews/_waiting.html", context, request)


@register.simple_tag
def review_of_a_reading(request: ReaderRequest, worksheet: Worksheet) -> str:
    return _state_of_review(request, worksheet, "notes/team/reviews/_reading_state.html")


@register.simple_tag
def review_of_a_note(request: ReaderRequest, folio: Folio) -> str:
    return _state_of_review(request, folio, "notes/team/reviews/_state.html")


def _state_of_review(request: ReaderRequest, folio: Folio, template_name: str) -> str:
    scope = folio.scope
    if not scope.shared and Membership.objects.filter(library_id=scope.library_id).count() == 1:
        return ""
    reviews = queries.reviews_of(scope)
    parts = parts_of(folio) if any(review.verdict for review in reviews) else []
    standings = queries.standings(reviews, snapshots.take(folio, parts), parts)
    open_threads = queries.open_thread_count(scope)
    return render_to_string(
        template_name, {"folio": folio, "standings": standings, "open_threads": open_threads}, request
    )
