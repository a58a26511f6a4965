from django.db.models import F
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from notes.library.graph.survey import MOST_SURVEYED, as_markdown, survey
from notes.library.references.queries import MOST_SUGGESTED, papers_named
from notes.library.references.rows import Row, columns, rows_of
from notes.passes.reading.queries import my_readings
from notes.writing.free_notes.actions import create_note
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.papers.queries import kept_ids
from readings.site.inputs import parse_uuids
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest, Viewer

FEWEST_SURVEYED = 2


@require_safe
def survey_page(request: ReaderRequest) -> HttpResponse:
    papers, asked_for = _chosen(request.viewer, request.GET)
    context = {
        "papers": papers,
        "left_out": asked_for - len(papers),
        "tag": request.GET.get("tag", ""),
        "tags": request.viewer.library.tags.order_by("name").values_list("name", flat=True),
        "offered": _offered(request.viewer, "", papers),
        "survey": survey(request.viewer, papers) if len(papers) >= FEWEST_SURVEYED else None,
    }
    return render(request, "notes/library/graph/survey.html", context)


@require_safe
def offer(request: ReaderRequest) -> HttpResponse:
    papers, _ = _chosen(request.viewer, request.GET)
    return render(
        request,
        "notes/library/graph/_offered.html",
        {"offered": _offered(request.viewer, request.GET.get("q", ""), papers)},
    )


@require_POST
def from_the_shelf(request: ReaderRequest) -> HttpResponse:
    """The dashboard's form is a POST; the survey has an address that can be kept."""
    query = QueryDict(mutable=True)
    query.setlist("paper", request.POST.getlist("paper"))
    response = redirect("graph:survey")
    response["Location"] += f"?{query.urlencode()}"
    return response


@require_POST
def save(request: ReaderRequest) -> HttpResponse:
    request.viewer.require_writer(request.viewer.library.pk)
    papers, _ = _chosen(request.viewer, request.POST)
    if len(papers) < FEWEST_SURVEYED:
        raise Refused("A survey needs two papers or more.")
    title = request.POST.get("title", "").strip() or f"Survey of {timezone.localdate()}"
    note = create_note(viewer=request.viewer, title=title, body=as_markdown(survey(request.viewer, papers)))
    return redirect("desk:note", note.pk)


def _chosen(viewer: Viewer, fields: QueryDict) -> tuple[list[Row], int]:
    """The newest of the papers that were asked for, and how many those were."""
    if tag := fields.get("tag", "").replace("\0", ""):
        tagged = Paper.tags.through.objects.filter(tag__library=viewer.library, tag__name=tag)
        works = Work.objects.filter(paper_id__in=tagged.values("paper_id"))
    else:
        works = Work.objects.filter(paper_id__in=kept_ids(parse_uuids(fields.getlist("paper"))))
    works = works.filter(library_id=viewer.library.pk, shelved=True)
    newest = works.order_by(F("year").desc(nulls_last=True), "pk").values(*columns())
    return rows_of(newest[:MOST_SURVEYED]), works.count()


def _offered(viewer: Viewer, typed: str, chosen: list[Row]) -> list[Row]:
    taken = [paper.paper_id for paper in chosen]
    if typed.strip():
        return [row for row in papers_named(viewer, typed) if row.paper_id not in taken]
    latest = my_readings(viewer).exclude(paper_id__in=taken).exclude(paper__work=None).order_by("-touched_at")
    return rows_of(latest.values(*columns("paper__work__"))[:MOST_SUGGESTED], "paper__work__")
