"""Triage: beginning a pile from the dashboard, opening its papers, and the page that sums it up."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from notes.desk import shelves
from notes.passes.method.passes import CITE_MARKS
from notes.passes.reading.decision_views import open_in_pile
from notes.passes.reading.models import Move, Pile, Reading
from notes.passes.reading.piles import LARGEST_PILE, Place, Walk, begin_pile, my_piles
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.site.inputs import parse_uuids
from readings.teams.access import ReaderRequest

OTHERWISE, SKIPPED, GONE = "Decided otherwise", "Not decided", "Left out"


@dataclass(frozen=True)
class Outcome:
    place: Place
    paper: Paper
    reading: Reading | None
    move: Move | None

    @property
    def heading(self) -> str:
        if self.place.gone:
            return GONE
        if not (self.move and self.reading):
            return SKIPPED
        return CITE_MARKS.get(self.reading.cite, OTHERWISE)


@require_POST
def begin(request: ReaderRequest) -> HttpResponse:
    """The papers that the dashboard lists, on all its pages."""
    selection = shelves.Selection.from_query(request.viewer, request.POST)
    paper_ids = shelves.listed_ids(request.viewer, selection)[: LARGEST_PILE + 1]
    name = f"the papers tagged “{selection.tag}”" if selection.tag else f"“{shelves.SHELVES[selection.whole_shelf]}”"
    return _open_first(request, begin_pile(viewer=request.viewer, name=name, paper_ids=paper_ids))


@require_POST
def begin_with_ticked(request: ReaderRequest) -> HttpResponse:
    ticked = list(dict.fromkeys(parse_uuids(request.POST.getlist("paper"))))
    here = set(shelved_papers(request.viewer).filter(pk__in=ticked).values_list("pk", flat=True))
    paper_ids = [pk for pk in ticked if pk in here]
    return _open_first(request, begin_pile(viewer=request.viewer, name="the papers you ticked", paper_ids=paper_ids))


@require_safe
def paper(request: ReaderRequest, pile_id: UUID, position: int) -> HttpResponse:
    """The paper at this position, or the next that is still there."""
    walk = Walk(get_object_or_404(my_piles(request.viewer), pk=pile_id))
    return redirect(open_in_pile(request.viewer, walk, walk.after(max(position - 1, 0))))


@require_safe
def end(request: ReaderRequest, pile_id: UUID) -> HttpResponse:
    walk = Walk(get_object_or_404(my_piles(request.viewer), pk=pile_id))
    papers = Paper.objects.defer("abstract").in_bulk([place.paper_id for place in walk.places])
    mine = Reading.objects.filter(paper__in=list(papers), reader=request.user, active=True)
    readings = {reading.paper_id: reading for reading in mine}
    groups: dict[str, list[Outcome]] = {name: [] for name in (*CITE_MARKS.values(), OTHERWISE, SKIPPED, GONE)}
    for place in walk.places:
        if (pk := place.paper_id) in papers:
            outcome = Outcome(place, papers[pk], readings.get(pk), walk.moves.get(pk))
            groups[outcome.heading].append(outcome)
    counts = Counter({name: len(outcomes) for name, outcomes in groups.items()})
    context = {
        "pile": walk.pile,
        "groups": {name: outcomes for name, outcomes in groups.items() if outcomes},
        "total": counts.total() - counts[GONE],
        "decided": counts.total() - counts[GONE] - counts[SKIPPED],
        "first_skipped": next(iter(groups[SKIPPED]), None),
        "last_move": walk.last_move,
    }
    return render(request, "notes/desk/triage_end.html", context)


def _open_first(request: ReaderRequest, pile: Pile) -> HttpResponse:
    walk = Walk(pile)
    return redirect(open_in_pile(request.viewer, walk, walk.after(0)))
