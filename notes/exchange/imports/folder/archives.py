"""A ZIP archive as a tree, within the limits. No more of a member is ever unpacked than the size that it declares."""

import bz2
import copy
import io
import lzma
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from notes.exchange.imports.folder.archive_names import read_names
from notes.exchange.imports.folder.trees import CHUNK_BYTES, Member, Tree, tidy_path
from notes.writing.markup.rendering import storable
from readings.site.refusals import Refused

MOST_BYTES = 2 * 2**30
MOST_MEMBERS = 50_000
MOST_DEPTH = 64
MOST_LISTING_BYTES = 32 * 2**20
SAMPLE_BYTES = 2**20
SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second starts an empty archive
_MEMBER_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED = 0x1
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, ValueError, NotImplementedError)


class _Guarded(io.BufferedReader):
    """zipfile reads the list of members in one piece, and then makes an object of each, be there millions."""

    is_listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.is_listing or size is None or size < 0:
            return super().read(size)
        listing = super().read(min(size, MOST_LISTING_BYTES + 1))
        if listing.count(_MEMBER_SIGNATURE) > MOST_MEMBERS:
            raise Refused(f"This archive has more than the limit of {MOST_MEMBERS:,} files and folders.")
        if len(listing) > MOST_LISTING_BYTES:
            raise Refused(f"The names in this archive take more than the limit of {MOST_LISTING_BYTES // 2**20} MB.")
        return listing


@contextmanager
def archive_tree(file: Path, name: str) -> Iterator[Tree]:
    with _Guarded(io.FileIO(file)) as guarded:
        try:
            archive = zipfile.ZipFile(guarded)
        except (*_DAMAGE, OSError) as error:
            raise Refused("This ZIP archive is damaged or cut short. Pack the folder again.") from error
        guarded.is_listing = False
        with archive:
            _check_limits(archive.infolist())
            yield _tree(archive, name)


def _check_limits(infos: list[zipfile.ZipInfo]) -> None:
    if sum(info.file_size for info in infos) > MOST_BYTES:
        raise Refused(f"Unpacked, this archive is larger than the limit of {MOST_BYTES // 2**30} GB.")
    if any(info.filename.count("/") + info.filename.count("\\") > MOST_DEPTH for info in infos):
        raise Refused(f"This archive nests folders deeper than the limit of {MOST_DEPTH}.")
    if any(info.flag_bits & _ENCRYPTED for info in infos):
        raise Refused("This archive has a password. Pack the folder again without one.")


def _tree(archive: zipfile.ZipFile, name: str) -> Tree:
    tree, infos = Tree(name.removesuffix(".zip")), archive.infolist()
    names, remarks = read_names(infos, partial(_notes_in, archive))
    tree.remarks += map(storable, remarks)
    for info, written in zip(infos, names, strict=True):
        path = tidy_path(written.replace("\\", "/"))
        if tree.hides(path) or written.endswith(("/", "\\")) or not path.name:
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            tree.leave_out(path, "This is no file of this archive, but a link to somewhere else.")
        else:
            tree.add(Member(path, info.filename, info.file_size, partial(_chunks, archive, info)))
    return tree


def _notes_in(archive: zipfile.ZipFile) -> Iterator[bytes]:
    """A sample of them."""
    left = SAMPLE_BYTES
    for info in archive.infolist():
        if info.filename.lower().endswith(".md") and info.file_size <= left:
            left -= info.file_size
            with suppress(Refused):  # Reading it as a note will name it.
                yield b"".join(_chunks(archive, info))


def _chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    if info.compress_type not in _METHODS:
        raise Refused("This file is packed by a method that threepass cannot unpack. Pack it with Deflate.")
    left, checksum = info.file_size, 0
    damaged = Refused("This file is damaged in the archive.")
    try:
        with _unpacking(archive, info) as content:
            while left and (chunk := content.read(min(left, CHUNK_BYTES))):
                left, checksum = left - len(chunk), zlib.crc32(chunk, checksum)
                yield chunk
    except (*_DAMAGE, OSError) as error:
        raise damaged from error
    if left or checksum != info.CRC:
        raise damaged


def _unpacking(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes] | io.BufferedIOBase:
    """zipfile bounds only what Deflate gives. It unpacks all that a read of bzip2 or LZMA holds, be it gigabytes."""
    if info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(info)
    as_stored = copy.copy(info)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, info.compress_size
    del as_stored.CRC  # It is that of the unpacked bytes.
    packed = archive.open(as_stored)
    if info.compress_type == zipfile.ZIP_BZIP2:
        return bz2.BZ2File(packed)
    # The header of the ZIP specification's section 5.8.8.
    settings, window = struct.unpack("<4xBI", packed.read(9))
    options = {"lc": settings % 9, "lp": settings // 9 % 5, "pb": settings // 45}
    window = max(4096, min(window, info.file_size))
    filters = [{"id": lzma.FILTER_LZMA1, "dict_size": window, **options}]
    return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=filters)
