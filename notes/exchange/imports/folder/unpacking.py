"""Members of a tree as files on the disk, for the code that takes paths."""

from hashlib import sha256
from pathlib import Path
from uuid import UUID

from notes.exchange.imports.folder.trees import Member, Tree
from readings.papers.models import PaperFile
from readings.pdf import UnreadablePdf, count_pages
from readings.pdf.child import MAX_BYTES
from readings.site.refusals import Refused


class Unpacker:
    """A folder's files are used where they lie. An archive's are unpacked into `scratch`, under names of our own."""

    def __init__(self, tree: Tree, scratch: Path, library_id: UUID) -> None:
        self.folder = tree.folder or scratch
        self._files: dict[Member, Path] = {}
        self._stored = PaperFile.objects.filter(paper__library_id=library_id)
        self._digests: set[str] = set()

    def file(self, member: Member, *, most_bytes: int) -> Path:
        if member.file:
            return member.file
        if member not in self._files:
            name = f"{len(self._files)}{member.suffix}"
            with (self.folder / name).open("wb") as copy:
                copy.writelines(member.stream(most_bytes=most_bytes))
            self._files[member] = self.folder / name
        return self._files[member]

    def pdf(self, member: Member) -> Path:
        return self.file(member, most_bytes=MAX_BYTES)

    def is_new_pdf(self, member: Member) -> bool:
        """Whether neither the library nor an earlier member has these bytes. Refuses a PDF that does not open."""
        hashed = sha256()
        for chunk in member.stream(most_bytes=MAX_BYTES):
            hashed.update(chunk)
        if (digest := hashed.hexdigest()) in self._digests or self._stored.filter(sha256=digest).exists():
            return False
        try:
            count_pages(self.pdf(member))
        except UnreadablePdf as error:
            raise Refused(str(error)) from error
        self._digests.add(digest)
        return True
