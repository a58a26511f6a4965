from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.library.references import queries
from notes.library.references.actions import WAITING_PASS
from notes.library.references.models import Lookup, Pick
from notes.library.references.references import citing_context
from notes.library.references.rows import Row
from notes.library.references.views import ON_THE_DASHBOARD, read_next_context, relations_context
from notes.passes.reading.models import Stage
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest

# A page shows the picks of up to three prompts, which are loaded together.
_picks: WeakKeyDictionary[Worksheet, dict[str, list[Row]]] = WeakKeyDictionary()


def _picked(worksheet: Worksheet, prompt: str) -> dict[str, Any]:
    if worksheet not in _picks:
        _picks[worksheet] = queries.picks_of(worksheet.viewer, worksheet.reading)
    return {"worksheet": worksheet, "prompt": prompt, "picked": _picks[worksheet][prompt]}


def picker(request: ReaderRequest, worksheet: Worksheet, prompt: str) -> str:
    return render_to_string(
        "notes/library/references/_picker.html", _picked(worksheet, prompt) | {"removable": worksheet.editable}
    )


def picks_in_the_entry(request: ReaderRequest, worksheet: Worksheet, prompt: str) -> str | None:
    context = _picked(worksheet, prompt)
    return render_to_string("notes/library/references/_picked.html", context) if context["picked"] else None


for key in Pick.Prompt.values:
    panel(f"prompt.{key}")(partial(picker, prompt=key))
    panel(f"entry.{key}")(partial(picks_in_the_entry, prompt=key))


@panel("decision")
def what_it_waits_for(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    if number != WAITING_PASS or worksheet.reading.stage != Stage.WAITING or not worksheet.mine:
        return None
    return render_to_string("notes/library/references/_waiting.html", _picked(worksheet, Pick.Prompt.BACKGROUND))


@panel("paper.head", order=30)
def waiting_notice(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    return what_it_waits_for(request, worksheet, WAITING_PASS) if worksheet else None


@panel("viewer.skim")
def references_in_the_skim_view(request: ReaderRequest, worksheet: Worksheet) -> str:
    return render_to_string("notes/library/references/_skim.html", {"paper": worksheet.paper})


@panel("desk.tools")
def citations_in_the_pdf(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    url = reverse("references:citation", args=[worksheet.reading.pk])
    return (
        format_html('<span hidden data-module="citations" data-url="{}"></span>', url) if worksheet.editable else None
    )


@panel("paper.head", order=10)
def candidates(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if paper.arxiv_id or paper.doi or paper.file_id or not request.viewer.writes_in(paper.library_id):
        return None
    if paper.busy or not (lookup := Lookup.objects.filter(paper=paper).first()):
        return None
    return render_to_string("notes/library/references/_lookup.html", {"paper": paper, "lookup": lookup}, request)


@panel("paper.head", order=20)
def trail(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if worksheet is None or not (trails := queries.trails_of(worksheet.reading)):
        return None
    # The earlier steps belong to other readings, which may be private.
    way = queries.way_to(worksheet.reading, trails[0].source) if worksheet.mine else []
    return render_to_string(
        "notes/library/references/_trail.html", {"worksheet": worksheet, "trails": trails, "way": way}, request
    )


@panel("paper.sections", order=60)
def references_section(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str:
    cites = {row.id: row for row in reversed(queries.reference_rows(request.viewer, paper.pk, shelved_only=True))}
    context = citing_context(request, paper, 0) | {"cites": list(cites.values())[::-1]}
    context |= relations_context(request, paper, worksheet.reading.pk if worksheet and worksheet.editable else None)
    return render_to_string("notes/library/references/_section.html", context, request)


@panel("dashboard.aside", order=10)
def read_next(request: ReaderRequest) -> str | None:
    if not request.viewer.writes_here:
        return None
    return render_to_string("notes/library/references/_read_next.html", read_next_context(request, ON_THE_DASHBOARD))
