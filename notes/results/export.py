"""A results table for a file."""

from notes.results.findings import findings
from notes.results.models import ResultsTable
from notes.tables.write import markdown_safe, to_markdown


def as_markdown(table: ResultsTable, *, with_findings: bool = True) -> str:
    """Its title, its cells, the metrics' definitions and what the arithmetic says."""
    grid = table.grid
    blocks = [f"**{markdown_safe(table.name)}**\n", to_markdown(grid.as_text())]
    defined = [f"{column.measure[0]}: {column.definition}" for column in grid.metrics if column.definition]
    blocks += [markdown_safe(line) + "\n" for line in dict.fromkeys(defined)]
    if with_findings:
        weighed = [finding for finding in findings(grid) if finding.gain]
        lines = [f"{each.column.title}: {' '.join(remark.text for remark in each.summary)}" for each in weighed]
        blocks.append("".join(f"- {markdown_safe(line)}\n" for line in lines))
    return "\n".join(filter(None, blocks))
