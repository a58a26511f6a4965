from django.urls import reverse
from django.utils.html import format_html

from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("dashboard.bulk", order=40)
def compare_the_ticked(request: ReaderRequest) -> str:
    return format_html('<button class="small" formaction="{}">Compare</button>', reverse("comparison:ticked"))


@panel("paper.actions", order=30)
def compare_with_others(request: ReaderRequest, paper: Paper, worksheet: object) -> str:
    return format_html('<a href="{}?paper={}">Compare with other papers</a>', reverse("comparison:compare"), paper.pk)
