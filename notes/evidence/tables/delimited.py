"""The cells of a table in Markdown, CSV or TSV, pasted from a spreadsheet, or set out with spaces."""

import csv
import io
import re
from collections import Counter

from notes.evidence.tables.emphasis import styled_cell
from notes.evidence.tables.model import MAX_CELL, Cell, Grid, TableError, check_source, in_blocks
from notes.evidence.tables.numbers import State, read_cell
from notes.evidence.tables.plain import plain_text

DELIMITERS = "\t;,"
SAMPLE = 20_000
PIPE_OR_PROTECTED = re.compile(r"\\.|`[^`|]*`|\$[^\s\d$|](?:[^$|]|(?<=\S)\|(?=\S)){0,80}(?<=[^\s|])\$|\|")
NUMERIC = re.compile(r"[-−+~*$ ]*[\d.,][^\t;]*")


def is_markdown(text: str) -> bool:
    lines = [line for line in text[:SAMPLE].splitlines() if line.strip()]
    piped = [line for line in lines if "|" in line]
    return any(map(_is_rule, piped)) or len(piped) > max(len(lines) / 2, 1)


def read_markdown(text: str) -> Grid:
    lines = text.split("\n")
    rules = [number for number, line in enumerate(lines) if "|" in line and _is_rule(line)]
    start = max(rules[0] - 1, 0) if rules else 0
    while start and "|" in lines[start - 1]:
        start -= 1
    rows: list[list[str]] = []
    warnings = []
    for number, line in enumerate(lines[start:], start):
        if _is_rule(line) and len(rows) < 2:
            continue
        if "|" in line:
            if len(rows) > 1 and number + 1 in rules[1:2] and not lines[number - 1].strip():
                break
            rows.append(_split_at_pipes(line.strip()))
        elif rows and line.strip() and not _is_rule(line):
            break
    if any(rule > number for rule in rules):
        warnings.append("There is more than one table here, and only the first was read.")
    ruled = {place for place, row in enumerate(rows) if "---" in "".join(row) and _is_rule("".join(row))}
    return Grid(in_blocks(_cells(rows), ruled), warnings=warnings)


def read_delimited(text: str) -> Grid:
    if named := re.match(r"sep=(.)\n", text):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = max(DELIMITERS, key=lambda candidate: _fit(text[:SAMPLE], candidate))
        if not _is_used(text[:SAMPLE], delimiter):
            return Grid(_cells(_split_at_spaces(text)))
    rows = [row for row in _rows(text, delimiter) if any(cell.strip() for cell in row)]
    # A spreadsheet's guard against formulas is no part of the text.
    unguarded = [[re.sub(r"^'(?=[-=+@])", "", cell) for cell in row] for row in rows]
    if delimiter == ",":
        _refuse_stray_commas(rows)
    return Grid(_cells(unguarded), semicolons=delimiter == ";")


def _is_rule(line: str) -> bool:
    return not line.strip("-=:+| \t─━") and bool(re.search("[-=─━]", line))


def _split_at_pipes(line: str) -> list[str]:
    pipes = [found.start() for found in PIPE_OR_PROTECTED.finditer(line) if found[0] == "|"]
    cells = [line[start + 1 : end] for start, end in zip([-1, *pipes], [*pipes, len(line)], strict=True)]
    return cells[line.startswith("|") : len(cells) - (not cells[-1])]


def _rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise TableError(f"A cell is over {MAX_CELL:,} characters long. Is a quotation mark left open?") from error


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """The right delimiter leaves the most numbers standing alone, and failing that the most rows of one width."""
    rows = [row for row in _rows(sample, delimiter) if len(row) > 1]
    width, agreeing = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    numeric = sum(any(NUMERIC.fullmatch(cell) for cell in row) for row in rows)
    strays = sum(delimiter == "," and bool(re.search("[;\t]", "".join(row))) for row in rows)
    return numeric - strays // 2, agreeing if width else 0


def _is_used(sample: str, delimiter: str) -> bool:
    """Commas that only ever stand inside numbers, under a header without any, separate nothing."""
    lines = [line for line in sample.splitlines() if line.strip()]
    if delimiter == "," and not re.search(r"\D,|,\D", sample):
        return all("," in line for line in lines)
    return sum(delimiter in line for line in lines) >= min(2, len(lines))


def _refuse_stray_commas(rows: list[list[str]]) -> None:
    first_data = next((place for place, row in enumerate(rows) if place and any(map(NUMERIC.fullmatch, row[1:]))), 0)
    width = max(map(len, rows[:first_data]), default=0)
    for row in rows[first_data:]:
        if width > 1 and any(cell.strip() for cell in row[width:]):
            raise TableError(
                f"The row “{row[0][:40]}” has {len(row)} cells, but the header has {width}. "
                "Put quotation marks around cells that hold a comma."
            )


def _split_at_spaces(text: str) -> list[list[str]]:
    lines = [line.strip() for line in text.split("\n") if line.strip() and not _is_rule(line)]
    aligned = [re.split(r"\s{2,}", line) for line in lines]
    check_source(aligned)
    rows = aligned if all(len(row) > 1 for row in aligned[1:]) else [_label_and_numbers(line) for line in lines]
    width = max(map(len, rows), default=0)
    if width < 2:
        raise TableError("No table found. Paste LaTeX, Markdown, CSV or cells from a spreadsheet, with a header row.")
    while len(rows) > 1 and len(rows[0]) == len(rows[1]) == 1:
        del rows[0]
    if len(rows[0]) == 1:
        words = re.split(r"\s+(?![(↑↓])", rows[0][0])
        rows[0] = words if len(words) in (width, width - 1) else ["", *(f"Column {n}" for n in range(1, width))]
    if len(rows[0]) == width - 1:
        rows[0].insert(0, "")
    for row in rows:
        if 1 < len(row) < width:
            raise TableError(
                f"The row “{row[0][:40]}” has fewer numbers than others; spaces don't show which columns are empty. "
                "Put a dash in each empty cell, or separate the cells with tabs."
            )
    return rows


def _label_and_numbers(line: str) -> list[str]:
    """A line as a PDF viewer copies it, with single spaces everywhere."""
    words = re.split(r"(?<![±·×/])\s+(?![±·×/]|\([-+±\d.]+\))", line)
    start = len(words)
    while start > 1 and read_cell(words[start - 1]).state is not State.TEXT:
        start -= 1
    return [" ".join(words[:start]), *words[start:]]


def _cells(rows: list[list[str]]) -> list[list[Cell]]:
    check_source(rows)
    return [[styled_cell(cell, plain_text) for cell in row] for row in rows]
