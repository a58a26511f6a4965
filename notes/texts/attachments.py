"""Images in texts."""

import hashlib
import io

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from PIL import Image

from notes.texts.models import Attachment
from readings.site.refusals import Refused
from readings.teams.models import Scope

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 50_000_000
# No SVG: it can hold scripts. A camera's JPEG with a second picture inside is an MPO.
EXTENSIONS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}


def attach_image(*, scope: Scope, content: bytes) -> Attachment:
    """The same image twice in one scope is one attachment."""
    attachment = scope.attachments.filter(sha256=hashlib.sha256(content).hexdigest()).first() or Attachment(scope=scope)
    store_image(attachment, content)
    attachment.save()
    return attachment


def store_image(attachment: Attachment, content: bytes) -> None:
    """Keeps the bytes, and describes them on the attachment, which is not saved."""
    if len(content) > MOST_BYTES:
        raise Refused(f"This image is larger than the limit of {MOST_BYTES // 2**20} MB.")
    attachment.sha256, attachment.size = hashlib.sha256(content).hexdigest(), len(content)
    attachment.extension = _extension(content)
    default_storage.save(attachment.storage_name, ContentFile(content))


def _extension(content: bytes) -> str:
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
        raise Refused("This file is not a whole PNG, JPEG, GIF or WebP image.") from None
