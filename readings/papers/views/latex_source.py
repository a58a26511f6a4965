"""The line that says where a PDF's LaTeX source stands, and what a member can do from it."""

from uuid import UUID
from zlib import crc32

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from readings.papers import latex_sources
from readings.papers.maths import Standing
from readings.papers.models import PaperFile
from readings.papers.queries import get_file, stored_sources
from readings.papers.stored_files import serve_stored
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest


@require_safe
def line(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    """Asked every second by a line whose source or maths is on the way."""
    file = get_file(request.viewer, file_id)
    standing = Standing.of(file.paper, file)
    is_unchanged = request.GET.get("seen") == _progress(standing)
    return HttpResponse(status=204) if is_unchanged else _answer(request, standing)


@require_safe
def download(request: ReaderRequest, file_id: UUID) -> HttpResponseBase:
    file = get_file(request.viewer, file_id)
    source = get_object_or_404(stored_sources(), file=file)
    name = latex_sources.file_name(source)
    response = serve_stored(request, source.storage_name, "application/octet-stream")
    response["Cache-Control"] = "no-store"  # The address stays when the source is replaced.
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


@require_POST
def upload(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    file = _file_to_edit(request, file_id)
    if "source" not in request.FILES:
        raise Refused("Choose a LaTeX source to upload.")
    content = request.FILES.getlist("source")[0]
    latex_sources.upload_source(file=file, content=content, name=content.name or "")
    return _after_a_change(request, file_id)


@require_POST
def remove(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    latex_sources.remove_source(file=_file_to_edit(request, file_id), sha256=request.POST.get("sha256", ""))
    return _after_a_change(request, file_id)


@require_POST
def fetch(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    latex_sources.ask_arxiv(file=_file_to_edit(request, file_id))
    return _after_a_change(request, file_id)


def render_line(request: ReaderRequest, standing: Standing) -> str:
    writes = request.viewer.writes_in(standing.paper.library_id)
    context = {"standing": standing, "file": standing.file, "progress": _progress(standing), "writes": writes}
    return render_to_string("readings/papers/_source.html", context, request)


def _file_to_edit(request: ReaderRequest, file_id: UUID) -> PaperFile:
    file = get_file(request.viewer, file_id)
    request.viewer.require_writer(file.paper.library_id)
    return file


def _after_a_change(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    file = get_file(request.viewer, file_id)
    return _answer(request, Standing.of(file.paper, file)) if request.htmx else back(request)


def _progress(standing: Standing) -> str:
    """Changes whenever the line has something new to show."""
    return f"{standing.edition}-{crc32(standing.sentence.encode()):x}"


def _answer(request: ReaderRequest, standing: Standing) -> HttpResponse:
    response = HttpResponse(render_line(request, standing))
    if request.GET.get("seen", "").partition("-")[0] != standing.edition:
        trigger_client_event(response, "maths:changed")
    return response
