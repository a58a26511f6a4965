"""Markdown files as notes: one file, a folder such as an Obsidian vault, or a ZIP archive of one."""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import IO
from urllib.parse import unquote
from uuid import UUID, uuid5

from django.db import transaction

from notes import markup
from notes.cells.written import fenced
from notes.imports.tally import Progress, Tally
from notes.notebook.actions import LONGEST_TITLE, create_note
from notes.texts.actions import save_text
from notes.texts.attachments import MOST_BYTES, attach_image
from notes.texts.models import NOTE_BODY
from readings.site.refusals import Refused
from readings.sources.decoding import decode
from readings.sources.errors import FinalError
from readings.teams.access import Viewer
from readings.teams.models import Scope

SUFFIXES = (".md", ".markdown")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MOST_FILES = 100_000
_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---(?:\n|\Z)", re.S)
_LOCAL_LINK = re.compile(r"(!?)\[([^\[\]\n]*)\]\((?:<([^<>\n:]+)>|([^\s():]+))\)")

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Page:
    path: PurePosixPath
    title: str
    body: str
    id: UUID


class Notebook:
    """A file that changed comes in as a new note beside the old one, so that nothing is ever overwritten."""

    def __init__(self, files: Mapping[str, Opener]) -> None:
        if len(files) > MOST_FILES:
            raise Refused(f"That is more than {MOST_FILES:,} files, the limit for one import.")
        paths = {PurePosixPath(unicodedata.normalize("NFC", name)): opener for name, opener in sorted(files.items())}
        self.files = {path: opener for path, opener in paths.items() if not _is_hidden(path)}
        self.notes = [path for path in self.files if path.suffix.lower() in SUFFIXES]
        if not self.notes:
            raise Refused("There is no Markdown file in this.")
        # As in Obsidian, a link may give any end of a path. The shortest path wins.
        self._by_ending: dict[str, PurePosixPath] = {}
        for path in sorted(self.files, key=lambda path: len(path.parts)):
            for start in range(len(path.parts)):
                self._by_ending.setdefault("/".join(path.parts[start:]).casefold(), path)

    @classmethod
    def at(cls, path: Path) -> "Notebook":
        if path.is_dir():
            inside = (
                file for file in path.rglob("*") if file.is_file() and file.resolve().is_relative_to(path.resolve())
            )
            return cls({file.relative_to(path).as_posix(): partial(open_bytes, file) for file in inside})
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise Refused("This ZIP archive is damaged.") from error
        return cls({name: partial(archive.open, name) for name in archive.namelist() if not name.endswith("/")})

    def preview(self, viewer: Viewer) -> Tally:
        tally = Tally("notes", total=len(self.notes))
        for path in self.notes:
            try:
                page = self._page(viewer, path)
                tally.count(page.title, new=not Scope.objects.filter(pk=page.id).exists())
            except Refused as refusal:
                tally.complain(f"{path}: {refusal}")
        return tally

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        tally = Tally("notes", total=len(self.notes))
        for path in self.notes:
            try:
                page = self._page(viewer, path)
                tally.count(page.title, new=self._create(viewer, page, tally))
            except Refused as refusal:
                tally.complain(f"{path}: {refusal}")
            progress(tally)
        return tally

    def _page(self, viewer: Viewer, path: PurePosixPath) -> Page:
        try:
            body = decode(self._read(path)).text
            markup.check_limits(body)
        except (markup.TextTooLong, FinalError) as error:
            raise Refused(str(error)) from error
        if head := _FRONT_MATTER.match(body):
            body = f"{body[head.end() :].strip()}\n\n{fenced(head[1], 'yaml')}\n"
        title, digest = self._title(path), sha256(body.encode(errors="replace")).hexdigest()
        return Page(path, title, body, uuid5(viewer.library.pk, f"{viewer.user.pk} {title!a} {digest}"))

    def _create(self, viewer: Viewer, page: Page, tally: Tally) -> bool:
        if Scope.objects.filter(pk=page.id).exists():
            return False
        with transaction.atomic():
            note = create_note(viewer=viewer, title=page.title, note_id=page.id)
            save_text(scope=note, slot=NOTE_BODY, body=self._converted(page, note, tally), by=viewer.user)
        return True

    def _converted(self, page: Page, note: Scope, tally: Tally) -> str:
        def written(name: str, label: str, as_typed: str) -> str | None:
            if (path := self._find(name.partition("#")[0], page.path)) is None:
                return None
            if path.suffix.lower() in SUFFIXES:
                title, words = self._title(path), label or name.replace("#", " › ")
                return f"[[{title}]]" if words == title else f"[[{title}|{words}]]"
            if path.suffix.lower() in IMAGES:
                try:
                    image = attach_image(scope=note, content=self._read(path))
                    return f"![{'' if label.isdecimal() else label}]({image.get_absolute_url()})"
                except Refused as refusal:
                    tally.complain(f"{path}: {refusal}")
            return as_typed

        def local(link: re.Match[str]) -> str:
            return written(unquote(link[3] or link[4]), link[2], link[0]) or link[0]

        pieces = []
        for span in markup.segments(page.body):
            typed = page.body[span.start : span.end]
            if span.kind in ("link", "embed"):
                typed = written(span.content, span.label, typed) or typed
            pieces.append(_LOCAL_LINK.sub(local, typed) if span.kind == "prose" else typed)
        return "".join(pieces)

    def _find(self, name: str, source: PurePosixPath) -> PurePosixPath | None:
        name = unicodedata.normalize("NFC", name.strip())
        beside = normpath(f"{source.parent}/{name}")
        spellings = (f"{stem}{suffix}".casefold() for stem in (beside, name.lstrip("/")) for suffix in (*SUFFIXES, ""))
        return next((self._by_ending[each] for each in spellings if name and each in self._by_ending), None)

    def _title(self, path: PurePosixPath) -> str:
        """Its name, after its folder's where another file has a better claim to that name."""
        name = path.stem if self._by_ending[path.name.casefold()] == path else str(path.with_suffix(""))
        return " ".join(re.sub(r"[\[\]|]", " ", name).split())[-LONGEST_TITLE:] or "Untitled"

    def _read(self, path: PurePosixPath) -> bytes:
        try:
            with self.files[path]() as file:
                content = file.read(MOST_BYTES + 1)
        except (OSError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise Refused(f"This file cannot be read: {error}") from error
        if len(content) > MOST_BYTES:
            raise Refused(f"This file is larger than the limit of {MOST_BYTES // 2**20} MB.")
        return content


def open_bytes(path: Path) -> IO[bytes]:
    return path.open("rb")


def _is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.parts)
