"""A results table set as in a journal. Built without templates, since it may have 50,000 cells."""

from html import escape
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from notes.evidence.results.grid import Column, Grid, Row
from notes.evidence.results.models import ResultsTable
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.model import LEVELS


def table_html(table: ResultsTable) -> SafeString:
    """Each cell has a `data-anchor` that a comment can hold on to. Bold and underline are the paper's own."""
    grid = table.grid
    parted = {metric.column.id for metric in table.outcome.metrics if metric.part is not None}
    groups = []
    are_contests = len(grid.contests) > 1
    for (section, _), rows in groupby(grid.rows, key=lambda row: (row.section, are_contests and row.group)):
        heading = f'<tr class="results-section"><th scope="rowgroup" colspan="{len(grid.columns) + 1}">'
        lines = [f"{heading}{escape(section)}</th></tr>"] if section else []
        lines += [_row(table, row, parted) for row in rows]
        groups.append(f"<tbody>{''.join(lines)}</tbody>")
    return mark_safe(
        f'<div class="scroll-x results-scroll" tabindex="0" role="group" aria-label="{escape(table.name)}">'
        f'<table class="results"><thead>{_head(grid)}</thead>{"".join(groups)}</table></div>'
    )


def _head(grid: Grid) -> str:
    """Neighbours whose names begin alike, as `BLEU / EN-DE` and `BLEU / EN-FR` do, stand under one heading."""
    upper, lower = [], []
    for group, run in groupby(grid.columns, key=_group_of):
        columns = list(run)
        shared = group if len(columns) > 1 else ""
        span = f'colspan="{len(columns)}"'
        upper.append(f'<th scope="colgroup" {span}>{escape(shared)}</th>' if shared else f"<td {span}></td>")
        for column in columns:
            name = column.heading.removeprefix(shared + LEVELS)
            lower.append(
                f'<th scope="col" class="{column.kind}" title="{escape(column.definition)}">{escape(name)}</th>'
            )
    above = f"<tr><td></td>{''.join(upper)}</tr>" if any(cell.startswith("<th") for cell in upper) else ""
    return f'{above}<tr><th scope="col">{escape(grid.method_heading or "Method")}</th>{"".join(lower)}</tr>'


def _group_of(column: Column) -> str:
    return column.title.rpartition(LEVELS)[0]


def _row(table: ResultsTable, row: Row, parted: set[str]) -> str:
    grid = table.grid
    spans: list[list[Column]] = []
    for column in grid.columns:
        if spans and grid.is_covered(row, column):
            spans[-1].append(column)
        else:
            spans.append([column])
    role = grid.role_of(row)
    tag = "" if role in (None, Role.BASELINE) else f' <span class="results-role">{role}</span>'
    cells = [f'<th scope="row">{escape(row.method or grid.labels[row.id])}{tag}</th>']
    for column, *covered in spans:
        cell = row.cell(column)
        text = f"<b>{escape(cell.text)}</b>" if cell.bold else escape(cell.text)
        if cell.underlined:
            text = f"<u>{text}</u>"
        if column.kind is not ColumnKind.DETAIL and cell.is_unread and column.id not in parted:
            text = f'<span class="results-unread" title="Not read as one number">{text}</span>'
        span = f' colspan="{len(covered) + 1}"' if covered else ""
        cells.append(f'<td class="{column.kind}"{span} data-anchor="cell.{table.pk}.{row.id}.{column.id}">{text}</td>')
    return f'<tr class="{role or ""}">{"".join(cells)}</tr>'
