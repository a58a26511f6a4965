from collections.abc import Iterable
from uuid import UUID

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from notes.evidence.plans.files import as_yaml
from notes.evidence.plans.plan import Plan
from notes.exchange.exports import omissions
from notes.exchange.exports.annotated import annotated_pdf
from notes.exchange.exports.bibtex import library_bibtex
from notes.exchange.exports.documents import Document
from notes.exchange.exports.folders import zipped
from notes.exchange.exports.jupyter import plan_notebook
from notes.exchange.exports.latex import latex_files
from notes.exchange.exports.names import safe_name
from notes.exchange.exports.offer import Offer
from notes.exchange.exports.page import as_page
from notes.exchange.exports.pandoc import pandoc_files
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.exports.vault import Vault
from notes.passes.reading.queries import get_reading, my_reading_of
from notes.passes.reading.worksheet import Worksheet
from readings.papers.queries import get_paper
from readings.site.inputs import parse_uuids
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope


@require_safe
def choose(request: ReaderRequest) -> HttpResponse:
    selection = _selection(request)
    papers = list(selection.papers) if selection.paper_ids else []
    reading = my_reading_of(request.viewer, papers[0]) if len(papers) == 1 else None
    offer = Offer(request.viewer, selection, papers, reading.scope if reading else None)
    return render(request, "notes/exchange/exports/choose.html", {"offer": offer})


@require_safe
def choose_for(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    """For this very reading or note: a reader may have two readings of a paper."""
    scope = request.viewer.get_scope(scope_id)
    papers = [get_reading(request.viewer, scope_id).paper] if scope.kind == Scope.Kind.READING else []
    selection = Selection(request.viewer.within(scope.library_id), [paper.pk for paper in papers]) if papers else None
    return render(
        request, "notes/exchange/exports/choose.html", {"offer": Offer(request.viewer, selection, papers, scope)}
    )


@require_safe
def lost_files(request: ReaderRequest) -> HttpResponse:
    return render(
        request, "notes/exchange/exports/_lost_files.html", {"lines": omissions.lost_files(_selection(request))}
    )


@require_POST
def ticked(request: ReaderRequest) -> HttpResponse:
    return redirect(reverse("exports:choose", query={"paper": parse_uuids(request.POST.getlist("paper"))}))


@require_safe
def markdown(request: ReaderRequest) -> StreamingHttpResponse:
    selection = _selection(request)
    return _download(
        zipped(Vault(selection, site=_site(request)).files()), _title(selection), ".zip", "application/zip"
    )


@require_safe
def bibtex(request: ReaderRequest) -> StreamingHttpResponse:
    selection = _selection(request)
    return _download(library_bibtex(selection), _title(selection), ".bib", "application/x-bibtex; charset=utf-8")


@require_safe
def json(request: ReaderRequest) -> StreamingHttpResponse:
    selection = _selection(request)
    content = library_json(selection, with_pdfs="no_pdfs" not in request.GET)
    return _download(content, _title(selection), ".json", "application/json")


@require_safe
def page(request: ReaderRequest, scope_id: UUID) -> StreamingHttpResponse:
    document = _document(request, scope_id)
    return _download([as_page(document).encode()], document.title, ".html", "text/html; charset=utf-8")


@require_safe
def latex(request: ReaderRequest, scope_id: UUID) -> StreamingHttpResponse:
    document = _document(request, scope_id)
    return _download(zipped(latex_files(document)), document.title, " (LaTeX).zip", "application/zip")


@require_safe
def pandoc(request: ReaderRequest, scope_id: UUID) -> StreamingHttpResponse:
    document = _document(request, scope_id)
    return _download(zipped(pandoc_files(document)), document.title, " (pandoc).zip", "application/zip")


@require_safe
def annotated(request: ReaderRequest, reading_id: UUID) -> StreamingHttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    return _download([annotated_pdf(worksheet)], worksheet.paper.name, " (highlighted).pdf", "application/pdf")


@require_safe
def jupyter(request: ReaderRequest, reading_id: UUID) -> StreamingHttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    notebook = plan_notebook(worksheet, _site(request))
    return _download([notebook.encode()], worksheet.paper.name, ".ipynb", "application/x-ipynb+json")


@require_safe
def hyperparameters(request: ReaderRequest, reading_id: UUID) -> StreamingHttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    return _download([as_yaml(Plan(worksheet)).encode()], worksheet.paper.name, ".yaml", "application/yaml")


def _document(request: ReaderRequest, scope_id: UUID) -> Document:
    return Document(
        request.viewer, request.viewer.get_scope(scope_id), whole="whole" in request.GET, site=_site(request)
    )


def _site(request: ReaderRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


def _selection(request: ReaderRequest) -> Selection:
    """The papers in the address, in the library of the first; with none, the current library."""
    if not (ids := parse_uuids(request.GET.getlist("paper"))):
        return Selection(request.viewer)
    selection = Selection(request.viewer.within(get_paper(request.viewer, ids[0]).library_id), ids)
    if not selection.papers.exists():
        raise Http404
    return selection


def _title(selection: Selection) -> str:
    return selection.papers.get().name if len(set(selection.paper_ids)) == 1 else selection.viewer.library.name


def _download(content: Iterable[bytes], title: str, suffix: str, media_type: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, safe_name(title) + suffix) or ""
    return StreamingHttpResponse(content, media_type, headers={"Content-Disposition": disposition})
