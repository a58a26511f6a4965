"""Real papers, whose findings and matches were checked against their pages."""

import pytest

from notes.evidence.audit import audit_paper
from tests.support.corpus import CORPUS

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize(
    ("name", "sums", "match"),
    [
        ("vaswani2017-attention", ["41.8 − 41.0 = 0.8"], ("2", "41.8")),
        ("devlin2018-bert", [], ("3", "83.1")),
        ("he2015-resnet", [], ("5", "3.57")),
    ],
)
def test_only_real_disagreements_are_raised_and_the_abstract_leads_to_its_cells(name, sums, match):
    audit = audit_paper(CORPUS / "papers" / f"{name}.pdf")

    assert [each.arithmetic for each in audit.findings] == sums
    assert not any("a fault in threepass" in each.sentence for each in audit.unchecked)
    assert match in [
        (each.cell.table, each.cell.cells[0].text) for each in audit.matches if each.text.name == "Abstract"
    ]


def test_a_real_bold_number_that_is_beaten_within_its_group():
    audit = audit_paper(CORPUS / "papers-recent" / "wu2024-osediff.pdf")

    assert [(each.table, each.arithmetic) for each in audit.findings] == [
        ("8", "4.6786 is 0.0311 lower than 4.7097, and lower is better.")
    ]
