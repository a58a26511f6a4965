from pathlib import Path
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from notes.following.queries import papers_named
from notes.passes.queries import get_reading
from notes.workflows import duplicates
from notes.workflows.adding import Intent, add_upload
from notes.workflows.example.building import add_example, remove_example
from notes.workflows.models import Merge
from notes.workflows.undoing import undo_merge
from readings.papers.merging import merge_papers
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.site.inputs import parse_uuid
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest

PRACTICE_PAPER = Path(__file__).with_name("practice") / "practice.pdf"


@require_safe
def examples(request: ReaderRequest) -> HttpResponse:
    return render(request, "workflows/examples.html")


@require_POST
def worked_example(request: ReaderRequest) -> HttpResponse:
    return redirect(add_example(viewer=request.viewer))


@require_POST
def remove_worked_example(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    if not reading.is_example:
        raise Refused("This reading is your own, not the example.")
    remove_example(reading=reading)
    messages.success(request, "The example is in the trash.")
    return redirect("/")


@require_POST
def practice(request: ReaderRequest) -> HttpResponse:
    with PRACTICE_PAPER.open("rb") as content:
        added = add_upload(viewer=request.viewer, content=content, name="Practice paper", intent=Intent("build"))
    return redirect("desk:read", added.paper.pk)


@require_safe
def likely_duplicates(request: ReaderRequest) -> HttpResponse:
    pairs = duplicates.duplicates_in(request.viewer.library.pk)
    return render(request, "workflows/duplicates.html", {"pairs": pairs, "writes": request.viewer.writes_here})


@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    """The paper in the address is the one that is kept."""
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if request.method == "POST":
        if (other := _other(request, paper)) == paper and parse_uuid(request.POST["other"]) != paper_id:
            return redirect(paper)  # They are one already.
        return redirect(merge_papers(kept=paper, merged=other, by=request.user))
    if words := request.GET.get("q", ""):
        named = [row.paper_id for row in papers_named(request.viewer.within(paper.library_id), words)]
        others = list(Paper.objects.filter(pk__in=named).exclude(pk=paper.pk))
    else:
        others = duplicates.duplicates_of(paper)
    context = {"paper": paper, "pairs": [(paper, other) for other in others], "words": words, "writes": True}
    return render(request, "workflows/duplicates.html", context)


@require_POST
def undo(request: ReaderRequest, paper_id: UUID, merge_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    undone = get_object_or_404(Merge.objects.defer("changes"), pk=merge_id, kept_id=paper_id)
    undo_merge(merge=undone)
    if undone.undone and undone.merged and undone.merged.merged_into_id:
        raise Refused("That merge was undone already, and the paper has been merged again since.")
    if undone.choice or not undone.merged:
        messages.success(request, "The reference is a bare record again.")
        return redirect(undone.merged or paper)
    messages.success(request, f"“{undone.merged.name}” is a paper of its own again.")
    return redirect(paper)


@require_POST
def keep_apart(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if (other := _other(request, paper)) == paper:
        raise Refused("These two have been merged. Undo that on the paper’s page.")
    duplicates.keep_apart(one=paper, other=other)
    return back(request)


def _other(request: ReaderRequest, paper: Paper) -> Paper:
    other = get_paper(request.viewer, parse_uuid(request.POST.get("other")))
    if other.library_id != paper.library_id:
        raise Http404
    return other
