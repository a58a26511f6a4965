from typing import Any
from weakref import WeakKeyDictionary

from django import template
from django.template.loader import render_to_string

from notes.library.references import queries
from notes.library.references.list_views import citing_context
from notes.library.references.models import Lookup, Pick
from notes.library.references.rows import Row
from notes.library.references.views import ON_THE_DASHBOARD, read_next_context, relations_context
from notes.passes.method.stages import WAITING_PASS
from notes.passes.reading.models import Stage
from notes.passes.reading.worksheet import Worksheet
from readings.citations.queries import references_of
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()

PROMPTS_WITH_PICKS = frozenset(Pick.Prompt.values)

# A page shows the picks of up to three prompts, which are loaded together.
_picks: WeakKeyDictionary[Worksheet, dict[str, list[Row]]] = WeakKeyDictionary()


@register.simple_tag
def reference_picker(worksheet: Worksheet, prompt: str) -> str:
    if prompt not in PROMPTS_WITH_PICKS:
        return ""
    return render_to_string(
        "notes/library/references/_picker.html", _picked(worksheet, prompt) | {"removable": worksheet.editable}
    )


def picked_references(worksheet: Worksheet, prompt: str) -> str:
    if prompt not in PROMPTS_WITH_PICKS or not (context := _picked(worksheet, prompt))["picked"]:
        return ""
    return render_to_string("notes/library/references/_picked.html", context)


@register.simple_tag
def awaited_background(worksheet: Worksheet, number: int = WAITING_PASS) -> str:
    if number != WAITING_PASS or worksheet.reading.stage != Stage.WAITING or not worksheet.mine:
        return ""
    return render_to_string("notes/library/references/_waiting.html", _picked(worksheet, Pick.Prompt.BACKGROUND))


@register.simple_tag
def records_for_a_reference(request: ReaderRequest, paper: Paper) -> str:
    """What a search found for a followed reference that had no identifier."""
    if paper.arxiv_id or paper.doi or paper.file_id or not request.viewer.writes_in(paper.library_id):
        return ""
    if paper.busy or not (lookup := Lookup.objects.filter(paper=paper).first()):
        return ""
    return render_to_string("notes/library/references/_lookup.html", {"paper": paper, "lookup": lookup}, request)


@register.simple_tag
def trail(request: ReaderRequest, worksheet: Worksheet) -> str:
    if not (trails := queries.trails_of(worksheet.reading)):
        return ""
    # The earlier steps belong to other readings, which may be private.
    way = queries.way_to(worksheet.reading, trails[0].source) if worksheet.mine else []
    context = {"worksheet": worksheet, "trails": trails, "way": way}
    return render_to_string("notes/library/references/_trail.html", context, request)


@register.simple_tag
def references_section(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str:
    cites = {row.id: row for row in reversed(queries.reference_rows(request.viewer, paper.pk, shelved_only=True))}
    context = citing_context(request, paper, 0) | {"cites": list(cites.values())[::-1]}
    context["has_references"] = bool(cites) or references_of(paper.pk).exists()
    context["read"] = bool(worksheet and worksheet.reading.passes_done)
    context |= relations_context(request, paper, worksheet.reading.pk if worksheet and worksheet.editable else None)
    return render_to_string("notes/library/references/_section.html", context, request)


@register.simple_tag
def read_next(request: ReaderRequest) -> str:
    return render_to_string("notes/library/references/_read_next.html", read_next_context(request, ON_THE_DASHBOARD))


def _picked(worksheet: Worksheet, prompt: str) -> dict[str, Any]:
    if worksheet not in _picks:
        _picks[worksheet] = queries.picks_of(worksheet.viewer, worksheet.reading)
    return {"worksheet": worksheet, "prompt": prompt, "picked": _picks[worksheet][prompt]}
