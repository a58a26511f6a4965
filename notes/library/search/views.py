from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from notes.library.search import queries
from readings.index.queries import MOST_RANKED
from readings.index.query import LONGEST_QUERY
from readings.site.inputs import parse_count
from readings.teams.access import ReaderRequest

# How many hits make a page, and how many hang under the search box.
HITS = {False: 20, True: 6}
PDFS = {False: 8, True: 3}


@require_safe
@vary_on_headers("HX-Request")
def search(request: ReaderRequest) -> HttpResponse:
    context = _context(request, HITS)
    context["results"] = queries.papers_and_notes(request.viewer, context["query"], context["window"])
    return render(
        request, "notes/library/search/_results.html" if request.htmx else "notes/library/search/search.html", context
    )


@require_safe
def inside_pdfs(request: ReaderRequest) -> HttpResponse:
    context = _context(request, PDFS)
    context["results"] = queries.inside_pdfs(request.viewer, context["query"], context["window"])
    return render(request, "notes/library/search/_pages.html", context)


def _context(request: ReaderRequest, sizes: dict[bool, int]) -> dict[str, Any]:
    typed = request.GET.get("q", "")[:LONGEST_QUERY]
    brief, start = "brief" in request.GET, parse_count(request.GET.get("from"))
    return {
        "typed": typed,
        "asked": urlencode({"q": typed}),
        "query": queries.read_query(typed),
        "brief": brief,
        "window": slice(start, start + sizes[brief]),
        "most_ranked": MOST_RANKED,
    }
