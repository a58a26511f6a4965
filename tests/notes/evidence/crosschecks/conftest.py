"""A paper whose audit is written here from its real sentences and cells, so that these tests hang on no rule."""

import pytest

from notes.evidence.audit import reading as reader
from notes.evidence.audit.model import Audit, Finding, Match, Rule, Spot, Unchecked
from notes.evidence.crosschecks import auditing
from tests.support.audits import audit_now
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.pdfs import paper_pdf

AGREES = "The gated network reaches an accuracy of 74.8 on the test set."
DIFFERS = "The baseline <b>stops</b> at an accuracy of 70.2 there."
ASKS = "Is the baseline’s accuracy 70.2 or 71.2?"
KEY = 'text-differs:1:"70.2"'
audits = {}


def spot_of(paper, number):
    [sentence] = [each for each in paper.sentences if number in each.text and each.where.startswith("Section")]
    start = sentence.text.index(number)
    marks = tuple(each.box for each in sentence.numerals if start <= each.start < start + len(number))
    spans = ((start, start + len(number)),)
    return Spot(sentence.where, sentence.text, sentence.page, sentence.boxes, marks, spans=spans)


def written_audit(pdf, source):
    if pdf.name not in audits:
        paper, _ = reader.read(pdf)
        [table] = paper.tables
        spots = (spot_of(paper, "70.2"), table.spot(0, 0))
        findings = (
            Finding(Rule.TEXT_DIFFERS, KEY, "1", 1, ASKS, "71.2 − 70.2 = 1.0", spots),
            Finding(Rule.BOLD_NOT_BEST, "bold", "7", 2, "Why is this bold?", "", (table.spot(1, 1),)),
        )
        match = Match(spot_of(paper, "74.8"), table.spot(1, 0), 1, 0)
        audits[pdf.name] = Audit(paper.tables, findings, (match,), (Unchecked("2", "Table 2 is a picture."),))
    return audits[pdf.name]


def pdf_with_numbers():
    return paper_pdf(body=f"{AGREES} {DIFFERS}")


@pytest.fixture
def reading(owner, monkeypatch):
    monkeypatch.setattr(auditing, "audit_paper", written_audit)
    return make_reading(owner, make_paper_with_pdf(owner, pdf=pdf_with_numbers()), goal="use", shared=True)


@pytest.fixture
def audited(reading):
    audit_now(reading.paper)
    return reading
