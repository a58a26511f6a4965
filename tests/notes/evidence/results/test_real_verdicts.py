"""Real papers' tables, confirmed as they are guessed, against gaps that were worked out from their printed numbers."""

import pytest

from notes.evidence.results.actions import create_table
from notes.evidence.results.proposal import propose_grid
from tests.support.audits import audit_now
from tests.support.corpus import CORPUS
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.tables import confirm

pytestmark = pytest.mark.corpus

GAPS = {
    "papers/devlin2018-bert": {"1": "+4.6 +4.5 +1.8 +5.3 +1.7 +15.1 +5.5 +3.3 +8.4 +7.0"},
    "papers/he2015-resnet": {"2": "+0.06 +3.51", "3": "+2.84 +1.67", "4": "+2.21 +1.22", "5": "+1.25"},
    "papers/ba2016-layernorm": {"2": "+1.8 +1.3 +0.7 +0.1 +1.0 +0.7 +0.4 +0.3"},
    "papers/sutskever2014-seq2seq": {"1": "+1.51"},
    # Four contests, as its rules and bold type have them: the runs marked † are set up differently.
    "papers-recent/hu2021-lora": {
        "2": "−0.1 +0.3 −3.0 −0.2 +0.2 −1.1 +5.1 +0.3 +0.8 "
        "+0.4 −0.2 0.0 +0.2 +0.2 −0.6 +0.8 +0.2 +0.1 "
        "+0.1 −0.4 0.0 −0.1 0.0 −0.5 +1.4 +0.2 +0.2 "
        "+0.1 −0.3 +0.6 +0.4 0.0 +0.2 +1.0 +0.1 +0.2"
    },
}


@pytest.mark.parametrize("name", GAPS)
def test_one_confirmation_gives_the_right_gaps(owner, name):
    paper = make_paper_with_pdf(owner, pdf=(CORPUS / f"{name}.pdf").read_bytes())
    audit_now(paper)
    reading = make_reading(owner, paper)
    for label, gaps in GAPS[name].items():
        grid = propose_grid(paper.exhibits.get(kind="table", label=label))
        outcome = confirm(create_table(reading=reading, grid=grid)).outcome
        assert " ".join(line.match.gain.gap_text for line in outcome.lines) == gaps
        assert (outcome.question, outcome.notes) == (None, [])
