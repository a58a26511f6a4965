"""A PDF's bytes, kept under their SHA-256 in Django's storage: a folder, or S3."""

import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.core.files.storage import default_storage

from readings.papers.models import Paper, PaperFile
from readings.pdf import UnreadablePdf, count_pages
from readings.pdf.child import MAX_BYTES
from readings.site.refusals import Refused

CHUNK_BYTES = 2**20


@dataclass(frozen=True)
class Stored:
    sha256: str
    size: int
    pages: int


def store_pdf(content: IO[bytes]) -> Stored:
    """Keep these bytes, if they open as a PDF. Call it outside a transaction: S3 can be slow."""
    with tempfile.TemporaryDirectory(prefix="threepass-") as folder:
        path = Path(folder, "incoming.pdf")
        digest = hashlib.sha256()
        with path.open("wb") as copy:
            while copy.tell() <= MAX_BYTES and (chunk := content.read(CHUNK_BYTES)):
                digest.update(chunk)
                copy.write(chunk)
        try:
            pages = count_pages(path)
        except UnreadablePdf as error:
            raise Refused(str(error)) from error
        stored = Stored(digest.hexdigest(), path.stat().st_size, pages)
        with path.open("rb") as copy:
            default_storage.save(PaperFile(sha256=stored.sha256).storage_name, copy)
    return stored


def file_for(paper: Paper, stored: Stored, version: int | None = None) -> PaperFile:
    file, _ = paper.files.get_or_create(sha256=stored.sha256, defaults={"size": stored.size, "pages": stored.pages})
    if version and not file.arxiv_version:
        file.arxiv_version = version
        file.save(update_fields=["arxiv_version"])
    return file
