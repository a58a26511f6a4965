"""Reads a paper's tables and sentences. This runs in the child process."""

from pathlib import Path

from notes.evidence.audit.checks import check
from notes.evidence.audit.model import Audit, Paper, PrintedTable, Unchecked, failure, without_source
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.model import TableError
from notes.evidence.tables.printed import read_printed
from notes.evidence.tables.sourced import SourceTables
from notes.evidence.tables.terms import about_paper
from readings.latex import UnreadableSource
from readings.latex.source import read_source
from readings.pdf.abstract import abstract_text
from readings.pdf.anatomy import dissect
from readings.pdf.document import open_document
from readings.pdf.layout import lay_out
from readings.pdf.offered import read_offered
from readings.pdf.paper import read_pages, text_problem
from readings.pdf.sentences import read_sentences
from readings.pdf.text import Joiner


def audit(pdf: Path, archive: Path | None) -> Audit:
    return check(*read(pdf, archive))


def read(pdf: Path, archive: Path | None = None) -> tuple[Paper, list[Unchecked]]:
    """The paper, and what of it could not be read."""
    document = open_document(pdf)
    pages, _, _ = read_pages(document, pdf)
    if problem := text_problem(pages):
        return Paper("", "", (), ()), [Unchecked("", problem)]
    body = lay_out(pages)
    joiner = Joiner(line for page in pages for line in page.lines)
    parts = dissect(document, pages, body, read_offered(pdf), joiner)
    title, abstract = joiner.text_of(parts.title), abstract_text(parts.abstract, joiner) or ""
    sentences = read_sentences(parts, pages, joiner)
    about = about_paper(title, abstract, (sentence.text for sentence in sentences))
    tables, unread, written = [], [], None
    if archive:
        try:
            written = SourceTables(read_source(archive, " ".join(line.text for page in pages for line in page.lines)))
        except UnreadableSource as error:
            unread.append(without_source(str(error)))
    for exhibit in (each for each in parts.exhibits if each.kind == "table"):
        try:
            table, from_source = read_printed(document, pages[exhibit.page - 1], exhibit, written)
            guesses = guess(table, about)
        except TableError as error:
            unread.append(Unchecked(exhibit.label, f"Table {exhibit.label} could not be read. {error}"))
        except Exception as error:
            unread.append(failure(f"Table {exhibit.label}", error, exhibit.label))
        else:
            tables.append(
                PrintedTable(exhibit.label, exhibit.page, exhibit.box, table, guesses, exhibit.turn, from_source)
            )
    return Paper(title, abstract, tuple(tables), sentences), unread
