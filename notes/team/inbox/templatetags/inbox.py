from django import template

from notes.team.inbox.queries import unread_count
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def unread_notices(request: ReaderRequest) -> int:
    return unread_count(request.viewer)
