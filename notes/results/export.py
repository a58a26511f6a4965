"""A results table for a file."""

from collections.abc import Callable
from dataclasses import dataclass

from notes.results.models import ResultsTable
from notes.tables.write import Rows, markdown_safe, to_booktabs, to_csv, to_markdown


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


def as_markdown(table: ResultsTable, *, with_findings: bool = True) -> str:
    """Its title, its cells, the metrics' definitions and what the arithmetic says."""
    grid = table.grid
    blocks = [f"**{markdown_safe(table.name)}**\n", to_markdown(grid.as_text())]
    blocks += [markdown_safe(line) + "\n" for line in grid.definitions]
    if with_findings:
        weighed = [finding for finding in table.findings if finding.gain]
        lines = [f"{each.column.title}: {' '.join(remark.text for remark in each.summary)}" for each in weighed]
        blocks.append("".join(f"- {markdown_safe(line)}\n" for line in lines))
    return "\n".join(filter(None, blocks))
