from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from notes.library.scores import actions, queries
from notes.library.scores.forms import AnswerForm
from notes.library.scores.joining import Board, join
from notes.library.scores.models import LONGEST_NAME
from notes.library.scores.questions import questions_on
from readings.site.refusals import Refused, back
from readings.sources.record import printable
from readings.teams.access import ReaderRequest

MEASURES_ON_A_PAGE = 50
METHODS_ON_A_PAGE = 100


@require_safe
def index(request: ReaderRequest) -> HttpResponse:
    viewer, words = request.viewer, printable(request.GET.get("q", ""))
    answers = queries.answers_in(queries.pairings_of(viewer))
    tallies = queries.tallies(viewer, answers, words)
    page = Paginator(tallies, MEASURES_ON_A_PAGE).get_page(request.GET.get("page"))
    papers = dict(page.object_list)
    boards = {
        answers.measures.leader(each.first.key): each
        for each in join(queries.samples(viewer, answers, papers), answers)
    }
    rows = [(boards[key], count) for key, count in papers.items() if key in boards]
    return render(request, "notes/library/scores/index.html", {"rows": rows, "page": page, "words": words})


@require_safe
def board(request: ReaderRequest) -> HttpResponse:
    viewer, pairings = request.viewer, queries.pairings_of(request.viewer)
    answers = queries.answers_in(pairings)
    keys = answers.measures.group(printable(request.GET.get("measure", "")))
    series, left_out = queries.series_under(viewer, keys)
    if not series:
        return render(request, "notes/library/scores/gone.html")
    found = Board(series, answers)
    context = {
        "board": found,
        "left_out": left_out,
        "page": Paginator(found.methods, METHODS_ON_A_PAGE).get_page(request.GET.get("page")),
        "disputed": sum(method.disputed for method in found.methods),
        "unchecked": not all(each.origin.is_checked for each in series),
        "attempts": queries.attempts_on(viewer, found),
        "answered": queries.pairings_on([found], pairings),
    }
    if viewer.writes_here:
        context["question"] = next(questions_on(found, queries.series_near(viewer, found)), None)
    return render(request, "notes/library/scores/board.html", context)


@require_POST
def answer(request: ReaderRequest) -> HttpResponse:
    request.viewer.require_writer(request.viewer.library.pk)
    if not (form := AnswerForm(request.POST)).is_valid():
        raise Refused("That answer is not to a question that was asked. Load the page again.")
    given = form.cleaned_data
    names = {given[side]: given[f"{side}_name"][:LONGEST_NAME] for side in ("one", "other")}
    actions.answer(viewer=request.viewer, kind=given["kind"], names=names, same=given["same"])
    return back(request, reverse("scores:index"))
