from django import template
from django.conf import settings
from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.html import format_html

from readings.papers import signals
from readings.papers.intake.upload_check import QUESTION
from readings.papers.maths import Standing
from readings.papers.models import SHORT_WAIT_SECONDS, Paper, PaperFile
from readings.papers.services import in_words
from readings.papers.views.latex_source import render_line
from readings.site.signals import gather_html
from readings.teams.access import ReaderRequest

register = template.Library()

TRASHED_TO_A_PAGE = 50


@register.filter
def with_maths_of(caption: str, paper: Paper) -> str:
    return caption and paper.lines_with_maths.get(caption, caption)


@register.simple_tag
def paper_status(request: ReaderRequest, paper: Paper) -> str:
    """All that a paper's own page says of its fetching. The page is loaded again whenever the jobs move it on."""
    return format_html(
        "{}{}{}{}",
        render_to_string("readings/papers/_progress.html", {"paper": paper}) if paper.busy else "",
        _problem(request, paper) or _damage(request, paper),
        doubted_files(request, paper),
        render_to_string("readings/papers/_retitled.html", {"paper": paper}) if paper.latest_title else "",
    )


@register.simple_tag
def paper_problem(request: ReaderRequest, paper: Paper) -> str:
    """For a row in a list, which looks for doubted files only if the paper's problem points to them."""
    return doubted_files(request, paper) if paper.problem == QUESTION else _problem(request, paper)


@register.simple_tag
def doubted_files(request: ReaderRequest, paper: Paper) -> str:
    if not (files := paper.files.exclude(doubt="").only("paper_id", "doubt").order_by("added_at")):
        return ""
    context = {"paper": paper, "files": files, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string("readings/papers/_doubts.html", context, request)


@register.simple_tag
def pdf_upload(request: ReaderRequest, paper: Paper) -> str:
    if not request.viewer.writes_in(paper.library_id):
        return ""
    return render_to_string("readings/papers/_upload.html", {"paper": paper}, request)


@register.simple_tag
def source_line(request: ReaderRequest, paper: Paper, file: PaperFile) -> str:
    """Where the PDF's LaTeX source stands. It triggers `maths:changed` when the maths has been read again."""
    return render_line(request, Standing.of(paper, file))


@register.simple_tag
def notices_above_versions(request: ReaderRequest, paper: Paper) -> str:
    return gather_html(signals.versions_shown, request=request, paper=paper)


@register.simple_tag
def trashed_papers(request: ReaderRequest) -> str:
    trashed = Paper.objects.filter(library=request.viewer.library, trashed_at__isnull=False, merged_into=None)
    papers = trashed.only("title", "authors", "names", "arxiv_id", "doi").order_by("-trashed_at")
    page = Paginator(papers, TRASHED_TO_A_PAGE).get_page(request.GET.get("papers"))
    return render_to_string("readings/papers/_trashed.html", {"page": page}, request) if page.paginator.count else ""


def _damage(request: ReaderRequest, paper: Paper) -> str:
    """A paper can have all its details, and so no problem of its own, while its PDF is damaged."""
    if paper.busy or not (paper.file and paper.file.damaged):
        return ""
    context = {"paper": paper, "file": paper.file, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string("readings/papers/_damage.html", context, request)


def _problem(request: ReaderRequest, paper: Paper) -> str:
    if paper.problem in ("", QUESTION):
        return ""
    may_look_up = bool(paper.arxiv_id or paper.doi) and not settings.OFFLINE
    faulty = paper.file if paper.file and paper.file.problem and not paper.busy else None
    context = {
        "paper": paper,
        "writes": request.viewer.writes_in(paper.library_id),
        "faulty": faulty,
        "may_retry": not (faulty and faulty.damaged) if paper.extraction_failed else may_look_up,
        "long_wait": paper.busy and paper.seconds_to_wait > SHORT_WAIT_SECONDS and in_words(paper.seconds_to_wait),
    }
    return render_to_string("readings/papers/_problem.html", context, request)
