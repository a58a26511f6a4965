"""A box of a PDF's page as a picture. It is an attachment of the reading or note that it was clipped into."""

import io
from uuid import UUID

from django.core.files.storage import default_storage
from PIL import Image

from notes.passes.highlights.places import PageBox
from notes.writing.texts.attachments import store_image
from notes.writing.texts.models import Attachment
from readings import pdf
from readings.papers.models import PaperFile
from readings.papers.stored_files import on_disk
from readings.site.refusals import Refused
from readings.teams.models import Scope

# Pixels for each CSS pixel of its width: sharp on a phone, and about 350 dots an inch in print.
SHARPNESS = 3
TURNS = (0, 90, 180, 270)
# Type and plots stay far below this. A photograph or a scan does not, and could pass the limit for an attachment.
MOST_BYTES_AS_PNG = 3 * 2**20
JPEG_QUALITY = 85


def clip(
    *, scope: Scope, attachment_id: UUID, file: PaperFile, place: PageBox, width: int, turn: int = 0
) -> Attachment:
    """`width` is the box's in CSS pixels, before the picture is turned clockwise by `turn` degrees.

    The pane names the attachment's ID itself, since the text shows it before the server has answered.
    """
    if not (attachment := Attachment.objects.filter(pk=attachment_id).first()):
        store_image(drawn := Attachment(), _picture(file, place, width, turn))
        stored = {name: getattr(drawn, name) for name in ("sha256", "extension", "size")}
        attachment, _ = Attachment.objects.get_or_create(pk=attachment_id, defaults={"scope": scope, **stored})
    if attachment.scope_id != scope.pk:
        raise Refused("That clip cannot be saved here. Drag the box again.")
    return attachment


def _picture(file: PaperFile, place: PageBox, width: int, turn: int) -> bytes:
    failure = f"The clip of page {place.page} could not be drawn."
    if not default_storage.exists(file.storage_name):
        raise Refused(f"{failure} The PDF is missing from the server’s storage.")
    try:
        with on_disk(file) as path:
            png = pdf.crop(path, place.page, place.box, SHARPNESS * width)
    except pdf.UnreadablePdf as error:
        raise Refused(f"{failure} {error}") from error
    is_photograph = len(png) > MOST_BYTES_AS_PNG
    if not (turn or is_photograph):
        return png
    upright = Image.open(io.BytesIO(png)).convert("RGB").rotate(-turn, expand=True)
    upright.save(saved := io.BytesIO(), "JPEG" if is_photograph else "PNG", quality=JPEG_QUALITY)
    return saved.getvalue()
