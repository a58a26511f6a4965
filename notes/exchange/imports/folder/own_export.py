"""The files of a folder that are this library's own Markdown export, and say nothing that it does not."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from notes.exchange.exports.selection import Selection
from notes.exchange.exports.vault import Vault
from notes.exchange.imports.folder.pages import MOST_BYTES, Page
from notes.exchange.imports.folder.trees import Member
from readings.teams.access import Viewer


def unchanged_since_export(viewer: Viewer, pages: Sequence[Page]) -> dict[Member, UUID | None]:
    """Each with the ID of its note, or None for a paper's file."""
    if not (exported := [page for page in pages if page.written_for]):
        return {}
    vault = Vault(selection := Selection(viewer))
    if not (exported := [page for page in exported if page.written_for in vault.names]):
        return {}
    digests = {sha256(content).digest() for _, content in vault.files()}
    notes = set(selection.scopes.values_list("pk", flat=True))
    return {
        page.member: page.written_for if page.written_for in notes else None
        for page in exported
        if sha256(page.member.read(most_bytes=MOST_BYTES)).digest() in digests
    }
