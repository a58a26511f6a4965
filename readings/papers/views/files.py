from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from readings.papers import actions, doubts
from readings.papers.crops import stored_crop
from readings.papers.queries import get_exhibit, get_file, get_paper, with_source
from readings.papers.stored_files import serve_stored
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest


@require_safe
def pdf(request: ReaderRequest, file_id: UUID) -> HttpResponseBase:
    file = get_file(request.viewer, file_id)
    response = serve_stored(request, file.storage_name, "application/pdf")
    name = slugify(file.paper.name, allow_unicode=True)[:80] or "paper"
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, f"{name}.pdf") or "inline"
    return response


@require_safe
def exhibit_image(request: ReaderRequest, exhibit_id: UUID) -> HttpResponseBase:
    name = stored_crop(get_exhibit(request.viewer, exhibit_id))
    if name is None:
        raise Http404("There is no picture of this figure or table.")
    response = serve_stored(request, name, "image/png")
    if "v" not in request.GET:  # Only that parameter ties the address to one box.
        response["Cache-Control"] = "private, no-cache"
    return response


@require_safe
def versions(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    files = with_source().filter(paper=paper, doubt="").defer("extraction", "corrections").order_by("-added_at")
    context = {"paper": paper, "files": files, "writes": request.viewer.writes_in(paper.library_id)}
    return render(request, "readings/papers/versions.html", context | {"checked": "checked" in request.GET})


@require_POST
def upload(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if "pdf" not in request.FILES:
        raise Refused("Choose a PDF to upload.")
    actions.attach_pdf(paper=paper, content=request.FILES.getlist("pdf")[0])
    return back(request)


@require_POST
def answer(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    """What an uploaded PDF that looks like another paper is."""
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    try:
        file_id = UUID(request.POST.get("file", ""))
    except ValueError:
        raise Refused("Say which PDF you mean.") from None
    match request.POST.get("answer"):
        case "own":
            return redirect(doubts.add_as_own_paper(paper=paper, file_id=file_id, by=request.user))
        case "here":
            doubts.use_here(paper=paper, file_id=file_id)
        case "drop":
            doubts.drop(paper=paper, file_id=file_id)
            messages.success(request, "The PDF was dropped.")
        case _:
            raise Refused("Say whether to use the PDF here, add it as a paper of its own, or drop it.")
    return back(request)


@require_POST
def check_version(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    actions.check_for_newer_version(paper=paper)
    return redirect(reverse("papers:versions", args=[paper.pk], query={"checked": 1}))


@require_POST
def choose(request: ReaderRequest, file_id: UUID) -> HttpResponse:
    file = get_file(request.viewer, file_id)
    request.viewer.require_writer(file.paper.library_id)
    actions.choose_file(file=file)
    return redirect("papers:versions", file.paper_id)
