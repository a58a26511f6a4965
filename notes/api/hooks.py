from django.template.loader import render_to_string

from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("account.sections")
def tokens(request: ReaderRequest) -> str:
    return render_to_string("api/_tokens.html", {"tokens": request.user.tokens.all()}, request)
