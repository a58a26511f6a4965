"""Pictures of figures and tables, cut from the PDF when first asked for and then kept in the storage."""

import io

from django.core.files.storage import default_storage

from readings import pdf
from readings.papers.models import Exhibit, PaperFile
from readings.papers.stored_files import on_disk
from readings.site.locks import holding

WIDTH = 1400
AT_ONCE = 16


def stored_crop(exhibit: Exhibit) -> str | None:
    """The PNG's name in the storage; None if the exhibit has no box, or its page cannot be drawn."""
    if not (exhibit.file_id and exhibit.page and exhibit.box):
        return None
    file = PaperFile.objects.only("sha256").get(pk=exhibit.file_id)
    name = crop_name(file, exhibit)
    if default_storage.exists(name):
        return name
    # A gallery asks for all its pictures together: the first request draws them, in one child process.
    with holding(f"crops-{file.sha256[0]}"):
        if default_storage.exists(name):
            return name
        neighbours = file.exhibits.filter(hidden=False, page__gte=exhibit.page).exclude(pk=exhibit.pk)[: AT_ONCE - 1]
        missing = [other for other in neighbours if other.box and not default_storage.exists(crop_name(file, other))]
        drawn = _draw(file, [exhibit, *missing]) or (bool(missing) and _draw(file, [exhibit]))
    return name if drawn else None


def crop_png(exhibit: Exhibit) -> bytes | None:
    if not (name := stored_crop(exhibit)):
        return None
    with default_storage.open(name) as stored:
        return bytes(stored.read())


def _draw(file: PaperFile, exhibits: list[Exhibit]) -> bool:
    places = [(exhibit.page or 1, tuple(exhibit.box or ()), file.turn_of(exhibit)) for exhibit in exhibits]
    try:
        with on_disk(file) as path:
            pictures = pdf.crops(path, places, WIDTH)
    except (pdf.UnreadablePdf, FileNotFoundError):
        return False
    for exhibit, picture in zip(exhibits, pictures, strict=True):
        default_storage.save(crop_name(file, exhibit), io.BytesIO(picture))
    return True


def crop_name(file: PaperFile, exhibit: Exhibit) -> str:
    edges = "-".join(f"{edge:.4f}" for edge in exhibit.box or ())
    return f"crops/{file.sha256[:2]}/{file.sha256}/{exhibit.page}-{edges}.png"
