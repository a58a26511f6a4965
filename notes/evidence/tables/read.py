"""A table from text in any of the formats that people paste."""

import re
from dataclasses import replace

from notes.evidence.tables.delimited import is_markdown, read_delimited, read_markdown
from notes.evidence.tables.latex import is_latex, read_latex
from notes.evidence.tables.layout import understand
from notes.evidence.tables.model import MAX_CHARACTERS, Table, TableError
from readings.sources.decoding import decode
from readings.sources.errors import FinalError

TOO_LONG = f"A results table can have at most {MAX_CHARACTERS:,} characters."
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # a terminal's


def read_table(text: str) -> Table:
    """Raises `TableError`."""
    if len(text) > MAX_CHARACTERS:
        raise TableError(TOO_LONG)
    text = re.sub(r"\r\n?", "\n", COLOUR_CODE.sub("", text.lstrip("\ufeff")))
    if not text.strip():
        raise TableError("There is no table here: the text is empty.")
    read = read_latex if is_latex(text) else read_markdown if is_markdown(text) else read_delimited
    return understand(read(text))


def read_table_file(data: bytes) -> Table:
    if len(data) > 4 * MAX_CHARACTERS:
        raise TableError(TOO_LONG)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise TableError("This looks like a workbook. Copy its cells and paste them, or save the sheet as CSV.")
    try:
        decoded = decode(data)
    except FinalError as error:
        raise TableError(f"{error} Give a table as LaTeX, Markdown, CSV or TSV, in UTF-8.") from error
    table = read_table(decoded.text)
    return replace(table, warnings=(decoded.remark, *table.warnings)) if decoded.remark else table
