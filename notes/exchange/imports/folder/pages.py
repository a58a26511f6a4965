"""A Markdown file as the note that it becomes: its title, its text, its aliases and its identity."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PurePosixPath
from uuid import UUID, uuid5

import yaml

from notes.exchange.imports.folder.trees import Member, Tree
from notes.writing import markup
from notes.writing.cells.written import fenced
from notes.writing.free_notes.actions import LONGEST_TITLE
from notes.writing.markup.rendering import storable
from readings.site.refusals import Refused
from readings.sources.decoding import decode
from readings.sources.errors import FinalError
from readings.teams.access import Viewer

MOST_BYTES = 2 * 2**20  # More than the longest text takes, in any encoding.
MOST_ALIASES = 100
_FRONT_MATTER = re.compile(r"\A(?:\n++(?=---\n\w+:))?---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.S)
_STRICT_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---(?:\n|\Z)", re.S)
# Read apart from the other fields, which templates often leave as no valid YAML.
_ALIASES = re.compile(r"^alias(?:es)? *:(.{0,5000}(?:\n[ \t\]-].{0,500}){0,200})", re.M | re.I)


@dataclass(frozen=True)
class Page:
    """It holds no text, since a folder's notes together can be larger than the memory.

    `other_ids` are those that an earlier import may have given to the same file, and `misread` the wrong titles.
    """

    member: Member
    title: str
    aliases: list[str]
    id: UUID
    other_ids: list[UUID]
    misread: set[str]
    remarks: list[str]
    # The note or paper that an export of threepass wrote it for.
    written_for: UUID | None

    def body(self) -> str:
        return storable(_with_front_matter_last(decode(self.member.read(most_bytes=MOST_BYTES)).text))


def read_page(viewer: Viewer, tree: Tree, member: Member, *, under_its_name: bool) -> Page:
    """Unless it is `under_its_name`, the title starts with the file's folders."""
    if member.size > MOST_BYTES:
        raise Refused(f"This file is far longer than the limit of {markup.MAX_CHARACTERS:,} characters for a note.")
    content = member.read(most_bytes=MOST_BYTES)
    try:
        decoded = decode(content)
        markup.check_limits(body := _with_front_matter_last(decoded.text))
    except (markup.TextTooLong, FinalError) as error:
        raise Refused(str(error)) from error
    title = _title(member.path.stem if under_its_name else member.path.relative_to(tree.root).with_suffix(""))
    remarks = [decoded.remark] if decoded.remark else []
    try:
        aliases = _aliases(decoded.text)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        aliases = []
        remarks.append("Its aliases are not valid YAML, so links do not find it by them.")
    rightly = _titles(member.path, tree)
    written_for, exported_title = _of_an_export(decoded.text)
    if exported_title:  # A file's name cannot hold every title.
        title, aliases = _title(exported_title), [*aliases, *([title] if title != _title(exported_title) else [])]
    misread = [name for path in _misread_paths(member) for name in _titles(path, tree) if name not in rightly]
    digests = dict.fromkeys(sha256(each.encode(errors="replace")).hexdigest() for each in (body, *_readings(content)))
    own_id, *other_ids = (
        # Notes are stored under these, so the formula cannot change.
        uuid5(viewer.library.pk, f"{viewer.user.pk} {name!a} {digest}")
        for name in dict.fromkeys([title, *rightly, *misread])
        for digest in digests
    )
    return Page(member, title, aliases, own_id, other_ids, set(misread), remarks, written_for)


def _title(name: PurePosixPath | str) -> str:
    return " ".join(re.sub(r"[\[\]|]", " ", str(name)).split())[-LONGEST_TITLE:].strip() or "Untitled"


def _titles(path: PurePosixPath, tree: Tree) -> list[str]:
    """A file's title depends on which other files came with it, and on whether its folder was packed along."""
    whole = path.parent / path.stem
    return [_title(each) for each in (path.stem, whole, PurePosixPath(*whole.parts[1:]), tree.name / whole)]


def _misread_paths(member: Member) -> Iterator[PurePosixPath]:
    """Stored notes may have their identity from a name in an archive that was taken for code page 437."""
    yield PurePosixPath(unicodedata.normalize("NFC", member.listed_as))
    for composed in (str(member), unicodedata.normalize("NFD", str(member))):
        yield PurePosixPath(composed.encode().decode("cp437"))


def _readings(content: bytes) -> Iterator[str]:
    """They may also have it from the text in any of these encodings, be it the wrong one."""
    for encoding in ("utf-8",) if content.isascii() and b"\0" not in content else ("utf-8", "cp1252", "utf-16"):
        text = re.sub(r"\r\n?", "\n", content.decode(encoding, "replace").removeprefix("\ufeff"))
        yield _with_front_matter_last(text, _STRICT_FRONT_MATTER)


def _with_front_matter_last(text: str, pattern: re.Pattern[str] = _FRONT_MATTER) -> str:
    head = pattern.match(text)
    return f"{text[head.end() :].strip()}\n\n{fenced(head[1], 'yaml')}\n" if head else text


def _of_an_export(text: str) -> tuple[UUID | None, str]:
    if (head := _FRONT_MATTER.match(text)) and "\nthreepass: " in head[1]:
        with suppress(yaml.YAMLError, RecursionError, ValueError, KeyError, TypeError, AttributeError):
            fields = yaml.load(head[1], yaml.BaseLoader)
            return UUID(fields["threepass"]), storable(fields["title"])
    return None, ""


def _aliases(text: str) -> list[str]:
    if not ((head := _FRONT_MATTER.match(text)) and (field := _ALIASES.search(head[1]))):
        return []
    # This loader makes nothing but strings, so that "No" and "1.10" stay as they are.
    given = yaml.load(field[1].expandtabs(2), yaml.BaseLoader)
    if isinstance(given, str):
        given = [given] if field[1].lstrip().startswith(('"', "'")) else given.split(",")
    names = [" ".join(storable(name).split()) for name in given or () if isinstance(name, str)]
    return [name for name in names if name][:MOST_ALIASES]
