from typing import Any

from django.template.loader import render_to_string

from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("header.search")
def search_box(request: ReaderRequest) -> str | None:
    # The search page has a larger box of its own.
    if request.resolver_match and request.resolver_match.view_name == "search:search":
        return None
    return render_to_string("notes/library/search/_box.html", {"key": "/"})


@panel("desk.tools", order=90)
def search_at_the_desk(request: ReaderRequest, **subject: Any) -> str:
    return render_to_string("notes/library/search/_dialog.html")
