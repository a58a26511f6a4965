"""The results tables that a summary embeds, as its checks see them."""

from notes.evidence.critique.results import Embed, Metric, Table
from notes.evidence.critique.summary import Summary
from notes.evidence.results.metrics import entries
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.queries import visible_tables
from notes.writing.texts.targets import split_id
from readings.teams.access import Viewer


def embedded_tables(viewer: Viewer, summary: Summary) -> list[Table]:
    """Only those that the viewer may see, since a finding quotes their numbers."""
    lines = {split[1]: embed.line for embed in reversed(summary.embeds) if (split := split_id(embed.target))}
    tables = (_as_checked(table, lines[table.pk]) for table in visible_tables(viewer).filter(pk__in=lines))
    return [table for table in tables if table.metrics]


def _as_checked(table: ResultsTable, line: int) -> Table:
    grid, outcome = table.grid, table.outcome
    rivals = {
        (each.weighing.metric.key, each.match.proposed.row.id): (each.match.proposed.label, each.match.baseline.label)
        for each in outcome.lines
    }
    metrics = [
        Metric(
            metric.title,
            line,
            metric.better,
            {entry.label: entry.score for entry in scored},
            is_defined=metric.column.measure[0] in {each.measure[0] for each in grid.metrics if each.definition},
            rivals=next(filter(None, (rivals.get((metric.key, row.id)) for row in rows)), None),
            group=group,
        )
        for group, rows in (grid.contests or {"": grid.rows}).items()
        for metric in outcome.metrics
        if (scored := entries(grid, metric, rows))
    ]
    embed = Embed(table.name, table.question_url, is_confirmed=grid.confirmed, has_rivals=outcome.has_rivals)
    return Table(line, metrics, outcome.reports_spread, names_baseline=False, embed=embed)
