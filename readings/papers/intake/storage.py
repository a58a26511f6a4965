"""The bytes of PDFs and LaTeX sources, kept under their SHA-256 in Django's storage: a folder, or S3."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.core.files.storage import default_storage

from readings import latex
from readings.papers.models import LatexSource, Paper, PaperFile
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
    with _received(content, MAX_BYTES) as (path, sha256):
        try:
            pages = count_pages(path)
        except UnreadablePdf as error:
            raise Refused(str(error)) from error
        return Stored(sha256, _keep(path, PaperFile(sha256=sha256).storage_name), pages)


def store_source(content: IO[bytes], *, checked: bool) -> tuple[str, int]:
    """Returns the SHA-256 and the size. With `checked`, bytes that hold no LaTeX document are refused."""
    with _received(content, latex.MAX_BYTES) as (path, sha256):
        if checked or path.stat().st_size > latex.MAX_BYTES:
            try:
                latex.check_source(path)
            except latex.UnreadableSource as error:
                raise Refused(str(error)) from error
        return sha256, _keep(path, LatexSource(sha256=sha256).storage_name)


def file_for(paper: Paper, stored: Stored, version: int | None = None) -> PaperFile:
    file, _ = paper.files.get_or_create(sha256=stored.sha256, defaults={"size": stored.size, "pages": stored.pages})
    if version and not file.arxiv_version:
        file.arxiv_version = version
        file.save(update_fields=["arxiv_version"])
    return file


@contextmanager
def _received(content: IO[bytes], most_bytes: int) -> Iterator[tuple[Path, str]]:
    """A copy on this disk, and its SHA-256. The copy ends soon after the limit, for the caller to refuse."""
    with tempfile.TemporaryDirectory(prefix="threepass-") as folder:
        path = Path(folder, "incoming")
        digest = hashlib.sha256()
        with path.open("wb") as copy:
            while copy.tell() <= most_bytes and (chunk := content.read(CHUNK_BYTES)):
                digest.update(chunk)
                copy.write(chunk)
        yield path, digest.hexdigest()


def _keep(path: Path, name: str) -> int:
    with path.open("rb") as copy:
        default_storage.save(name, copy)
    return path.stat().st_size
