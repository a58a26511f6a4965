from typing import Any
from uuid import UUID

from csp.constants import NONCE, NONE, SELF
from csp.decorators import csp
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from notes.writing.cells.actions import save_output
from notes.writing.cells.chart import draw
from notes.writing.cells.outputs import read_output
from notes.writing.texts.models import Text
from notes.writing.texts.slots import describe
from readings.site.inputs import parse_count
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest

# `sandbox` gives the frame an origin of its own, so no cookies, storage or page. No source names a host, not even
# ours, so nothing can be asked of any network.
SANDBOX_POLICY: dict[str, Any] = {
    "sandbox": ["allow-scripts"],
    "default-src": [NONE],
    "script-src": [NONCE, "blob:", "'wasm-unsafe-eval'"],
    "worker-src": ["data:"],
    "form-action": [NONE],
    "base-uri": [NONE],
    "frame-ancestors": [SELF],
}


@require_safe
@xframe_options_sameorigin
@csp(SANDBOX_POLICY)
def sandbox(request: HttpRequest) -> HttpResponse:
    return render(request, "notes/writing/cells/sandbox.html")


@require_POST
def chart(request: ReaderRequest) -> HttpResponse:
    """Stores nothing, so it also serves someone who runs a teammate's cell."""
    pictures = map(draw, read_output(request.POST.get("output", "")).charts)
    return render(request, "notes/writing/cells/_charts.html", {"pictures": pictures})


@require_POST
def save(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    text = get_object_or_404(Text, scope=request.viewer.get_scope(scope_id, to_edit=True), slot=slot)
    output = read_output(request.POST.get("output", ""))
    index, code = parse_count(request.POST.get("index")), request.POST.get("code", "")
    base = request.POST.get("base", "")
    if base and not describe(text.scope, base):
        raise Refused("The text that this cell drew on is not known, so its output was not saved.")
    saving = save_output(text=text, index=index, code=code, output=output, base=base)
    # All of them, since the others may have turned stale.
    saved = [
        {"code": cell.code, "html": render_to_string("notes/writing/cells/_saved.html", {"cell": cell})}
        for cell in saving.cells
    ]
    return JsonResponse({"cells": saved, "replaced": saving.replaced})
