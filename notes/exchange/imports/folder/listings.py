"""The bibliographies in a tree, each with the PDFs that its entries name, as in Zotero's "Export Files"."""

import copy
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from posixpath import normpath

from notes.exchange.imports.bibliography.importer import BibliographyFile
from notes.exchange.imports.folder.trees import Member, Tree
from notes.exchange.imports.folder.unpacking import Unpacker
from notes.exchange.imports.json_export.importer import is_export
from notes.exchange.imports.tally import MOST_LISTED, Progress, Tally
from notes.writing.texts.targets import key_of
from readings.site.refusals import Refused
from readings.sources import bibliography
from readings.sources.bibliography import Entry
from readings.sources.bibliography.entry import path_endings
from readings.teams.access import Viewer

MOST_BYTES = bibliography.MAX_MEGABYTES * 2**20
# Most files that end so are something else.
DOUBTFUL = bibliography.SUFFIXES[-2:]


class Listings:
    """`members` are the files that it accounts for, and `passed_over` says why some that looked like one are none."""

    def __init__(self, tree: Tree, unpacker: Unpacker, tally: Tally) -> None:
        self._unpacker, self._tally = unpacker, tally
        self._pdfs = {str(each).casefold(): each for each in tree.members.values() if each.suffix == ".pdf"}
        self._files: dict[Member, BibliographyFile] = {}
        self._room = MOST_BYTES
        self.members: set[Member] = set()
        self.passed_over: dict[Member, str] = {}
        for member in (each for each in tree.in_order() if each.suffix in bibliography.SUFFIXES):
            self._consider(member)

    @property
    def total(self) -> int:
        return sum(1 for _ in self._entries())

    def names(self) -> set[str]:
        """The keys of the links that will lead to these papers."""
        names = ((entry.key, entry.record.title, entry.record.arxiv_id, entry.record.doi) for entry in self._entries())
        return {key_of(name) for each in names for name in each if name}

    def take(self, viewer: Viewer, progress: Progress, *, writes: bool) -> None:
        tally = self._tally
        for member, file in self._files.items():
            file.bibliography.entries[:] = [self._with_its_pdf(member, entry) for entry in file.bibliography.entries]
            if writes:
                part = file.bring_in(viewer, lambda so_far: progress(_sum(tally, so_far)))
            else:
                part = file.preview(viewer)
            _add_lines(tally, part, member)
            if writes or len(self._files) == 1:
                _add_counts(tally, part)
        if not writes and len(self._files) > 1:
            _add_counts(tally, self._as_one().preview(viewer))

    def _consider(self, member: Member) -> None:
        is_doubtful = member.suffix in DOUBTFUL
        try:
            file = self._read(member)
        except Refused as refusal:
            if is_doubtful:
                self.passed_over[member] = "This file is neither a Markdown note nor a bibliography."
            else:
                self.members.add(member)
                self._tally.complain(f"{member}: {refusal}")
            return
        if is_doubtful and (file is None or not _is_surely_one(file.bibliography)):
            self.passed_over[member] = "If this is a bibliography or an export, import it on its own."
        elif file:
            if is_doubtful:
                self._tally.remark(f"{member}: This file was taken for a bibliography.")
            self._files[member] = file
            self._room -= member.size
            self.members |= {
                member,
                *(pdf for entry in file.bibliography.entries for pdf in self._named(member, entry)),
            }

    def _read(self, member: Member) -> BibliographyFile | None:
        """None for an export of threepass."""
        if member.size > self._room:
            raise Refused(f"The bibliographies of one import may have {bibliography.MAX_MEGABYTES} MB together.")
        if is_export(member.head()) and member.suffix in DOUBTFUL:
            return None
        return BibliographyFile(self._unpacker.file(member, most_bytes=MOST_BYTES), pdfs_within=self._unpacker.folder)

    def _entries(self) -> Iterator[Entry]:
        return (entry for file in self._files.values() for entry in file.bibliography.entries)

    def _named(self, source: Member, entry: Entry) -> list[Member]:
        return list(dict.fromkeys(filter(None, (self._find(source, name) for name in entry.files))))

    def _find(self, source: Member, name: str) -> Member | None:
        endings = path_endings(unicodedata.normalize("NFC", name))
        paths = (normpath(source.path.parent.joinpath(*ending)).casefold() for ending in endings)
        return next((self._pdfs[path] for path in paths if path in self._pdfs), None)

    def _with_its_pdf(self, source: Member, entry: Entry) -> Entry:
        """The entry with the first of its PDFs that opens, under the name that it has on the disk."""
        chosen: list[str] = []
        for pdf in self._named(source, entry):
            try:
                if chosen:
                    self._tally.leave_out(f"{pdf}: A paper takes only the first PDF that its entry names.")
                else:
                    self._unpacker.is_new_pdf(pdf)
                    chosen.append(str(self._unpacker.pdf(pdf).relative_to(self._unpacker.folder)))
            except Refused as refusal:
                self._tally.complain(f"{pdf}: {refusal}")
        missing = [name for name in entry.files if name.lower().endswith(".pdf") and not self._find(source, name)]
        for name in missing:
            self._tally.leave_out(f"{PureWindowsPath(name).name} in {source}: This PDF is not among the files.")
        return replace(entry, files=tuple(chosen))

    def _as_one(self) -> BibliographyFile:
        """An import finds in one bibliography the papers of those before it, and so must a preview."""
        whole = copy.copy(next(iter(self._files.values())))
        whole.bibliography = replace(whole.bibliography, entries=list(self._entries()))
        return whole


def _is_surely_one(read: bibliography.Bibliography) -> bool:
    return read.is_unmistakable and bool(read.entries) and not read.problems


def _sum(tally: Tally, part: Tally) -> Tally:
    return replace(tally, new=tally.new + part.new, known=tally.known + part.known)


def _add_counts(tally: Tally, part: Tally) -> None:
    tally.new, tally.known = tally.new + part.new, tally.known + part.known
    tally.new_titles = [*tally.new_titles, *part.new_titles][:MOST_LISTED]
    tally.known_titles = [*tally.known_titles, *part.known_titles][:MOST_LISTED]


def _add_lines(tally: Tally, part: Tally, source: Member) -> None:
    for lines, add in (part.problems, tally.complain), (part.remarks, tally.remark), (part.left_out, tally.leave_out):
        for line in lines:
            add(f"{source}: {line}")
