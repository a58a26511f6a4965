"""A LaTeX table's rows as they are written, before any cell is stretched over its neighbours."""

import re
from dataclasses import dataclass, field, replace

from notes.evidence.tables.emphasis import styled_cell
from notes.evidence.tables.model import MAX_COLUMNS, Cell, TableError, check_size, check_source
from notes.evidence.tables.plain import GROUP, OPTION, latex_text
from readings.latex.tokens import Stream, tokens_of

BEGIN = re.compile(
    r"\\begin\{(?:(?P<wide>tabular[xy*]|xltabular|NiceTabular[X*])|tabular|longtable|tabu|(?:long|tall)?tblr|NiceTabular|array)\}"
    rf"(?(wide)\s*(?:{GROUP}|\\[a-zA-Z]+)?|(?:\s*to[^{{}}]{{0,30}})?)(?:\s*{OPTION})?(?:\s*(?P<types>{GROUP}))?"
)
STRUCTURE = re.compile(
    r"\\(?:begin|end)(?![a-zA-Z])|\\tabularnewline|\\\\\*?(?:\[\s*-?[\d.][^\[\]]{0,30}\])?|\\.|[{}&]"
)
FULL_RULE = re.compile(
    rf"\\(?:(?:top|mid|bottom)rule(?:{OPTION})?|hline(?:\[[\d.]+pt\])?|hdashline(?:{OPTION})?|shline|thickhline|Xhline{GROUP}|specialrule(?:{GROUP}){{3}})"
)
OTHER_RULE = re.compile(
    rf"\\(?:cmidrule|cline|cdashline|hhline|noalign|arrayrulecolor|rowcolor|caption)\s*(?:{OPTION})?(?:\([^()]*\))?\s*{GROUP}"
    rf"|\\addlinespace(?:{OPTION})?|\\end(?:first)?head|\\end(?:last)?foot"
)
MULTICOLUMN = re.compile(r"\\multicolumn\s*\{\s*(\d{1,6})\s*\}")
MULTIROW = re.compile(
    rf"\\multirow\s*(?:{OPTION})?\{{\s*(-?\d{{1,6}})[\d.]*\s*\}}(?:{OPTION})?\s*(?:{GROUP}|[*=])(?:{OPTION})?"
)
# In tabularray and nicematrix, the cells under a wide one are written too.
SET_CELL = re.compile(rf"\\SetCell(?:\[([^\[\]]*)\])?\s*{GROUP}")
BLOCK = re.compile(rf"\\Block(?:{OPTION})?\{{(\d{{0,3}})-(\d{{0,3}})\}}(?:<[^<>]*>)?")
GLUE = ("±", ".", "/", "(")


@dataclass
class Entry:
    """A cell with its `source`. It starts in `column`, and reaches upwards if its `height` is negative."""

    cell: Cell
    source: str
    column: int
    width: int = 1
    height: int = 1


@dataclass
class Tabular:
    """`rules` are the rows with a full rule above them, and `end` is where the table ends in its source."""

    rows: list[list[Entry]] = field(default_factory=list)
    rules: set[int] = field(default_factory=set)
    end: int = 0


def read_tabular(source: str, begin: re.Match[str] | None) -> Tabular:
    """Without a `begin`, the source is a few rows cut from a table. Raises `TableError`."""
    rows, end = _split(source, begin.end() if begin else 0)
    check_source(rows)
    tabular, glue = Tabular(end=end), _glue(((begin and begin["types"]) or "")[1:-1])
    for row in rows:
        if tabular.rows and FULL_RULE.search(row[0]):
            tabular.rules.add(len(tabular.rows))
        row[0] = OTHER_RULE.sub("", FULL_RULE.sub("", row[0]))
        if any(cell.strip() for cell in row):
            tabular.rows.append(_glued(_entries(row), glue))
    return tabular


def _split(source: str, start: int) -> tuple[list[list[str]], int]:
    """Rows and cells, parted only outside braces and inner environments; and where the table ends."""
    rows: list[list[str]] = [[]]
    depth, end = 0, len(source)
    for token in STRUCTURE.finditer(source, start):
        if token[0] in ("{", r"\begin"):
            depth += 1
        elif token[0] == r"\end" and not depth:
            end = token.start()
            break
        elif token[0] in ("}", r"\end"):
            depth -= 1
            if depth < 0 or (token[0] == r"\end" and source.find(r"\begin", start, token.start()) < 0):
                depth = -1
                break
        elif not depth and (token[0] == "&" or token[0].startswith(("\\\\", r"\tabularnewline"))):
            rows[-1].append(source[start : token.start()])
            start = token.end()
            if token[0] != "&":
                rows.append([])
    if depth:
        raise TableError(f"The braces don't match in row {len(rows)}, near “{' '.join(source[start:].split())[:40]}”.")
    rows[-1].append(source[start:end])
    return rows, end


def _entries(row: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    column = covered = 0
    for source in row:
        if covered:
            covered -= 1
            continue
        height, width = _block(source)
        covered = width - 1
        if wide := MULTICOLUMN.search(source):
            width = max(int(wide[1]), 1)
        if high := MULTIROW.search(source):
            height = int(high[1])
        if column + width > 2 * MAX_COLUMNS:
            check_size(0, column + width)
        content = BLOCK.sub("", SET_CELL.sub("", MULTIROW.sub("", source)))
        entries.append(Entry(styled_cell(content, latex_text), content, column, width, height))
        column += width
    return entries


def _block(source: str) -> tuple[int, int]:
    if block := BLOCK.search(source):
        return int(block[1] or 1), max(int(block[2] or 1), 1)
    found = SET_CELL.search(source)
    sizes = dict(re.findall(r"\b([rc])\s*=\s*([1-9]\d{0,2})", (found and found[1]) or ""))
    return int(sizes.get("r", 1)), int(sizes.get("c", 1))


def _glue(types: str) -> dict[int, str]:
    """What `r@{$\\pm$}l` and its like print between two columns, by the position of the second."""
    stream, column, glue = Stream(tokens_of(types)), 0, {}
    for _ in range(50 * MAX_COLUMNS):
        if not stream.peek():
            break
        if stream.peek() == "{":
            stream.argument()
        elif stream.option() is not None:
            continue
        elif (token := stream.word() or stream.pop()) in ("@", "!"):
            if (text := latex_text(stream.word())) in GLUE:
                glue[column] = text
        elif token == "*":
            times, repeated = stream.word(), stream.argument()
            stream.push(repeated * (int(times) if re.fullmatch("[0-9]{1,2}", times) else 1))
        else:
            column += token.isalpha()
    return glue


def _glued(entries: list[Entry], glue: dict[int, str]) -> list[Entry]:
    """The halves of a number become one wide cell."""
    glued = entries[:1]
    for entry in entries[1:]:
        left, between = glued[-1], glue.get(entry.column, "")
        ends, starts = left.cell.text[-1:], entry.cell.text[:1]
        is_spread = (ends == "±" and starts.isdigit()) or (starts == "±" and re.search(r"\d", left.cell.text))
        is_half = between and re.search(r"\d", left.cell.text) and re.match(r"[\d.]", starts)
        if entry.width == 1 and (is_spread or is_half):
            joint = {"±": " ± ", "(": " (", "": " "}.get(between, between)
            text = (
                left.cell.text
                + joint
                + entry.cell.text
                + (")" if between == "(" and ")" not in entry.cell.text else "")
            )
            left.cell, left.source, left.width = (
                replace(left.cell, text=text),
                left.source + entry.source,
                left.width + 1,
            )
        else:
            glued.append(entry)
    return glued
