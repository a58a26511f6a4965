from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("dashboard.empty")
def offer_the_examples(request: ReaderRequest) -> str:
    return render_to_string("notes/exchange/examples/_offers.html", request=request)


@panel("header.menu", order=70)
def link_to_the_examples(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Examples</a>', reverse("examples:examples"))
