"""A results table set as in a journal. Built without templates, since it may have 50,000 cells."""

from html import escape
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from notes.evidence.results.grid import Column, Grid, Row
from notes.evidence.results.models import ResultsTable
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.model import LEVELS


def table_html(table: ResultsTable) -> SafeString:
    """Each cell has a `data-anchor` that a comment can hold on to. The best score of each metric is bold."""
    grid = table.grid
    best = {column.id: _best_rows(grid, column) for column in grid.metrics}
    groups = []
    for section, rows in groupby(grid.rows, key=lambda row: row.section):
        heading = f'<tr class="results-section"><th scope="rowgroup" colspan="{len(grid.columns) + 1}">'
        lines = [f"{heading}{escape(section)}</th></tr>"] if section else []
        lines += [_row(table, row, best) for row in rows]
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


def _row(table: ResultsTable, row: Row, best: dict[str, set[str]]) -> str:
    grid = table.grid
    spans: list[list[Column]] = []
    for column in grid.columns:
        if spans and grid.is_covered(row, column):
            spans[-1].append(column)
        else:
            spans.append([column])
    role = "" if row.role is Role.BASELINE else f' <span class="results-role">{row.role}</span>'
    cells = [f'<th scope="row">{escape(row.method or grid.labels[row.id])}{role}</th>']
    for column, *covered in spans:
        cell = row.cell(column)
        text = f"<b>{escape(cell.text)}</b>" if row.id in best.get(column.id, ()) else escape(cell.text)
        if column.kind is not ColumnKind.DETAIL and cell.is_unread:
            text = f'<span class="results-unread" title="Not read as one number">{text}</span>'
        span = f' colspan="{len(covered) + 1}"' if covered else ""
        cells.append(f'<td class="{column.kind}"{span} data-anchor="cell.{table.pk}.{row.id}.{column.id}">{text}</td>')
    return f'<tr class="{row.role}">{"".join(cells)}</tr>'


def _best_rows(grid: Grid, column: Column) -> set[str]:
    if not column.better:
        return set()
    weighed = (row for row in grid.rows if row.role is not Role.ASIDE)
    values = {row.id: number.value * column.better.sign for row in weighed if (number := row.cell(column).number)}
    top = max(values.values(), default=None)
    return {key for key, value in values.items() if value == top}
