from django.template.loader import render_to_string
from django.utils.html import format_html

from notes.passes.pane.outline import sections_of
from notes.passes.pane.pane import Pane
from notes.passes.reading.worksheet import Worksheet
from readings.site.panels import panel
from readings.site.templatetags.pages import asset
from readings.teams.access import ReaderRequest


@panel("desk.pane")
def pane(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    if not worksheet.paper.file:
        return None
    pane = Pane(request.viewer, worksheet.reading, worksheet.paper.file, number)
    return render_to_string(
        "notes/passes/pane/pane.html", {"pane": pane, "worksheet": worksheet, "reading": worksheet.reading}, request
    )


@panel("dashboard.top", order=99)
def fetch_the_worker_early(request: ReaderRequest) -> str:
    """The viewer's largest file is then in the browser's cache by the time that a paper is opened."""
    return format_html('<link rel="prefetch" href="{}">', asset("built/pdfjs/pdf.worker.js"))


@panel("prompt.limitations", order=10)
def way_to_the_limitations(request: ReaderRequest, worksheet: Worksheet) -> str | None:
    file = worksheet.paper.file
    if not file or worksheet.paper.busy:
        return None
    section = next((section for section in sections_of(file) if section.role == "limitations"), None)
    return render_to_string("notes/passes/pane/_limitations.html", {"section": section})
