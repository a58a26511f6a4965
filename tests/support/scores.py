from dataclasses import replace

from notes.evidence.audit.model import PrintedTable
from notes.evidence.results.grid import from_table
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.read import read_table
from notes.library.scores.gathering import Reporter, series_of_grid, series_of_print
from notes.library.scores.series import Origin, Source


def printed(text, paper, caption="", *, title="", as_grid=False):
    """The series of a table of the paper "Author YEAR", whose name is also its ID."""
    table = replace(read_table(text), caption=caption)
    reporter = Reporter(Source(paper, paper, int(paper[-4:])), title)
    if as_grid:
        return list(series_of_grid(from_table(table), Origin("Table 1"), reporter))
    return list(series_of_print(PrintedTable("1", 1, (0.1, 0.1, 0.9, 0.5), table, guess(table)), reporter))
