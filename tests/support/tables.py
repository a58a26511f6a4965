from typing import Any

from notes.evidence.results.actions import edit_table, paste_table
from notes.evidence.results.models import ResultsTable


def confirmed_table(**pasted: Any) -> ResultsTable:
    return confirm(paste_table(**pasted))


def confirm(table: ResultsTable) -> ResultsTable:
    """As a reader does who agrees with the guess at which rows are the paper's own."""
    guessed = {each.id: {"direction": each.guessed_direction} for each in table.grid.metrics if not each.better}
    edit_table(table=table, patch={"confirmed": True, "columns": guessed})
    return table
