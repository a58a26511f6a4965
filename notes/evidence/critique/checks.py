"""Runs every check on a summary."""

from notes.evidence.critique import equations, gains, metrics, structure, symbols
from notes.evidence.critique.findings import Finding
from notes.evidence.critique.results import Table, results_tables
from notes.evidence.critique.summary import Summary


def check(summary: Summary, *, paper_abstract: str = "", embedded: list[Table] | None = None) -> list[Finding]:
    """All findings, in the order of their lines.

    `embedded` is None where the tables that the summary embeds cannot be looked up. Any of them may then hold the
    baselines and spreads that the prose lacks.
    """
    tables = [*results_tables(summary), *(embedded or ())]
    sees_all = embedded is not None or not summary.embeds
    findings = [
        *structure.empty_sections(summary),
        *structure.missing_question(summary),
        *structure.thin_limitations(summary),
        *structure.copied_abstract(summary, paper_abstract),
        *symbols.undefined_symbols(summary),
        *equations.bad_tags(summary),
        *metrics.undefined_metrics(summary, tables),
        *gains.missing_magnitudes(summary),
        *gains.unweighed_tables(tables),
        *(gains.missing_baselines(summary, tables) if sees_all else ()),
        *(gains.missing_spreads(summary, tables) if sees_all else ()),
        *gains.noise_as_gains(summary, tables),
    ]
    return sorted(findings, key=lambda finding: finding.line)
