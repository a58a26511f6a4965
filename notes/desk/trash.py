from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from notes.passes.reading.models import Reading
from readings.teams.access import ReaderRequest


@require_safe
def trash(request: ReaderRequest) -> HttpResponse:
    mine = Reading.objects.filter(reader=request.user, library=request.viewer.library).select_related("scope")
    return render(request, "notes/desk/trash.html", {"readings": mine.exclude(scope__trashed_at=None)})
