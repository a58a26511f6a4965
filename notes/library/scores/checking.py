"""Puts the rules that need the library to one of its papers."""

from notes.evidence.audit.model import Finding, Unchecked
from notes.library.scores import queries
from notes.library.scores.names import reference_for
from notes.library.scores.rules import across_papers
from notes.library.scores.series import Series
from readings.citations.models import Reference
from readings.papers.models import Paper
from readings.teams.access import Viewer

NO_OTHER_PAPER = "The baselines were not checked: no earlier paper in the library has the same metric and data set."


def check_against_library(viewer: Viewer, paper: Paper) -> list[Finding | Unchecked]:
    viewer = viewer.within(paper.library_id)
    if not (own := [each for each in queries.series_of_paper(viewer, paper) if each.direction]):
        return []
    answers, cited = queries.answers_in(queries.pairings_of(viewer)), _cited_by(paper, own)
    others = queries.rivals_of(viewer, paper, own, {*cited.values()} - {""}, answers)
    if not others:
        return [Unchecked("", NO_OTHER_PAPER)]
    return [*across_papers(own, others, cited, answers)]


def _cited_by(paper: Paper, own: list[Series]) -> dict[str, str]:
    citations = {entry.citation for series in own for entry in series.entries}
    citations = {*citations, *(citation for series in own for _, citation in series.absent)} - {""}
    listed = Reference.objects.filter(paper=paper).select_related("work").only("key", "authors", "year", "work__paper")
    references = list(listed) if citations else []
    return {
        citation: str(reference.work.paper_id or "")
        for citation in citations
        if (reference := reference_for(citation, references)) and reference.work
    }
