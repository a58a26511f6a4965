import tempfile
from pathlib import Path

from notes.exchange.exports.bibtex import library_bibtex
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.bibliography.importer import BibliographyFile


def import_bibliography(viewer, text):
    """Gives the tally, after checking that the preview foretold it."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "library.bib")).write_bytes(text if isinstance(text, bytes) else text.encode())
        foretold = BibliographyFile(path).preview(viewer)
        tally = BibliographyFile(path).bring_in(viewer, lambda tally: None)
    assert (tally.new, tally.known, tally.remarks) == (foretold.new, foretold.known, foretold.remarks)
    assert (tally.problems, tally.left_out) == (foretold.problems, foretold.left_out)
    return tally


def exported_bibtex(viewer):
    return b"".join(library_bibtex(Selection(viewer))).decode()
