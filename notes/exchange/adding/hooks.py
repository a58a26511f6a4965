from django.template.loader import render_to_string

from notes.passes.method.passes import GOALS
from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("dashboard.add")
def add_box(request: ReaderRequest) -> str:
    return render_to_string("notes/exchange/adding/_box.html", {"goals": GOALS.values(), "goal": "know"}, request)
