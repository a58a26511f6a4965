"""Files in the data folder."""

import os
import tempfile
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

UNFINISHED = ".unfinished"


class Storage(FileSystemStorage):
    """A file appears whole or not at all, and replaces one of its name, as in S3.

    Names are digests of the content, so a file that a crash or a full disk cut short would pass for whole ever after.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, allow_overwrite=True)

    def _save(self, name: str, content: "File[bytes]") -> str:
        target, drafts = Path(self.path(name)), Path(self.path(UNFINISHED))
        for folder in (target.parent, drafts):
            folder.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=drafts)
        try:
            with os.fdopen(descriptor, "wb") as file:
                for chunk in content.chunks():
                    file.write(chunk.encode() if isinstance(chunk, str) else chunk)
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name
