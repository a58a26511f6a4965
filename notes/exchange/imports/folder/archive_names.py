"""The names in a ZIP archive. `zip` and Finder write UTF-8 without saying so, and Windows its region's code page."""

import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import PureWindowsPath
from urllib.parse import unquote
from zipfile import ZipInfo

from readings.sources.decoding import decode
from readings.sources.errors import FinalError
from readings.sources.folding import fold_case

# Where the notes speak for none, the first is taken.
CODE_PAGES = {
    "cp850": "Western European",
    "cp437": "American",
    "cp1252": "Western European",
    "cp852": "Central European",
    "cp857": "Turkish",
    "cp775": "Baltic",
    "cp866": "Cyrillic",
    "cp737": "Greek",
    "cp862": "Hebrew",
    "cp720": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp936": "Simplified Chinese",
    "cp949": "Korean",
    "cp950": "Traditional Chinese",
}
MOST_COMPARED = 100
_SAYS_UTF8 = 0x800
_UNICODE_PATH = 0x7075
_WINDOWS = 0


def read_names(infos: Sequence[ZipInfo], notes: Callable[[], Iterable[bytes]]) -> tuple[list[str], list[str]]:
    """Each member's name, and a remark if their code page is a guess. The archive's `notes` are the evidence for it."""
    names = {info: _declared(info) for info in infos}
    raw = {info: _bytes(info) for info, name in names.items() if name is None}
    legacy = {info for info, name in raw.items() if not _is_utf8(name)}
    if legacy:  # A short name in a code page can be valid UTF-8 by chance.
        legacy |= {info for info in raw if info.create_system == _WINDOWS}
    page = _code_page([raw[info] for info in raw if info in legacy], notes()) if legacy else ""
    names |= {info: name.decode(page if info in legacy else "utf-8", "replace") for info, name in raw.items()}
    remarks = [
        f"The names in this archive are not UTF-8, so they were read as {CODE_PAGES[page]}, as in “{names[info]}”. "
        "Check their letters."
        for info in infos
        if info in legacy
    ]
    return [names[info] or "" for info in infos], remarks[:1]


def _bytes(info: ZipInfo) -> bytes:
    """zipfile reads every name that lacks the flag as code page 437, which loses nothing."""
    return info.orig_filename.encode("cp437")


def _declared(info: ZipInfo) -> str | None:
    """7-Zip, WinRAR and Info-ZIP may add the name in UTF-8 as an extra field, with a checksum of the other one."""
    if info.flag_bits & _SAYS_UTF8 or info.orig_filename.isascii():
        return info.orig_filename
    start = 0
    while start + 4 <= len(info.extra):
        kind, length = struct.unpack_from("<HH", info.extra, start)
        field, start = info.extra[start + 4 : start + 4 + length], start + 4 + length
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, zlib.crc32(_bytes(info))) and field[5:]:
            return field[5:].decode(errors="replace")
    return None


def _is_utf8(name: bytes) -> bool:
    return name.decode(errors="ignore").encode() == name


def _code_page(names: list[bytes], notes: Iterable[bytes]) -> str:
    """The one in which the notes mention most of the names, or else use most of their letters."""
    texts = []
    for note in notes:
        with suppress(FinalError):
            texts.append(decode(note).text)
    words = fold_case(unquote("\n".join(texts)))
    alphabet = set(words)

    def evidence(page: str) -> tuple[bool, int, float]:
        read = [name.decode(page, "replace").casefold() for name in names[:MOST_COMPARED]]
        stems = {PureWindowsPath(name).stem for name in read}
        letters = [letter for name in read for letter in name if not letter.isascii()]
        return (
            "\ufffd" not in letters,
            sum(stem in words for stem in stems if not stem.isascii()),
            sum(letter in alphabet and letter.isalpha() for letter in letters) / max(1, len(letters)),
        )

    return max(CODE_PAGES, key=evidence)
