from django import template
from django.template.loader import render_to_string

from readings.site.signals import gather_html
from readings.teams import signals
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def library_switcher(request: ReaderRequest) -> str:
    viewer = request.viewer
    others = [membership.library for membership in viewer.memberships.values() if membership != viewer.membership]
    return render_to_string("readings/teams/_switcher.html", {"viewer": viewer, "others": others}, request)


@register.simple_tag
def further_account_sections(request: ReaderRequest) -> str:
    return gather_html(signals.account_shown, request=request)
