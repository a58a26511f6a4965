from typing import Any

from django import template

from notes.desk.decisions import bar_context
from notes.passes.reading.worksheet import Worksheet
from readings.teams.access import ReaderRequest

register = template.Library()


@register.inclusion_tag("notes/desk/_decision.html")
def decision_bar(request: ReaderRequest, worksheet: Worksheet, number: int) -> dict[str, Any]:
    return bar_context(request, worksheet, number)
