from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from notes.team.inbox.actions import mark_read
from notes.team.inbox.queries import my_notices, recent_activity
from readings.teams.access import ReaderRequest
from readings.teams.standing import needs_no_library

PAGE_SIZE = 50


@require_safe
def inbox(request: ReaderRequest) -> HttpResponse:
    notices = my_notices(request.viewer).select_related("event__actor", "event__scope").order_by("-unread", "-pk")
    page = Paginator(notices, PAGE_SIZE).get_page(request.GET.get("page"))
    alone = not page and request.viewer.library.memberships.count() == 1
    return render(request, "notes/team/inbox/inbox.html", {"notices": page, "alone": alone})


@require_safe
def activity(request: ReaderRequest) -> HttpResponse:
    return render(request, "notes/team/inbox/activity.html", {"activity": recent_activity(request.viewer)})


@require_safe
def open_notice(request: ReaderRequest, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(my_notices(request.viewer).select_related("event"), pk=notice_id)
    notice.unread = False
    notice.save(update_fields=["unread"])
    return redirect(notice.event.url)


@needs_no_library
@require_POST
def read_all(request: ReaderRequest) -> HttpResponse:
    mark_read(user=request.user)
    return redirect("inbox:inbox")
