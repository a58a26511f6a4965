"""Reads an export's JSON a record at a time. A file's Base64 stays on the disk, as the parser would hold it whole."""

import codecs
import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from uuid import uuid4

import ijson

from readings.site.refusals import Refused

CHUNK_BYTES = 2**20
LONG = 4096
LONGEST_ESCAPE = len(r"\u002b")
_OPENS_CONTENT = re.compile(rb'[{,\s]"content"\s{0,20}:\s{0,20}"(?=[A-Za-z0-9+/\\]{%d})' % LONG)


@dataclass(frozen=True)
class Stretch:
    """Where a long string stands in the file, without its quotation marks."""

    path: Path
    start: int
    end: int

    def pieces(self) -> Iterator[str]:
        with self.path.open("rb") as file:
            file.seek(self.start)
            while chunk := file.read(min(CHUNK_BYTES, self.end - file.tell())):
                while b"\\" in chunk[-LONGEST_ESCAPE:] and file.tell() < self.end:
                    chunk += file.read(1)
                yield json.loads(b'"%s"' % chunk)


class JsonFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stretches = {uuid4().hex: stretch for stretch in _long_contents(path)}

    def items(self, prefix: str) -> Iterator[Any]:
        """A long `content` of a record's rows comes as a Stretch."""
        for item in self._parsed(ijson.items_coro, prefix):
            for rows in item.values() if isinstance(item, dict) else ():
                for row in rows if isinstance(rows, list) else ():
                    if isinstance(row, dict) and isinstance(content := row.get("content"), str):
                        row["content"] = self._stretches.get(content, content)
            yield item

    def keys(self) -> list[str]:
        """Those of the outermost object."""
        return [value for prefix, event, value in self._parsed(ijson.parse_coro) if event == "map_key" and not prefix]

    def _parsed(self, coroutine: Any, *arguments: str) -> Iterator[Any]:
        found = ijson.sendable_list()
        parser = coroutine(found, *arguments, use_float=True)
        try:
            for chunk in self._without_stretches():
                parser.send(chunk)
                yield from found
                found.clear()
            parser.close()
        except (ijson.JSONError, UnicodeDecodeError) as error:
            raise Refused("This export is cut short or damaged: it is not whole JSON. Export it again.") from error
        yield from found

    def _without_stretches(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            file.seek(len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0)
            for name, stretch in self._stretches.items():
                while chunk := file.read(min(CHUNK_BYTES, stretch.start - file.tell())):
                    yield chunk
                yield name.encode()
                file.seek(stretch.end)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk


@contextmanager
def decoded(content: Stretch | str, *, most_bytes: int) -> Iterator[IO[bytes]]:
    """The bytes of a `content`. It stops soon after `most_bytes`, for whoever stores them to refuse."""
    with SpooledTemporaryFile(CHUNK_BYTES, prefix="threepass-") as file:
        rest = ""
        try:
            for piece in content.pieces() if isinstance(content, Stretch) else [content]:
                letters = rest + "".join(piece.split())
                whole = len(letters) - len(letters) % 4
                file.write(b64decode(letters[:whole], validate=True))
                rest = letters[whole:]
                if file.tell() > most_bytes:
                    break
            else:
                file.write(b64decode(rest, validate=True))
        except (ValueError, AttributeError) as error:
            raise Refused("Its content is not Base64.") from error
        file.seek(0)
        yield file


def _long_contents(path: Path) -> Iterator[Stretch]:
    with path.open("rb") as file:
        at = 0
        while len(chunk := file.read(CHUNK_BYTES)) > LONG:
            if not (found := _OPENS_CONTENT.search(chunk)):
                at += max(len(chunk) - 2 * LONG, LONG)
            else:
                start = at = at + found.end()
                file.seek(at)
                while (chunk := file.read(16 * LONG)) and b'"' not in chunk:
                    at += len(chunk)
                at += max(chunk.find(b'"'), 0)
                yield Stretch(path, start, at)
            file.seek(at)
