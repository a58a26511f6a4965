from notes.evidence.results.edits import patched
from notes.evidence.results.grid import from_table
from notes.evidence.tables.read import read_table

TRANSLATION = r"""Model & \multicolumn{2}{c}{BLEU} & \multicolumn{2}{c}{Training Cost (FLOPs)} \\
& News & Talks & News & Talks \\ \hline
Recurrent & 24.6 & 39.9 & 2e19 & 1e17 \\
Convolutional & 26.36 & 38.0 & 7.7e19 & 1e21 \\
Gated (base) & 27.3 & 38.1 & \multicolumn{2}{c}{3.3e18} \\
Gated (big) & 28.4 & 41.8 & \multicolumn{2}{c}{2.3e19} \\"""


def grid_of(text):
    return patched(from_table(read_table(text)), {"confirmed": True})


def with_column(grid, place=0, **settings):
    return patched(grid, {"columns": {grid.columns[place].id: settings}})


def with_cell(grid, row, column=0, **cell):
    return patched(grid, {"rows": {grid.rows[row].id: {"cells": {grid.columns[column].id: cell}}}})


def with_rows(grid, **fields):
    """Each field has a value for every row."""
    changes = [dict(zip(fields, values, strict=True)) for values in zip(*fields.values(), strict=True)]
    return patched(grid, {"rows": {row.id: change for row, change in zip(grid.rows, changes, strict=True)}})
