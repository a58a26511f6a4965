"""The pages behind the header's "Team" link. Later rooms add theirs."""

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from readings.site.panels import panel
from readings.teams.access import ReaderRequest


def add_tab(label: str, route: str, *, order: int) -> None:
    @panel("team.tabs", order)
    def tab(request: ReaderRequest) -> str:
        url = reverse(route)
        current = SafeString(' aria-current="page"') if request.path == url else ""
        return format_html('<a href="{}"{}>{}</a>', url, current, label)
