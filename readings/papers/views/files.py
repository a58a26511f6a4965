from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from readings.papers.crops import stored_crop
from readings.papers.queries import get_exhibit, get_file
from readings.papers.serving import serve_stored
from readings.teams.access import ReaderRequest


@require_safe
def pdf(request: ReaderRequest, file_id: UUID) -> HttpResponseBase:
    file = get_file(request.viewer, file_id)
    response = serve_stored(request, file.storage_name, "application/pdf")
    name = slugify(file.paper.name, allow_unicode=True)[:80] or "paper"
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, f"{name}.pdf") or "inline"
    return response


@require_safe
def exhibit_image(request: ReaderRequest, exhibit_id: UUID) -> HttpResponseBase:
    name = stored_crop(get_exhibit(request.viewer, exhibit_id))
    if name is None:
        raise Http404("There is no picture of this figure or table.")
    response = serve_stored(request, name, "image/png")
    if "v" not in request.GET:  # Only that parameter ties the address to one box.
        response["Cache-Control"] = "private, no-cache"
    return response
