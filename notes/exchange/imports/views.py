import json
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from notes.exchange.imports import report, uploads
from notes.exchange.imports.copying import copy_paper
from notes.exchange.imports.files import SUFFIXES
from notes.exchange.imports.models import Upload
from readings.papers.queries import get_paper
from readings.site.inputs import parse_uuid
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest

# Publishers name a paper's DOI in one of these tags. On arXiv the address says it all.
BOOKMARKLET = (
    "javascript:void(open(%s+encodeURIComponent((/arxiv/.test(location.host)?0:document.querySelector("
    '\'meta[name=citation_doi i],meta[name="dc.identifier" i][content*="10."]\')?.content)||location.href)))'
)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: ReaderRequest) -> HttpResponse:
    if request.method == "POST":
        if "file" not in request.FILES:
            raise Refused("Choose a file to import.")
        return redirect(uploads.receive(viewer=request.viewer, file=request.FILES.getlist("file")[0]))
    address = request.build_absolute_uri(f"{reverse('adding:add')}?items=")
    return render(
        request,
        "notes/exchange/imports/start.html",
        {"bookmarklet": BOOKMARKLET % json.dumps(address), "suffixes": ",".join(SUFFIXES)},
    )


@require_safe
def upload(request: ReaderRequest, upload_id: UUID) -> HttpResponse:
    uploads.notice_if_given_up(mine := _mine(request, upload_id))
    context = {"upload": mine, "sections": report.sections(mine.tally)}
    return render(
        request,
        "notes/exchange/imports/_upload.html" if request.htmx else "notes/exchange/imports/upload.html",
        context,
    )


@require_safe
def whole_report(request: ReaderRequest, upload_id: UUID) -> HttpResponse:
    return HttpResponse(report.as_text(_mine(request, upload_id).tally), "text/plain; charset=utf-8")


@require_POST
def confirm(request: ReaderRequest, upload_id: UUID) -> HttpResponse:
    uploads.confirm(upload=(mine := _mine(request, upload_id)))
    return redirect(mine)


@require_POST
def copy(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    copied = copy_paper(viewer=request.viewer, paper=paper, library_id=parse_uuid(request.POST.get("library")))
    messages.success(request, f"This is the copy in “{copied.library.name}”.")
    return redirect(copied)


def _mine(request: ReaderRequest, upload_id: UUID) -> Upload:
    return get_object_or_404(Upload, pk=upload_id, user=request.user, library_id__in=request.viewer.library_ids)
