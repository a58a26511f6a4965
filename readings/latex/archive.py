"""The TeX files of a source, by their paths. They are only ever held in memory, so no path can lead outside."""

import gzip
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, cast

from readings.latex.model import MAX_BYTES, MAX_MEMBERS, MAX_TEX_BYTES, UnreadableSource
from readings.sources.decoding import decode
from readings.sources.errors import FinalError
from readings.sources.tar import HEAD_BYTES, is_tar

TEX_ENDINGS = (".tex", ".ltx", ".latex", ".sty", ".cls", ".def", ".inc", ".txi")
NOT_TEX = {b"%PDF-": "a PDF", b"%!PS": "PostScript", b"<!doctype html": "a web page", b"<html": "a web page"}
TOO_LARGE = f"This source is larger than the limit of {MAX_BYTES // 2**20} MB unpacked."
TOO_MUCH_TEX = f"This source has more than the limit of {MAX_TEX_BYTES // 2**20} MB of TeX."

Member = tuple[str, int, Callable[[], IO[bytes] | None]]


class Archive:
    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self._by_folded_name = {name.casefold(): name for name in files}
        self._texts: dict[str, str] = {}

    def find(self, name: str, folders: tuple[str, ...], ending: str = ".tex") -> str | None:
        """Letter case is ignored if need be, as on the systems where many sources are written."""
        paths = [posixpath.normpath(posixpath.join(folder, name + end)) for folder in folders for end in (ending, "")]
        exact = (path for path in paths if path in self.files)
        return next(exact, None) or next(filter(None, (self._by_folded_name.get(p.casefold()) for p in paths)), None)

    def text(self, name: str) -> str:
        if name not in self._texts:
            try:
                self._texts[name] = decode(self.files[name]).text
            except FinalError:  # for a zero byte, which TeX passes over
                self._texts[name] = decode(self.files[name].replace(b"\0", b"")).text
        return self._texts[name]


def open_archive(path: Path) -> Archive:
    """The bytes say what kind of file it is: arXiv's names and headers do not."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UnreadableSource(TOO_LARGE)
        with path.open("rb") as file:
            is_gzipped = file.read(2) == b"\x1f\x8b"
        with gzip.open(path) if is_gzipped else path.open("rb") as content:
            return Archive(_files_in(cast(IO[bytes], content)))
    except (EOFError, zlib.error, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, UnicodeError) as error:
        raise UnreadableSource("This source is damaged or incomplete, so it cannot be unpacked.") from error
    except (RuntimeError, ValueError) as error:  # as zipfile raises them
        raise UnreadableSource("This source is encrypted, or packed in a way that cannot be read.") from error
    except OSError as error:
        raise UnreadableSource(f"This source cannot be opened: {error.strerror or 'it is damaged'}.") from error


def _files_in(content: IO[bytes]) -> dict[str, bytes]:
    head = content.read(HEAD_BYTES)
    content.seek(0)
    if not head:
        raise UnreadableSource("This source is empty.")
    if is_tar(head):
        return _tex_among(_tar_members(content))
    if head.startswith(b"PK"):
        return _tex_among(_zip_members(content))
    for mark, kind in NOT_TEX.items():
        if head.lstrip().lower().startswith(mark.lower()):
            raise UnreadableSource(f"This file is {kind}, not a LaTeX source.")
    if len(single := content.read(MAX_TEX_BYTES + 1)) > MAX_TEX_BYTES:
        raise UnreadableSource(TOO_MUCH_TEX)
    return {"main.tex": single}


def _tar_members(content: IO[bytes]) -> Iterator[Member]:
    with tarfile.open(fileobj=content, mode="r:") as tar:
        for member in tar:
            yield member.name if member.isfile() else "", member.size, partial(tar.extractfile, member)


def _zip_members(content: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(content) as packed:
        for member in packed.infolist():
            yield member.filename.replace("\\", "/"), member.file_size, partial(packed.open, member)


def _tex_among(members: Iterator[Member]) -> dict[str, bytes]:
    files, unpacked, tex = {}, 0, 0
    for count, (name, size, open_member) in enumerate(members, 1):
        base = posixpath.basename(name)
        is_tex = (base.lower().endswith(TEX_ENDINGS) and not base.startswith("._")) or base.startswith("00README")
        unpacked, tex = unpacked + size, tex + size * is_tex
        if count > MAX_MEMBERS:
            raise UnreadableSource(f"This source has more than the limit of {MAX_MEMBERS:,} files.")
        if unpacked > MAX_BYTES or tex > MAX_TEX_BYTES:
            raise UnreadableSource(TOO_LARGE if unpacked > MAX_BYTES else TOO_MUCH_TEX)
        if is_tex and (member := open_member()):
            files[posixpath.normpath(name)] = member.read(size)
    return files
