"""The cells of a LaTeX table, or of some rows cut from one."""

import re

from notes.evidence.tables.model import Cell, Grid, TableError, in_blocks
from notes.evidence.tables.plain import GROUP, OPTION, latex_text
from notes.evidence.tables.tabular import BEGIN, Entry, Tabular, read_tabular
from readings.latex.macros import EndlessMacro, Macros


def is_latex(text: str) -> bool:
    return bool(BEGIN.search(text) or re.search(r"^[^&\n]*&.*\\\\", text, re.MULTILINE))


def read_latex(text: str) -> Grid:
    """Macros are written out if their definitions were pasted along."""
    source = re.sub(r"(\\.)|%.*\n?", lambda found: found[1] or "", text)
    try:
        source = Macros().expand(source)
    except EndlessMacro as error:
        raise TableError(f"This table could not be read. {error}") from error
    tabular = read_tabular(source, BEGIN.search(source))
    grid = grid_of(tabular)
    if caption := re.search(rf"\\caption\*?(?:{OPTION})?\s*({GROUP})", source):
        grid.caption = latex_text(caption[1][:1000])
    if BEGIN.search(source, tabular.end):
        grid.warnings.append("There is more than one table here, and only the first was read.")
    return grid


def grid_of(tabular: Tabular) -> Grid:
    rows = [[cell for entry in row for cell in _cells(entry)] for row in tabular.rows]
    for top, row in enumerate(tabular.rows):
        for entry in row:
            columns, step = slice(entry.column, entry.column + entry.width), 1 if entry.height > 0 else -1
            for other in range(top + step, max(min(top + entry.height, len(rows)), -1), step):
                covered = rows[other][columns]
                if len(covered) < entry.width or any(cell.text for cell in covered):
                    break
                rows[other][columns] = _cells(entry)
    return Grid(in_blocks(rows, tabular.rules), min(tabular.rules, default=None), has_spans=True)


def _cells(entry: Entry) -> list[Cell]:
    return [entry.cell] + [Cell(joined=True)] * (entry.width - 1)
