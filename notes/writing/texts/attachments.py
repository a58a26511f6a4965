"""Images and PDFs in texts."""

import hashlib
import io
from dataclasses import dataclass

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from notes.writing.texts.drawings import NotADrawing, inert
from notes.writing.texts.models import Attachment
from readings.site.refusals import Refused
from readings.teams.models import Scope

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 50_000_000
# A camera's JPEG with a second picture inside is an MPO.
EXTENSIONS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
PDF_HEADER_WITHIN = 1024  # bytes, as viewers allow


@dataclass(frozen=True)
class Checked:
    """What is stored of a file. It is `disarmed` if it is an SVG that lost scripts or outside addresses."""

    content: bytes
    extension: str
    disarmed: bool = False

    def describe(self, attachment: Attachment) -> None:
        attachment.sha256, attachment.size = hashlib.sha256(self.content).hexdigest(), len(self.content)
        attachment.extension = self.extension

    def store(self, attachment: Attachment) -> None:
        self.describe(attachment)
        default_storage.save(attachment.storage_name, ContentFile(self.content))


def attach_image(*, scope: Scope, content: bytes) -> Attachment:
    """The same file twice in one scope is one attachment."""
    store_image(attachment := Attachment(scope=scope), content)
    if same := scope.attachments.filter(sha256=attachment.sha256).first():
        return same
    attachment.save()
    return attachment


def attach_copy(*, scope: Scope, original: Attachment) -> Attachment:
    """For a text that was pasted from another reading or note. The two share their stored file."""
    if original.scope_id == scope.pk:
        return original
    same = {"sha256": original.sha256, "extension": original.extension, "size": original.size}
    return scope.attachments.filter(**same).first() or scope.attachments.create(**same)


def store_image(attachment: Attachment, content: bytes) -> None:
    """Keeps the bytes, and describes them on the attachment, which is not saved."""
    check(content).store(attachment)


def check(content: bytes) -> Checked:
    """The kind is told by the content, never by a name."""
    if len(content) > MOST_BYTES:
        raise Refused(f"This file is larger than the limit of {MOST_BYTES // 2**20} MB for an attachment.")
    if extension := _raster_extension(content):
        return Checked(content, extension)
    try:
        drawing, disarmed = inert(content, most_bytes=MOST_BYTES)
    except NotADrawing:
        if b"%PDF-" not in content[:PDF_HEADER_WITHIN]:
            raise Refused("This file is not a whole PNG, JPEG, GIF, WebP or SVG image, nor a PDF.") from None
        return Checked(content, "pdf")
    return Checked(drawing, "svg", disarmed)


def _raster_extension(content: bytes) -> str:
    too_many_pixels = Refused(f"This image has more than the limit of {MOST_PIXELS // 10**6} million pixels.")
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_many_pixels
            image.load()
            return EXTENSIONS[image.format or ""]
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        return ""
