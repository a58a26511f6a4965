from django import template
from django.template.loader import render_to_string

from notes.exchange.adding.views import box_context
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def add_box(request: ReaderRequest) -> str:
    return render_to_string("notes/exchange/adding/_box.html", box_context(), request)
