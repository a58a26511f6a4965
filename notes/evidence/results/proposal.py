"""A first grid, from a table of the PDF or from pasted text."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from notes.evidence.crosschecks.queries import tables_of
from notes.evidence.results.grid import Grid, from_table
from notes.evidence.results.rereading import likeness
from notes.evidence.tables.guesses import Guesses, guess
from notes.evidence.tables.model import Table, TableError
from notes.evidence.tables.read import read_table
from notes.evidence.tables.swapping import SWAPPED, swapped
from notes.evidence.tables.terms import about_paper
from readings.papers.models import Exhibit, Paper
from readings.papers.stored_files import on_disk
from readings.pdf import UnreadablePdf
from readings.pdf.child import run_in_child
from readings.site.refusals import Refused

READ_BOX = "notes.evidence.tables.printed:read_box"
# As a share of the page. Stored boxes are rounded.
SAME_BOX = 0.002


def propose_grid(exhibit: Exhibit, earlier: Grid | None = None) -> Grid:
    """May read the file in a child process, so call it outside any transaction."""
    if not (exhibit.file and exhibit.page and exhibit.box):
        raise Refused(f"{exhibit.name} has no box in the PDF to read from. Type or paste its numbers.")
    for printed in tables_of(exhibit.file.pk, exhibit.label):
        edges = zip(printed.box, exhibit.box, strict=True)
        if printed.page == exhibit.page and all(abs(ours - theirs) < SAME_BOX for ours, theirs in edges):
            return upright_grid(printed.table, exhibit.paper, earlier, printed.guesses)
    try:
        with on_disk(exhibit.file) as path:
            place = (exhibit.page, tuple(exhibit.box), exhibit.file.turn_of(exhibit))
            table = cast(Table, run_in_child(READ_BOX, path, *place))
    except UnreadablePdf as error:
        raise Refused(f"{error} Type or paste its numbers.") from error
    return upright_grid(replace(table, caption=exhibit.caption), exhibit.paper, earlier)


def pasted_grid(text: str, paper: Paper, exhibit: Exhibit | None, earlier: Grid | None = None) -> Grid:
    try:
        table = read_table(text)
    except TableError as error:
        raise Refused(str(error)) from error
    return upright_grid(replace(table, caption=table.caption or (exhibit.caption if exhibit else "")), paper, earlier)


def upright_grid(table: Table, paper: Paper, earlier: Grid | None = None, guesses: Guesses | None = None) -> Grid:
    """With its methods down the side: as the reader had it in the `earlier` grid, or else as guessed."""
    about = about_paper(paper.title, paper.abstract)
    guesses = guesses or guess(table, about)
    grids = [from_table(table, guesses=guesses)]
    if earlier or guesses.methods_across:
        with suppress(TableError):
            turned = replace(swapped(table, guesses.kinds), warnings=(*table.warnings, SWAPPED))
            grids.insert(0 if guesses.methods_across else 1, from_table(turned, about))
    return max(grids, key=lambda grid: likeness(earlier, grid)) if earlier else grids[0]
