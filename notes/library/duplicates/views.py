from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from notes.library.duplicates import finding
from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from notes.library.references.queries import papers_named
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.site.inputs import parse_uuid
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest


@require_safe
def likely_duplicates(request: ReaderRequest) -> HttpResponse:
    pairs = finding.duplicates_in(request.viewer.library.pk)
    return render(
        request, "notes/library/duplicates/duplicates.html", {"pairs": pairs, "writes": request.viewer.writes_here}
    )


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
        others = finding.duplicates_of(paper)
    context = {"paper": paper, "pairs": [(paper, other) for other in others], "words": words, "writes": True}
    return render(request, "notes/library/duplicates/duplicates.html", context)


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
    finding.keep_apart(one=paper, other=other)
    return back(request)


def _other(request: ReaderRequest, paper: Paper) -> Paper:
    other = get_paper(request.viewer, parse_uuid(request.POST.get("other")))
    if other.library_id != paper.library_id:
        raise Http404
    return other
