"""What the decision bar sends. Each answer says where the reader goes next."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from notes.passes.method import stages
from notes.passes.method.passes import GO_ON, PASSES
from notes.passes.reading.actions import start_reading
from notes.passes.reading.models import Reading
from notes.passes.reading.moves import Occasion, make_move, undo_move
from notes.passes.reading.piles import Place, Walk, walk_with
from notes.passes.reading.queries import get_reading
from readings.papers.queries import get_paper
from readings.site.inputs import parse_count, parse_uuid
from readings.teams.access import ReaderRequest, Viewer


@require_POST
def decide(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    event = stages.Decide(number, request.POST.get("decision", ""))
    return _decide(request, reading_id, event, stays=event.decision == GO_ON.key)


@require_POST
def later(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _decide(request, reading_id, stages.PutOff(later=True))


@require_POST
def drop(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _decide(request, reading_id, stages.Drop())


@require_POST
def reopen(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    return _decide(request, reading_id, stages.Reopen(number), stays=True)


@require_POST
def cite(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    event = stages.Triage if "triage" in request.POST else stages.Mark
    return _decide(request, reading_id, event(request.POST.get("cite", "")), stays=event is stages.Mark)


@require_POST
def goal(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    make_move(reading, stages.SetGoal(request.POST.get("goal", "")), Occasion(number=_open_tab(request)))
    return trigger_client_event(HttpResponse(status=204), "reading:moved")


@require_POST
def undo(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    move = undo_move(reading=reading, move_id=parse_uuid(request.POST.get("move")))
    if found := walk_with(request.viewer, reading, request.POST.get("pile")):
        return _leave_for(request, found[0].pile.desk_url(reading, move.number))
    return _stay(request, reading.desk_url(move.number), switch=move.number != _open_tab(request))


def open_in_pile(viewer: Viewer, walk: Walk, place: Place | None) -> str:
    """The desk's address for that place. A paper that the reader has never opened gets its reading here."""
    if place is None:
        return walk.pile.get_absolute_url()
    return walk.pile.desk_url(start_reading(viewer=viewer, paper=get_paper(viewer, place.paper_id)))


def _decide(request: ReaderRequest, reading_id: UUID, event: stages.Event, *, stays: bool = False) -> HttpResponse:
    """In a pile the next paper opens, unless the reader `stays` with this one."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    walk, position = walk_with(request.viewer, reading, request.POST.get("pile")) or (None, 0)
    tab = _open_tab(request)
    pile = walk.pile if walk and not isinstance(event, stages.Mark | stages.Reopen) else None
    make_move(reading, event, Occasion(request.POST.get("seen", ""), tab, pile))
    if walk and not stays:
        return _leave_for(request, open_in_pile(request.viewer, walk, walk.after(position, undecided=True)))
    number = reading.current_pass if stays and not isinstance(event, stages.Mark) else tab
    return _stay(request, _address(reading, number, walk), switch=number != tab)


def _address(reading: Reading, number: int | None, walk: Walk | None) -> str:
    return walk.pile.desk_url(reading, number or 1) if walk else reading.desk_url(number)


def _open_tab(request: ReaderRequest) -> int | None:
    number = parse_count(request.POST.get("tab"))
    return number if number in PASSES else None


def _stay(request: ReaderRequest, url: str, *, switch: bool) -> HttpResponse:
    if not request.htmx:
        return redirect(url)
    response = trigger_client_event(HttpResponse(status=204), "reading:moved")
    return trigger_client_event(response, "desk:open", {"url": url}) if switch else response


def _leave_for(request: ReaderRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
