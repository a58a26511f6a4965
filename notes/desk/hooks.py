from django.urls import reverse
from django.utils.html import format_html

from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("header.menu", order=80)
def trash_link(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Trash</a>', reverse("desk:trash"))
