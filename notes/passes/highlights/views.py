from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.passes.highlights import actions, queries
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.marks import marks_on
from notes.passes.highlights.models import CLAIM_KINDS, Kind
from notes.passes.highlights.places import LONGEST_QUOTATION, Place, read_place
from notes.passes.reading.queries import get_reading
from notes.writing.texts.filling import show_texts
from readings.papers.crops import stored_crop
from readings.papers.queries import get_exhibit
from readings.papers.stored_files import serve_stored
from readings.site.inputs import parse_uuid
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest

PAGE_SIZE = 100
OPEN_LISTS = {
    "doubts": "Open doubts",
    "checks": "To check myself",
    "later": "For pass 3",
    "unsupported": "Claims without evidence",
}


def _changed(request: ReaderRequest) -> HttpResponse:
    """Tell the pane and the ledger, which then fetch themselves anew."""
    return trigger_client_event(HttpResponse(status=204), "highlights:changed") if request.htmx else back(request)


@require_safe
def marks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return JsonResponse(marks_on(request.viewer, get_reading(request.viewer, reading_id)))


@require_safe
def ledger(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id)
    only = Kind.LATER if request.GET.get("only") == Kind.LATER else None
    shown = Ledger(request.viewer, reading, only=only, pages={name: request.GET.get(name, "") for name in request.GET})
    return render(request, "notes/passes/highlights/_ledger.html", {"ledger": shown})


@require_POST
def add(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    selection = read_place(request.POST.get("selection", ""))
    named = parse_uuid(request.POST["id"]) if "id" in request.POST else None
    actions.add_highlight(reading=reading, kind=request.POST.get("kind", ""), place=selection, highlight_id=named)
    return _changed(request)


@require_POST
def decline(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.decline_hedge(reading=reading, place=read_place(request.POST.get("selection", "")))
    return _changed(request)


@require_POST
def promote(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """A claim in the reader's own words: a line of their contributions, or one that they type."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    words, kind = request.POST.get("words", "").strip(), request.POST.get("kind", "")
    if kind not in CLAIM_KINDS:
        raise Refused("Say whether the claim is measured, believed or speculated.")
    if not 0 < len(words) <= LONGEST_QUOTATION:
        raise Refused(f"Write the claim, in at most {LONGEST_QUOTATION:,} characters.")
    actions.add_highlight(reading=reading, kind=kind, place=Place(quote=words), own_words=True)
    return _changed(request)


@require_POST
def take_over(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    actions.take_over_annotations(reading=get_reading(request.viewer, reading_id, to_edit=True), by=request.user)
    return _changed(request)


@require_safe
def place(request: ReaderRequest, highlight_id: UUID) -> HttpResponse:
    """The lasting address of a place, which leads to it on the desk."""
    highlight = queries.get_highlight(request.viewer, highlight_id)
    if highlight.own_words:
        return redirect(f"{highlight.reading.desk_url(2)}#ledger")
    return redirect(f"{highlight.reading.desk_url()}#place={highlight.pk}")


@require_safe
def card(request: ReaderRequest, highlight_id: UUID) -> HttpResponse:
    highlight = queries.get_highlight(request.viewer, highlight_id)
    context = {"highlight": highlight, "ledger": Ledger(request.viewer, highlight.reading)}
    return render(request, "notes/passes/highlights/_card.html", context)


@require_safe
def picture(request: ReaderRequest, highlight_id: UUID) -> HttpResponseBase:
    name = stored_crop(queries.get_highlight(request.viewer, highlight_id).crop)
    if name is None:
        raise Http404("There is no picture of this place.")
    return serve_stored(request, name, "image/png")


@require_POST
def change(request: ReaderRequest, highlight_id: UUID) -> HttpResponse:
    """Each control sends only its own field, so that one in a stale list undoes nothing."""
    highlight = queries.get_highlight(request.viewer, highlight_id, to_edit=True)
    fields = request.POST
    if "kind" in fields:
        actions.set_kind(highlight=highlight, kind=fields["kind"])
    if "support" in fields:
        exhibit = get_exhibit(request.viewer, parse_uuid(fields["support"])) if fields["support"] else None
        actions.set_support(highlight=highlight, exhibit=exhibit)
    if "stance" in fields:
        actions.set_stance(highlight=highlight, stance=fields["stance"])
    if "to_check" in fields:
        actions.set_to_check(highlight=highlight, to_check=fields["to_check"] == "on")
    if "settled" in fields:
        actions.settle(highlight=highlight, settled=fields["settled"] == "on")
    if "starred" in fields:
        actions.set_starred(highlight=highlight, starred=fields["starred"] == "on")
    if "removed" in fields:
        (actions.remove if fields["removed"] == "on" else actions.restore)(highlight=highlight)
    return _changed(request)


@require_safe
def open_questions(request: ReaderRequest) -> HttpResponse:
    shown = request.GET.get("show", "")
    shown = shown if shown in OPEN_LISTS else "doubts"
    mine = queries.my_highlights(request.viewer)
    counts = mine.aggregate(**{name: Count("pk", filter=condition) for name, condition in queries.OPEN.items()})
    listed = mine.filter(queries.OPEN[shown]).select_related("reading__paper")
    listed = listed.order_by("-reading__touched_at", "reading_id", "page", "created_at")
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    written = queries.my_written_doubts(request.viewer).select_related("scope").order_by("-updated_at")
    counts["doubts"] += written.count()
    answers = Paginator(written if shown == "doubts" else written.none(), PAGE_SIZE).get_page(
        request.GET.get("written")
    )
    comments = queries.comments_on(page.object_list)
    html = dict(zip(comments, show_texts(request.viewer, list(comments.values())), strict=True))
    context = {
        "tabs": [(name, label, counts[name]) for name, label in OPEN_LISTS.items()],
        "shown": shown,
        "page": page,
        "rows": [(highlight, html.get(highlight.slot)) for highlight in page],
        "written": answers,
        "written_rows": zip(answers, show_texts(request.viewer, list(answers)), strict=True),
    }
    return render(request, "notes/passes/highlights/open.html", context)
