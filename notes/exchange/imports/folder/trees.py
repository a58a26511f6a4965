"""The files that an import is given, whether they lie in a folder or in an archive."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from notes.exchange.imports.tally import Tally
from notes.writing.markup.rendering import storable
from readings.site.refusals import Refused
from readings.sources import bibliography
from readings.sources.decoding import decode

MOST_FILES = 100_000
MOST_HIDDEN_NAMED = 12
# People gather papers by symbolic links. Any other could make a note of a file that was never meant to be read.
FOLLOWED = (".pdf", *bibliography.SUFFIXES[:-2])
CHUNK_BYTES = 2**20
HEAD_BYTES = 1024


@dataclass(frozen=True, eq=False)
class Member:
    """`listed_as` is its name as Python lists it, before it is decoded and composed. `file` is set on a disk."""

    path: PurePosixPath
    listed_as: str
    size: int
    chunks: Callable[[], Iterator[bytes]]
    file: Path | None = None

    def __str__(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def read(self, *, most_bytes: int) -> bytes:
        return b"".join(self.stream(most_bytes=most_bytes))

    def head(self) -> bytes:
        return next(self.stream(most_bytes=self.size), b"")[:HEAD_BYTES]

    def stream(self, *, most_bytes: int) -> Iterator[bytes]:
        if self.size > most_bytes:
            raise Refused(f"This file is larger than the limit of {most_bytes // 2**20} MB.")
        try:
            yield from self.chunks()
        except OSError as error:
            raise Refused(f"This file cannot be read ({error.strerror or error}).") from error


class Tree:
    """`name` is that of the folder or archive. The members are those that are not hidden, by path."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        self.name, self.folder = name, folder
        self.members: dict[PurePosixPath, Member] = {}
        self.remarks: list[str] = []
        self._hidden: set[str] = set()
        self._left_out: list[str] = []

    def hides(self, path: PurePosixPath) -> bool:
        hidden = next((part for part in path.parts if part.startswith(".") or part == "__MACOSX"), "")
        if hidden:
            self._hidden.add("._…" if hidden.startswith("._") else hidden)
        return bool(hidden)

    def add(self, member: Member) -> None:
        if self.members.setdefault(member.path, member) is not member:
            self.leave_out(member.path, "Another file has the very same name.")

    def leave_out(self, path: PurePosixPath, why: str) -> None:
        self._left_out.append(f"{path}: {why}")

    def in_order(self) -> list[Member]:
        return sorted(self.members.values(), key=str)

    @cached_property
    def root(self) -> PurePosixPath:
        """The innermost folder that holds everything: packing a folder usually puts it around its files."""
        return PurePosixPath(*os.path.commonprefix([path.parts[:-1] for path in self.members]))  # noqa: RUF071

    def account(self, tally: Tally) -> None:
        for remark in self.remarks:
            tally.remark(remark)
        if hidden := sorted(self._hidden):
            more = f" and {len(hidden) - MOST_HIDDEN_NAMED:,} more" if len(hidden) > MOST_HIDDEN_NAMED else ""
            tally.leave_out(f"Hidden files and folders: {', '.join(hidden[:MOST_HIDDEN_NAMED])}{more}")
        for line in self._left_out:
            tally.leave_out(line)


def tidy_path(name: str) -> PurePosixPath:
    """Composed, as macOS does not store names, and inside the tree whatever the name says."""
    parts = unicodedata.normalize("NFC", storable(name)).split("/")
    return PurePosixPath(*(part for part in parts if part != ".."))


@contextmanager
def single_file(file: Path, name: str) -> Iterator[Tree]:
    tree = Tree(name)
    tree.add(Member(_path_on_disk(name), name, file.stat().st_size, partial(_chunks, file), file))
    yield tree


@contextmanager
def folder_tree(folder: Path) -> Iterator[Tree]:
    folder = folder.resolve()
    tree, waiting = Tree(folder.name, folder), [folder]
    while waiting:
        for file in _listed(tree, waiting.pop(), folder):
            path = _path_on_disk(name := file.relative_to(folder).as_posix())
            if tree.hides(path):
                continue
            if file.is_dir() and not file.is_symlink():
                waiting.append(file)
            elif file.is_file() and (path.suffix.lower() in FOLLOWED or file.resolve().is_relative_to(folder)):
                tree.add(Member(path, name, file.stat().st_size, partial(_chunks, file), file))
            else:
                tree.leave_out(path, "This is no file of this folder, but a link to somewhere else.")
        if len(tree.members) > MOST_FILES:
            raise Refused(f"This folder has more than {MOST_FILES:,} files, the limit for one import.")
    yield tree


def _listed(tree: Tree, inner: Path, folder: Path) -> list[Path]:
    try:
        return sorted(inner.iterdir())
    except OSError as error:
        if inner == folder:
            raise
        path = _path_on_disk(inner.relative_to(folder).as_posix())
        tree.leave_out(path, f"This folder cannot be read ({error.strerror}).")
        return []


def _path_on_disk(name: str) -> PurePosixPath:
    """Python gives a name that is not UTF-8, as an old archive leaves behind, with surrogates for its bytes."""
    parts = (part if part == storable(part) else decode(os.fsencode(part)).text for part in name.split("/"))
    return tidy_path("/".join(parts))


def _chunks(file: Path) -> Iterator[bytes]:
    with file.open("rb") as content:
        yield from iter(partial(content.read, CHUNK_BYTES), b"")
