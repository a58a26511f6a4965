from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from notes.evidence.results.export import FORMATS
from notes.library.comparison.comparing import MOST_PAPERS, Comparison
from notes.library.references.queries import papers_named
from notes.passes.reading.queries import my_readings
from readings.papers.models import Paper
from readings.papers.queries import kept_ids
from readings.site.inputs import parse_uuids
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest

MOST_OFFERED = 8


@require_safe
def compare(request: ReaderRequest) -> HttpResponse:
    ids = kept_ids(parse_uuids(request.GET.getlist("paper")))
    if len(ids) > MOST_PAPERS:
        raise Refused(f"Up to {MOST_PAPERS} papers can be compared at once.")
    found = Paper.objects.filter(library_id__in=request.viewer.library_ids).in_bulk(ids)
    papers = [found[pk] for pk in ids if pk in found]
    comparison = Comparison(request.viewer, papers)
    if written := FORMATS.get(request.GET.get("format", "")):
        response = HttpResponse(written.write(comparison.as_text()), f"{written.media_type}; charset=utf-8")
        response["Content-Disposition"] = content_disposition_header(True, f"comparison.{written.suffix}") or ""
        return response
    if words := request.GET.get("q", ""):
        offered = [(row.paper_id, row.name) for row in papers_named(request.viewer, words)]
    else:
        latest = my_readings(request.viewer).filter(passes_done__gt=0).order_by("-touched_at")
        offered = list(latest.values_list("paper_id", "scope__title")[: MOST_OFFERED + len(ids)])
    context = {
        "comparison": comparison,
        "formats": FORMATS,
        "words": words,
        "offered": [pair for pair in offered if pair[0] not in found][:MOST_OFFERED],
        "heads": [(column, [pk for pk in ids if pk != column.paper.pk]) for column in comparison.columns],
    }
    return render(request, "notes/library/comparison/compare.html", context)


@require_POST
def compare_ticked(request: ReaderRequest) -> HttpResponse:
    return redirect(reverse("comparison:compare", query={"paper": parse_uuids(request.POST.getlist("paper"))}))
