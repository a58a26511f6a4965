"""A results table for a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from notes.evidence.results.grid import Grid
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.outcome import Line
from notes.evidence.tables.write import Rows, markdown_safe, to_booktabs, to_csv, to_markdown
from notes.passes.method.spread import SpreadKind


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    media_type: str
    write: Callable[[Rows], str]


FORMATS = {
    # Without a byte order mark, Excel misreads ± and ↑.
    "csv": Format("CSV", "csv", "text/csv", lambda rows: "\ufeff" + to_csv(rows)),
    "markdown": Format("Markdown", "md", "text/markdown", to_markdown),
    "latex": Format("LaTeX (booktabs)", "tex", "application/x-tex", to_booktabs),
}


def in_full(table: ResultsTable, *, with_gaps: bool = True) -> str:
    """`as_markdown`, and what the reader stated beside the cells."""
    stated = [f"{markdown_safe(line)}\n" for line in _stated(table.grid)]
    if table.exhibit and table.exhibit.page:
        stated.append(f"This is {markdown_safe(table.exhibit.name)} of the paper, p. {table.exhibit.page}.\n")
    return "\n".join([as_markdown(table, with_gaps=with_gaps), *stated])


def as_markdown(table: ResultsTable, *, with_gaps: bool = True) -> str:
    """Its title, its cells, the metrics' definitions, its verdict, and the gap on each metric."""
    grid, outcome = table.grid, table.outcome
    said = [*grid.definitions, outcome.in_words]
    blocks = [f"**{markdown_safe(table.name)}**\n", to_markdown(grid.as_text())]
    blocks += [markdown_safe(line) + "\n" for line in said if line]
    if with_gaps:
        blocks.append("".join(f"- {markdown_safe(line)}\n" for line in [*map(_gap, outcome.lines), *outcome.notes]))
    return "\n".join(filter(None, blocks))


def _gap(line: Line) -> str:
    ours, rival, gain = line.match.proposed, line.match.baseline, line.match.gain
    sigma = f" (σ {gain.sigma_text})" if gain.sigma_text else ""
    cost = f", at {line.cost_text} the cost" if line.cost_text else ""
    scores = f"{ours} ({ours.label}) against {rival} ({rival.label})"
    return f"{line.weighing.title}: {scores}; gap {gain.gap_text}, {gain.verdict}{sigma}{cost}."


def _stated(grid: Grid) -> Iterator[str]:
    for section, rows in groupby(grid.rows, key=lambda row: row.section):
        if section:
            yield f"Under “{section}”: {'; '.join(dict.fromkeys(row.method for row in rows))}."
    for column in grid.metrics:
        measure = " on ".join(filter(None, column.measure)) if column.metric or column.dataset else ""
        if facts := "; ".join(filter(None, [measure, _spread(column.spread_kind, column.runs)])):
            yield f"{column.title}: {facts}."
        for row in grid.rows:
            if spread := _spread(row.cell(column).spread_kind, row.cell(column).runs):
                yield f"{column.title} of {grid.labels[row.id]}: {spread}."


def _spread(kind: SpreadKind | None, runs: int | None) -> str:
    meaning = f"± is the {kind.label}" if kind and kind is not SpreadKind.UNSTATED else ""
    return ", ".join(filter(None, [meaning, f"over {runs} runs" if runs else ""]))
