"""Puts papers into a library of their own, and asks what the first one's page would show. Django must be set up."""

from dataclasses import asdict
from pathlib import Path

from benchmarks.audit.score import Json, labels_of
from notes.evidence.crosschecks.sheet import Sheet
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer
from tests.support.making import make_paper_with_pdf, make_user


def findings_in_library(pdfs: list[Path]) -> list[Json]:
    reader = make_user(pdfs[0].stem)
    papers = [
        make_paper_with_pdf(reader, labels["title"], pdf=pdf.read_bytes(), year=labels["year"], authors=["Anonymous"])
        for pdf, labels in zip(pdfs, map(labels_of, pdfs), strict=True)
    ]
    run_until_idle()
    findings = Sheet(Viewer.of(reader), papers[0]).findings.values()
    return [asdict(finding) | {"places": list(map(asdict, finding.spots))} for finding in findings]
