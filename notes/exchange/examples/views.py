from pathlib import Path
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from notes.exchange.adding.actions import add_upload
from notes.exchange.examples.worked.building import add_example, remove_example
from notes.passes.reading.queries import get_reading
from notes.passes.reading.reading_list import Intent
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest

PRACTICE_PAPER = Path(__file__).with_name("practice") / "practice.pdf"


@require_safe
def examples(request: ReaderRequest) -> HttpResponse:
    return render(request, "notes/exchange/examples/examples.html")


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
