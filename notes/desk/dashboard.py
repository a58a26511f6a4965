from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from math import ceil
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from notes.desk import shelves
from notes.desk.bulk import BULK_ACTIONS
from notes.desk.rows import rows_of
from notes.desk.weeks import last_weeks
from notes.passes.method.passes import GOALS
from notes.passes.method.prompts import CATEGORIES, VERDICTS
from notes.passes.reading.models import Pass, Reading, Stage
from notes.passes.reading.queries import my_readings
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.site.inputs import parse_count, parse_uuids
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest, Viewer

PAGE_SIZE = 25
FOLLOWED_FOR = timedelta(minutes=30)
UNDER_WAY = (Stage.PASS_1, Stage.PASS_2, Stage.PASS_3)


@require_safe
def dashboard(request: ReaderRequest) -> HttpResponse:
    context = _shelf(request)
    context |= _under_way(request.viewer, context["selection"], context["counts"])
    context["chart"] = last_weeks(request.viewer)
    return render(request, "notes/desk/dashboard.html", context)


@require_safe
@never_cache
def refreshed(request: ReaderRequest) -> HttpResponse:
    """The list and Read next once more, for an open dashboard to take what has changed."""
    context = _shelf(request)
    # A paper that was just added may be on another shelf, and still changes the counts and Read next.
    lately = shelved_papers(request.viewer).filter(added_at__gt=timezone.now() - FOLLOWED_FOR, imported=False)
    context["busy"] |= lately.exclude(state__in=Paper.SETTLED).exists()
    return render(request, "notes/desk/_refreshed.html", context)


@require_POST
def bulk(request: ReaderRequest) -> HttpResponse:
    request.viewer.require_writer(request.viewer.library.pk)
    papers = list(shelved_papers(request.viewer).filter(pk__in=parse_uuids(request.POST.getlist("paper"))))
    name, _, value = request.POST.get("action", "").partition(":")
    if not papers or name not in BULK_ACTIONS:
        raise Refused("Tick some papers, then choose what to do with them.")
    with transaction.atomic():
        for paper in papers:
            BULK_ACTIONS[name](request.viewer, paper, value or request.POST.get("tags", ""))
    messages.success(request, f"Changed {len(papers)} paper{pluralize(len(papers))}.")
    return back(request)


def _shelf(request: ReaderRequest) -> dict[str, Any]:
    """A ticked row stays on its page, even if new papers would push it to the next."""
    viewer, query = request.viewer, request.GET.copy()
    ticked = parse_uuids(query.pop("ticked", []))
    selection = shelves.Selection.from_query(viewer, request.GET)
    counts = shelves.shelf_counts(viewer, selection)
    # The last page may have been emptied since its address was made.
    page = max(1, min(parse_count(request.GET.get("page", "")), ceil(counts[selection.shelf] / PAGE_SIZE)))
    paper_ids = list(shelves.listed_ids(viewer, selection)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    rows = rows_of(viewer, list(dict.fromkeys([*paper_ids[:PAGE_SIZE], *ticked])))
    # A guest has no reading to shelve, filter or tally, unless they were once a member.
    reads = viewer.writes_here or my_readings(viewer).exists()
    return {
        "reads": reads,
        "selection": selection,
        "query": query,
        "counts": counts,
        "rows": rows,
        "rows_html": [row.html(request) for row in rows],
        "page": page,
        "more": len(paper_ids) > PAGE_SIZE,
        "busy": any(row.busy for row in rows),
        "tabs": _tabs(selection, counts, shelves.SHELVES if reads else [shelves.EVERYTHING]),
        "parts": shelves.PARTS.get(selection.whole_shelf),
        "filters": _filters(viewer, selection, reads=reads),
        "library_is_empty": not counts[shelves.EVERYTHING] and not shelved_papers(viewer).exists(),
    }


def _tabs(selection: shelves.Selection, counts: Counter[str], shown: Iterable[str]) -> list[tuple[str, str, int, bool]]:
    """Each shelf's label, address and count, and whether it is the current one, which keeps its Stage filter."""
    tabs = []
    for shelf in shown:
        is_current = shelf == selection.whole_shelf
        listed = selection.shelf if is_current else shelf
        address = f"?{urlencode(selection.parameters | {'shelf': listed})}"
        tabs.append((shelves.SHELVES[shelf], address, counts[listed], is_current))
    return tabs


def _filters(viewer: Viewer, selection: shelves.Selection, *, reads: bool) -> list[tuple[str, str, SafeString, str]]:
    """Each filter's name, label, options and present value."""
    library = viewer.library
    readers = {str(pk): f"Read by {name}" for pk, name in viewer.teammates.items()}
    of_my_reading = [
        ("goal", "Goal", {key: f"To {goal.label}" for key, goal in GOALS.items()}),
        ("category", "Category", CATEGORIES),
        ("decision", "Decision", shelves.DECIDED),
        ("verdict", "Verdict", {key: f"Useful: {label.lower()}" for key, label in VERDICTS.items()}),
    ]
    filters = [
        *(of_my_reading if reads else []),
        ("tag", "Tag", {name: name for name in library.tags.order_by("name").values_list("name", flat=True)}),
        ("reader", "Read by", {shelves.ANYONE_ELSE: "Read by anyone else"} | readers if len(readers) > 1 else readers),
        ("sort", shelves.SORTS[""], {key: label for key, label in shelves.SORTS.items() if key}),
    ]
    chosen = ((name, label, tuple(options.items()), getattr(selection, name)) for name, label, options in filters)
    return [(name, label, _options(options, value), value) for name, label, options, value in chosen if options]


@lru_cache(maxsize=200)
def _options(options: tuple[tuple[str, str], ...], chosen: str) -> SafeString:
    """The filters have a hundred options between them, and these seldom change."""
    each = ((key, " selected" * (key == chosen), label) for key, label in options)
    return format_html_join("", '<option value="{}"{}>{}</option>', each)


def _under_way(viewer: Viewer, selection: shelves.Selection, counts: Counter[str]) -> dict[str, Any]:
    """The pass that the reader last worked on."""
    if not (selection.filtered or counts[shelves.READING]):
        return {}
    under_way = my_readings(viewer).filter(stage__in=UNDER_WAY).order_by("-touched_at")
    if not (latest := under_way.values_list("pk", "scope__title", "current_pass", "position").first()):
        return {}
    pk, title, number, position = latest
    current = next(iter(Pass.objects.filter(reading_id=pk, number=number)), Pass(number=number))
    return {
        "latest": {
            "url": Reading(pk=pk).desk_url(number),
            "title": title,
            "pass": current,
            "page": position.get("page"),
        }
    }
