import json

import pytest
from rapidfuzz import fuzz

from readings.pdf.report import report
from readings.pdf.text import plain
from tests.support.children import extraction_of
from tests.support.corpus import CORPUS
from tests.support.words import words_in

pytestmark = pytest.mark.corpus
PAPERS = CORPUS / "papers"


@pytest.mark.parametrize("path", sorted(PAPERS.glob("*.pdf")) or [None], ids=lambda path: path and path.stem)
def test_a_real_paper_matches_its_labels(path):
    found, labels = report(extraction_of(path)), json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert plain(found["title"]) == plain(labels["title"])
    for field in "authors", "headings":
        assert list(map(plain, found[field])) == list(map(plain, labels[field]))
    for field in "figures", "tables":
        assert {(e["label"], e["page"]) for e in found[field]} == {(e["label"], e["page"]) for e in labels[field]}
    pairs = zip(found["references"], labels["references"], strict=True)
    wrong = [ours for ours, label in pairs if fuzz.ratio(plain(ours["title"] or ""), plain(label["title"] or "")) < 90]
    assert len(wrong) <= 1


def test_the_transformer_paper():
    path = PAPERS / "vaswani2017-attention.pdf"
    found = extraction_of(path)
    table = next(exhibit for exhibit in found.exhibits if (exhibit.kind, exhibit.label) == ("table", "2"))
    words = words_in(path, table.page, table.box)
    assert (words[0], words[-5:-3]) == ("BLEU", ["28.4", "41.8"])
    assert [hedge.kind for hedge in found.hedges if hedge.sentence.startswith("We suspect")] == ["believed"]
    assert all(reference.citations for reference in found.references)
