"""One table beside the paper: its grid, and what its numbers say."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.template.loader import render_to_string

from notes.evidence.results.display import table_html
from notes.evidence.results.editor import editor_state
from notes.evidence.results.export import FORMATS
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.plots import plot_of
from notes.evidence.results.queries import names_in_use
from notes.evidence.tables.model import MAX_CELL, MAX_COLUMNS, MAX_ROWS
from notes.passes.method.spread import SpreadKind
from readings.teams.access import ReaderRequest

LIMITS = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "characters": MAX_CELL}


def panel_html(request: ReaderRequest, table: ResultsTable) -> str:
    context = weighed_context(request, table) | {"reading": table.reading, "formats": FORMATS}
    if table.exhibit_id:
        picked = table.reading.checklists.filter(exhibit_id=table.exhibit_id, picked=True)
        context["checklist"] = picked.values_list("pk", flat=True).first()
    if not context["editable"]:
        return render_to_string("notes/evidence/results/read.html", context | {"html": table_html(table)}, request)
    metrics, datasets = names_in_use(request.viewer, table.reading.library_id)
    context |= {
        "state": json.dumps(editor_state(table), cls=DjangoJSONEncoder),
        "limits": LIMITS,
        "metrics": metrics,
        "datasets": datasets,
    }
    return render_to_string("notes/evidence/results/edit.html", context | {"spread_kinds": list(SpreadKind)}, request)


def weighed_context(request: ReaderRequest, table: ResultsTable) -> dict[str, object]:
    editable = not table.trashed_at and request.viewer.may_edit(table.reading.scope)
    return {"table": table, "editable": editable, "plot": plot_of(table.outcome, request.GET.get("metric"))}
