"""A folder or a ZIP archive, whole: notes with their attachments, bibliographies with their PDFs, and other PDFs."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO

from notes.exchange.imports.folder.archives import archive_tree
from notes.exchange.imports.folder.linking import ATTACHED, Linker
from notes.exchange.imports.folder.listings import Listings
from notes.exchange.imports.folder.trees import Member, Tree, folder_tree, single_file
from notes.exchange.imports.folder.unpacking import Unpacker
from notes.exchange.imports.folder.vault import Vault
from notes.exchange.imports.tally import Progress, Tally
from notes.passes.reading.reading_list import Intent, put_on_list
from readings.papers.intake.arrivals import Added
from readings.papers.intake.new_papers import add_pdf
from readings.site.refusals import Refused
from readings.teams.access import Viewer

PdfAdder = Callable[[Viewer, IO[bytes], Member], Added]

SOURCE_SUFFIXES = (".tex", ".gz", ".tgz", ".tar")
WHERE_SOURCES_GO = "If this is a paper’s LaTeX source, add the paper’s PDF, and choose “Upload a source” on its page."


def add_to_read(viewer: Viewer, content: IO[bytes], member: Member) -> Added:
    added = add_pdf(viewer=viewer, content=content, name=member.path.name)
    return put_on_list(viewer=viewer, added=added, intent=Intent())


class Folder:
    """A PDF that no note and no bibliography takes is a paper of its own, and is given to `add_pdf`."""

    def __init__(
        self, opened: Callable[[], AbstractContextManager[Tree]], add_pdf: PdfAdder, *, is_one_note: bool = False
    ) -> None:
        self._opened, self._add_pdf, self._is_one_note = opened, add_pdf, is_one_note

    @classmethod
    def at(cls, path: Path, name: str = "", add_pdf: PdfAdder = add_to_read) -> "Folder":
        opened = partial(folder_tree, path) if path.is_dir() else partial(archive_tree, path, name or path.name)
        return cls(opened, add_pdf)

    @classmethod
    def of_one_note(cls, path: Path, name: str) -> "Folder":
        return cls(partial(single_file, path, name), add_to_read, is_one_note=True)

    def preview(self, viewer: Viewer) -> Tally:
        return self._take(viewer, lambda tally: None, writes=False)

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        viewer.require_writer(viewer.library.pk)
        return self._take(viewer, progress, writes=True)

    def _take(self, viewer: Viewer, progress: Progress, *, writes: bool) -> Tally:
        tally = Tally("notes")
        with self._opened() as tree, tempfile.TemporaryDirectory(prefix="threepass-") as scratch:
            tree.account(tally)
            unpacker = Unpacker(tree, Path(scratch), viewer.library.pk)
            vault, listings = Vault(viewer, tree, tally, writes=writes), Listings(tree, unpacker, tally)
            pdfs = [member for member in tree.in_order() if member.suffix == ".pdf" and member not in listings.members]
            is_source = not vault.members and any(member.suffix == ".tex" for member in tree.in_order())
            if not (vault.members or listings.members or pdfs):
                nothing = "There is no Markdown note, PDF or bibliography in this."
                raise Refused(f"{nothing} {WHERE_SOURCES_GO}" if is_source else nothing)
            if is_source:
                tally.remark(WHERE_SOURCES_GO)
            tally.total = len(vault.members) + listings.total
            # Notes come first, so that no paper takes a link that waits for a note of the same title.
            linker = vault.take(progress, coming=listings.names(), alone=self._is_one_note)
            papers = [member for member in pdfs if member not in linker.attached]
            tally.total += len(papers)
            if papers or listings.members:
                tally.things = "notes and papers" if vault.members else "papers and PDFs" if papers else "papers"
            listings.take(viewer, progress, writes=writes)
            for member in papers:
                try:
                    new = self._add(viewer, member, unpacker) if writes else unpacker.is_new_pdf(member)
                    tally.count(str(member), new=new)
                    if member in linker.refused:
                        tally.remark(f"{member}: This PDF is too large for an attachment, so it comes in as a paper.")
                except Refused as refusal:
                    tally.complain(f"{member}: {refusal}")
                progress(tally)
            taken = {*vault.members, *listings.members, *linker.attached, *papers}
            _name_the_rest(tally, [member for member in tree.in_order() if member not in taken], linker, listings)
        return tally

    def _add(self, viewer: Viewer, member: Member, unpacker: Unpacker) -> bool:
        member.head()  # One that cannot be read is refused in the preview's words.
        with unpacker.pdf(member).open("rb") as content:
            return self._add_pdf(viewer, content, member).new


def _name_the_rest(tally: Tally, members: list[Member], linker: Linker, listings: Listings) -> None:
    for member in members:
        if member in linker.refused:
            tally.complain(f"{member}: {linker.refused[member]}")
        else:
            tally.leave_out(f"{member}: {listings.passed_over.get(member) or _why_not(member)}")


def _why_not(member: Member) -> str:
    if member.suffix in ATTACHED:
        return "No note shows this image."
    if member.suffix == ".zip":
        return "An archive in a folder is not opened. Import it on its own."
    return "Files of this kind are not imported."
