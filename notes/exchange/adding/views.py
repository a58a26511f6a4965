"""The one box that takes identifiers, links, words to search arXiv for, and files."""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import reswap, retarget, trigger_client_event

from notes.exchange.adding.actions import add_pasted, add_typed, add_upload
from notes.exchange.adding.forms import ByHandForm
from notes.exchange.imports.files import is_pdf
from notes.exchange.imports.models import Upload
from notes.exchange.imports.uploads import receive
from notes.passes.method.passes import GOALS
from notes.passes.reading.reading_list import Intent
from readings.papers.arxiv_search import Search, find_search, start_search
from readings.papers.intake.arrivals import Added
from readings.papers.queries import shelved_papers
from readings.papers.tags import parse_tags
from readings.site.refusals import Refused
from readings.sources.identifiers import Refusal
from readings.sources.record import web_address
from readings.teams.access import ReaderRequest


@dataclass
class Outcome:
    added: list[Added] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    # What stays in the box.
    left: str = ""
    searching: bool = False

    @property
    def by_hand(self) -> dict[str, str]:
        """What a paper made by hand can start from, and what it would stand in for in the box."""
        if len(self.refused) != 1:
            return {}
        refused = self.refused[0].text
        if refused != self.left:
            return {"title": PurePath(refused).stem}
        return {"link": web_address(refused), "instead": refused}


def box_context(**given: Any) -> dict[str, Any]:
    return {"goals": GOALS.values(), "goal": "know"} | given


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: ReaderRequest) -> HttpResponse:
    """Opened as a page, the box is filled from the address and waits for a click: the bookmarklet leads here."""
    if request.method != "POST":
        return render(request, "notes/exchange/adding/add.html", box_context(items=request.GET.get("items", "")))
    request.viewer.require_writer(request.viewer.library.pk)
    fields = request.POST
    outcome = _take(request, fields.get("hit") or fields.get("items", ""), request.FILES.getlist("files"))
    if "hit" in fields:
        return trigger_client_event(HttpResponse('<span class="chip good">Added</span>'), "papers:changed")
    return _answer(request, outcome)


@require_POST
def by_hand(request: ReaderRequest) -> HttpResponse:
    request.viewer.require_writer(request.viewer.library.pk)
    form = ByHandForm(request.POST)
    if not form.is_valid():
        problems = render(request, "notes/exchange/adding/_problems.html", {"form": form})
        return reswap(retarget(problems, "#by-hand-problems"), "innerHTML")
    added = add_typed(viewer=request.viewer, record=form.record, intent=_intent(request))
    return trigger_client_event(_answer(request, Outcome([added])), "paper:made", after="swap")


@require_safe
def hits(request: ReaderRequest) -> HttpResponse:
    words = request.GET.get("words", "")
    search = find_search(words)
    return (
        render(request, "notes/exchange/adding/_hits.html", _hits(request, words, search))
        if search.done
        else HttpResponse(status=204)
    )


def _intent(request: ReaderRequest) -> Intent:
    fields = request.POST
    return Intent(fields.get("goal", "know"), parse_tags(fields.get("tags", "")), fields.get("why", ""))


def _answer(request: ReaderRequest, outcome: Outcome) -> HttpResponse:
    """The box's script gets only the outcome, and goes onward unless the reader has typed something meanwhile."""
    context: dict[str, Any] = {"outcome": outcome, "onward": _onward(request, outcome)}
    if outcome.searching:
        context |= _hits(request, outcome.left, start_search(outcome.left))
    if not request.htmx:
        if context["onward"]:
            return redirect(context["onward"])
        kept = {name: request.POST[name] for name in ("goal", "tags", "why") if name in request.POST}
        return render(request, "notes/exchange/adding/add.html", box_context(items=outcome.left, **kept, **context))
    response = render(request, "notes/exchange/adding/_outcome.html", context)
    if outcome.added:
        trigger_client_event(response, "toast", {"value": _in_words(outcome.added)})
    return trigger_client_event(response, "papers:changed")


def _take(request: ReaderRequest, text: str, files: list[UploadedFile]) -> Outcome:
    viewer, intent, outcome = request.viewer, _intent(request), Outcome()
    if not (text.strip() or files):
        raise Refused("Paste an arXiv ID, a link or a DOI, type words to search arXiv, or choose a file.")
    outcome.added, outcome.refused = add_pasted(viewer=viewer, text=text, intent=intent)
    are_words = bool(text.strip()) and not (outcome.added or outcome.refused)
    outcome.left = text.strip() if are_words else "\n".join(refusal.text for refusal in outcome.refused)
    outcome.searching = are_words and not files
    for file in files:
        name, head = file.name or "", file.read(8)
        file.seek(0)
        try:
            if is_pdf(name, head):
                outcome.added.append(add_upload(viewer=viewer, content=file, name=name, intent=intent))
            else:
                outcome.uploads.append(receive(viewer=viewer, file=file))
        except Refused as refusal:
            outcome.refused.append(Refusal(name, str(refusal)))
    return outcome


def _onward(request: ReaderRequest, outcome: Outcome) -> str:
    """Where to go on to, unless the box has more to say."""
    if outcome.refused or outcome.left:
        return ""
    match outcome.added, outcome.uploads:
        case [], [upload]:
            return upload.get_absolute_url()
        case [added], [] if not added.new or "alone" in request.POST:
            return added.paper.get_absolute_url()
    return "/" if not outcome.uploads and (not request.htmx or "alone" in request.POST) else ""


def _hits(request: ReaderRequest, words: str, search: Search) -> dict[str, Any]:
    here = shelved_papers(request.viewer).filter(arxiv_id__in=[hit.arxiv_id for hit in search.hits])
    ids = dict(here.values_list("arxiv_id", "pk"))
    return {"words": words[:400], "search": search, "hits": [(hit, ids.get(hit.arxiv_id)) for hit in search.hits]}


def _in_words(added: list[Added]) -> str:
    new, known = sum(one.new for one in added), sum(not one.new for one in added)
    parts = [
        new and f"Added {new} paper{pluralize(new)}.",
        known and f"{known} {pluralize(known, 'was,were')} here already.",
    ]
    return " ".join(part for part in parts if part)
