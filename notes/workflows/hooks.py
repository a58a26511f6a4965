from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.passes.sheet import Sheet
from notes.workflows.duplicates import duplicates_of
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("dashboard.empty")
def offer_the_examples(request: ReaderRequest) -> str:
    return render_to_string("workflows/_offers.html", request=request)


@panel("header.menu", order=70)
def link_to_the_examples(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Examples</a>', reverse("workflows:examples"))


@panel("paper.head", order=5)
def offer_a_merge(request: ReaderRequest, paper: Paper, sheet: Sheet | None) -> str | None:
    if not request.viewer.writes_in(paper.library_id) or not (others := duplicates_of(paper)):
        return None
    return format_html(
        '<p class="notice">This may be the same paper as “{}”. <a href="{}">Compare the two</a></p>',
        others[0].name,
        reverse("workflows:merge", args=[paper.pk]),
    )


@panel("paper.actions", order=80)
def merge_or_remove(request: ReaderRequest, paper: Paper, sheet: Sheet | None) -> str | None:
    if not request.viewer.writes_in(paper.library_id):
        return None
    return render_to_string("workflows/_actions.html", {"paper": paper, "sheet": sheet}, request)
