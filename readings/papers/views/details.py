from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from readings.papers import actions
from readings.papers.corrections import correct_details
from readings.papers.forms import DetailsForm
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.papers.tags import tag_papers, untag_papers
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if request.method != "POST" and paper.pk != paper_id:
        return redirect("papers:edit", paper.pk)
    form = DetailsForm(request.POST or None, paper=paper)
    if form.is_valid():
        added, removed = form.tag_changes
        try:
            _refuse_if_merged(paper, paper_id)
            with transaction.atomic():
                correct_details(paper=paper, changes=form.changes)
                untag_papers(papers=[paper], names=removed)
                tag_papers(papers=[paper], names=added)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(paper)
    return render(
        request, "readings/papers/edit.html", {"paper": paper, "form": form}, status=422 if form.errors else 200
    )


@require_safe
def progress(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    """Asked every second by a page that shows a busy paper."""
    paper = get_paper(request.viewer, paper_id)
    return HttpResponse(status=204) if request.GET.get("seen") == paper.progress else HttpResponseClientRefresh()


@require_POST
def retry(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    actions.try_again(paper=get_paper(request.viewer, paper_id, to_edit=True))
    return back(request)


@require_POST
def dismiss(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    actions.dismiss_problem(paper=get_paper(request.viewer, paper_id, to_edit=True))
    return back(request)


@require_POST
def trash(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    _refuse_if_merged(paper, paper_id)
    actions.set_trashed(paper=paper, trashed=True)
    messages.success(request, f"“{paper.name}” is in the trash. Every reading of it is kept.")
    return redirect("/")


@require_POST
def restore(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    actions.set_trashed(paper=paper, trashed=False)
    messages.success(request, f"“{paper.name}” is back in the library.")
    return back(request)


def _refuse_if_merged(paper: Paper, asked_for: UUID) -> None:
    if paper.pk != asked_for:
        raise Refused(f"This paper has meanwhile been merged into “{paper.name}”, which is left as it is.")
