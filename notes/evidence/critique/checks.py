"""Runs every check on a summary."""

from notes.evidence.critique import equations, gains, metrics, structure, symbols
from notes.evidence.critique.findings import Finding
from notes.evidence.critique.results import results_tables
from notes.evidence.critique.summary import Summary


def check(summary: Summary, *, paper_abstract: str = "") -> list[Finding]:
    """All findings, in the order of their lines."""
    tables = results_tables(summary)
    findings = [
        *structure.empty_sections(summary),
        *structure.missing_question(summary),
        *structure.thin_limitations(summary),
        *structure.copied_abstract(summary, paper_abstract),
        *symbols.undefined_symbols(summary),
        *equations.bad_tags(summary),
        *metrics.undefined_metrics(summary, tables),
        *gains.missing_magnitudes(summary),
        *gains.missing_baselines(summary, tables),
        *gains.missing_spreads(summary, tables),
        *gains.noise_as_gains(summary, tables),
    ]
    return sorted(findings, key=lambda finding: finding.line)
