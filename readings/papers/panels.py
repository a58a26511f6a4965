from django.conf import settings
from django.core.paginator import Paginator
from django.template.loader import render_to_string

from readings.papers.doubts import QUESTION
from readings.papers.models import SHORT_WAIT_SECONDS, Paper
from readings.papers.services import in_words
from readings.site.panels import panel
from readings.teams.access import ReaderRequest

TRASHED_TO_A_PAGE = 50


@panel("paper.problem", order=10)
def progress(request: ReaderRequest, paper: Paper, live: bool = False) -> str | None:
    """With `live`, the page is loaded again whenever the jobs move the paper on."""
    return render_to_string("readings/papers/_progress.html", {"paper": paper}) if live and paper.busy else None


@panel("paper.problem")
def problem(request: ReaderRequest, paper: Paper, live: bool = False) -> str | None:
    if paper.problem in ("", QUESTION):
        return None
    may_look_up = bool(paper.arxiv_id or paper.doi) and not settings.OFFLINE
    context = {
        "paper": paper,
        "writes": request.viewer.writes_in(paper.library_id),
        "may_retry": may_look_up or paper.extraction_failed,
        "long_wait": paper.busy and paper.seconds_to_wait > SHORT_WAIT_SECONDS and in_words(paper.seconds_to_wait),
    }
    return render_to_string("readings/papers/_problem.html", context, request)


@panel("paper.problem", order=60)
def doubts(request: ReaderRequest, paper: Paper, live: bool = False) -> str | None:
    """A row in a list looks for the files only if the paper's problem points to them."""
    return doubted_files(request, paper) if live or paper.problem == QUESTION else None


@panel("paper.upload", order=10)
def doubted_files(request: ReaderRequest, paper: Paper) -> str | None:
    if not (files := paper.files.exclude(doubt="").only("paper_id", "doubt").order_by("added_at")):
        return None
    context = {"paper": paper, "files": files, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string("readings/papers/_doubts.html", context, request)


@panel("paper.problem", order=70)
def retitled(request: ReaderRequest, paper: Paper, live: bool = False) -> str | None:
    return render_to_string("readings/papers/_retitled.html", {"paper": paper}) if live and paper.latest_title else None


@panel("paper.upload")
def upload(request: ReaderRequest, paper: Paper) -> str | None:
    if not request.viewer.writes_in(paper.library_id):
        return None
    return render_to_string("readings/papers/_upload.html", {"paper": paper}, request)


@panel("paper.actions", order=10)
def actions(request: ReaderRequest, paper: Paper, worksheet: object) -> str:
    context = {"paper": paper, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string("readings/papers/_actions.html", context, request)


@panel("paper.actions", order=90)
def trash_action(request: ReaderRequest, paper: Paper, worksheet: object) -> str | None:
    if not request.viewer.writes_in(paper.library_id):
        return None
    return render_to_string("readings/papers/_trash_action.html", {"paper": paper}, request)


@panel("trash.sections", order=10)
def trashed_papers(request: ReaderRequest) -> str | None:
    trashed = Paper.objects.filter(library=request.viewer.library, trashed_at__isnull=False, merged_into=None)
    papers = trashed.only("title", "authors", "names", "arxiv_id", "doi").order_by("-trashed_at")
    page = Paginator(papers, TRASHED_TO_A_PAGE).get_page(request.GET.get("papers"))
    return render_to_string("readings/papers/_trashed.html", {"page": page}, request) if page.paginator.count else None
